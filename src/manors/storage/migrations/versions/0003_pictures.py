"""Players' own pictures, and what uses each."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, LargeBinary, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "pictures", Column("name", Text, primary_key=True), Column("data", LargeBinary, nullable=False)
    )
    op.create_table(
        "uploads",
        Column("player_id", Text, primary_key=True),
        Column("picture", Text, primary_key=True, index=True),
        Column("added_at", Double, nullable=False),
    )
    for user in ("deck", "table"):
        op.create_table(
            f"{user}_pictures",
            Column(f"{user}_id", Text, ForeignKey(f"{user}s.id", ondelete="CASCADE"), primary_key=True),
            Column("picture", Text, primary_key=True, index=True),
        )
