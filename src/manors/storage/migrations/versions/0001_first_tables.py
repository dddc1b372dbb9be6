"""The first tables."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def _table_id() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "installation",
        Column("key", Text, primary_key=True),
        Column("value", LargeBinary, nullable=False),
    )
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
    )
    op.create_table(
        "browsers",
        Column("cookie_hash", Text, primary_key=True),
        Column("player_id", Text, nullable=False, index=True),
    )
    op.create_table(
        "links",
        Column("token_hash", Text, primary_key=True),
        Column("player_id", Text, nullable=False, index=True),
        Column("expires_at", Double, nullable=False, index=True),
    )
    op.create_table(
        "tables",
        Column("id", Text, primary_key=True),
        Column("game", Text, nullable=False),
        Column("code", Text, index=True, unique=True),
        Column("secret", LargeBinary, nullable=False),
        Column("host_id", Text, index=True),
        Column("summary", Text, nullable=False),
        Column("last_seq", Integer, nullable=False),
        Column("updated_at", Double, nullable=False),
    )
    op.create_table(
        "members",
        _table_id(),
        Column("player_id", Text, primary_key=True),
        Column("unfinished", Boolean, nullable=False),
    )
    op.create_index("ix_members_unfinished", "members", ["player_id", "unfinished"])
    op.create_table(
        "seats",
        _table_id(),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("player_id", Text, nullable=False, index=True),
    )
    op.create_table(
        "events",
        _table_id(),
        Column("seq", Integer, primary_key=True, autoincrement=False),
        Column("version", Integer, nullable=False),
        Column("move_key", Text),
        Column("body", Text, nullable=False),
    )
    op.create_table(
        "blobs",
        _table_id(),
        Column("key", Text, primary_key=True),
        Column("data", LargeBinary, nullable=False),
    )
    op.create_table(
        "records",
        _table_id(),
        Column("player_id", Text, primary_key=True),
        Column("category", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
        Column("game", Text, nullable=False),
        Column("score", Double),
        Column("detail", Text, nullable=False),
        Column("claim", Text),
        Column("created_at", Double, nullable=False),
    )
    op.create_index("ix_records_best", "records", ["player_id", "game", "category", "score"])
    op.create_index("ix_records_recent", "records", ["player_id", "game", "created_at"])
    op.create_index(
        "ix_records_recent_of_category", "records", ["player_id", "game", "category", "created_at"]
    )
    op.create_index("ix_records_claim", "records", ["player_id", "claim"], unique=True)
    op.create_table(
        "decks",
        Column("id", Text, primary_key=True),
        Column("player_id", Text, nullable=False, index=True),
        Column("name", Text, nullable=False),
        Column("body", Text, nullable=False),
        Column("updated_at", Double, nullable=False),
    )
    op.create_table(
        "leases",
        _table_id(),
        Column("node", Text, index=True),
        Column("address", Text, nullable=False),
        Column("epoch", Integer, nullable=False),
        Column("expires_at", Double, nullable=False),
    )
