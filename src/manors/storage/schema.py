"""Today's tables. A change here needs a migration, and a test holds the two equal."""

import json
import re
import secrets
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

ID_PATTERN = r"^[0-9a-z]{1,64}$"
PICTURE_NAME = r"[0-9a-f]{32}\.webp"  # The start of its SHA-256.
PRUNED = 0  # The `last_seq` of a table that is kept only for its records.


def new_id() -> str:
    return secrets.token_hex(10)


def is_id(text: str) -> bool:
    """Ids arrive in URLs, and PostgreSQL raises on some text instead of finding nothing."""
    return re.fullmatch(ID_PATTERN, text) is not None


class Document(TypeDecorator[Any]):
    """JSON kept as ASCII text, so that any string at all comes back the same from both databases."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return json.dumps(value, separators=(",", ":"), allow_nan=False)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else json.loads(value)


def _table_id() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


def _picture() -> Column[str]:
    return Column("picture", Text, primary_key=True, index=True)


metadata = MetaData()

installation = Table(
    "installation",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", LargeBinary, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Document, nullable=False),
)

# A browser that is not listed here plays as the hash of its own cookie.
browsers = Table(
    "browsers",
    metadata,
    Column("cookie_hash", Text, primary_key=True),
    Column("player_id", Text, nullable=False, index=True),
)

links = Table(
    "links",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("player_id", Text, nullable=False, index=True),
    Column("expires_at", Double, nullable=False, index=True),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("code", Text, index=True, unique=True),
    Column("secret", LargeBinary, nullable=False),
    Column("host_id", Text, index=True),
    Column("summary", Document, nullable=False),
    Column("last_seq", Integer, nullable=False),
    Column("updated_at", Double, nullable=False),
)

# Who may open a table. `unfinished` is kept here so that the home page reads one short index range.
members = Table(
    "members",
    metadata,
    _table_id(),
    Column("player_id", Text, primary_key=True),
    Column("unfinished", Boolean, nullable=False),
    Index("ix_members_unfinished", "player_id", "unfinished"),
)

seats = Table(
    "seats",
    metadata,
    _table_id(),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player_id", Text, nullable=False, index=True),
)

events = Table(
    "events",
    metadata,
    _table_id(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    Column("move_key", Text),
    Column("body", Document, nullable=False),
)

blobs = Table(
    "blobs",
    metadata,
    _table_id(),
    Column("key", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

records = Table(
    "records",
    metadata,
    _table_id(),
    Column("player_id", Text, primary_key=True),
    # In byte order, so that categories with one prefix stand together.
    Column("category", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
    Column("game", Text, nullable=False),
    Column("score", Double),
    Column("detail", Document, nullable=False),
    Column("claim", Text),  # The category again, where only a player's first try counts.
    Column("created_at", Double, nullable=False),
    Index("ix_records_best", "player_id", "game", "category", "score"),
    Index("ix_records_recent", "player_id", "game", "created_at"),
    Index("ix_records_recent_of_category", "player_id", "game", "category", "created_at"),
    Index("ix_records_claim", "player_id", "claim", unique=True),
)

decks = Table(
    "decks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", Text, nullable=False, index=True),
    Column("name", Document, nullable=False),
    Column("body", Document, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("game", Text, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    _table_id(),
    Column("node", Text, index=True),
    Column("address", Text, nullable=False),
    Column("epoch", Integer, nullable=False),
    Column("expires_at", Double, nullable=False),
)

# Browsers whose player was deleted from another one, and that have yet to drop what they keep themselves.
erasures = Table("erasures", metadata, Column("browser", Text, primary_key=True))

# Each is named after its content, so it is stored once.
pictures = Table(
    "pictures",
    metadata,
    Column("name", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# Pictures that a player has sent and not yet saved in a deck. A draft in their browser may name them.
uploads = Table(
    "uploads",
    metadata,
    Column("player_id", Text, primary_key=True),
    _picture(),
    Column("added_at", Double, nullable=False),
)

deck_pictures = Table(
    "deck_pictures",
    metadata,
    Column("deck_id", Text, ForeignKey("decks.id", ondelete="CASCADE"), primary_key=True),
    _picture(),
)

table_pictures = Table("table_pictures", metadata, _table_id(), _picture())

challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("origin", Text, index=True),
    Column("host_id", Text, index=True),
    Column("code", Text, index=True, unique=True),
    Column("setup", Document, nullable=False),
    Column("notes", Document, nullable=False),
    Column("closes_at", Double),
    Column("created_at", Double, nullable=False),
    Column("visited_at", Double, nullable=False),
)

# The rows of the boards. A later try has none.
tries = Table(
    "tries",
    metadata,
    _table_id(),
    Column("challenge_id", Text, ForeignKey("challenges.id", ondelete="CASCADE"), nullable=False),
    Column("player_id", Text, nullable=False),
    Column("is_only", Boolean),  # True, or null where a player may have any number of rows.
    Column("name", Document, nullable=False),
    Column("rounds", Document, nullable=False),
    Column("score", Double),
    Column("ended", Boolean, nullable=False),
    Column("unranked", Text),
    Column("detail", Document, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Column("tier", Integer, nullable=False),
    Column("merit", Double, nullable=False),
    Column("created_at", Double, nullable=False),
    Index("ix_tries_board", "challenge_id", "hidden", "tier", "merit", "created_at", "table_id"),
    Index("ix_tries_only", "player_id", "challenge_id", "is_only", unique=True),
)

challenge_pictures = Table(
    "challenge_pictures",
    metadata,
    Column("challenge_id", Text, ForeignKey("challenges.id", ondelete="CASCADE"), primary_key=True),
    _picture(),
)

preferences = Table(
    "preferences",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("on_daily_boards", Boolean, nullable=False),
)

# Links that show one part of a finished game to whoever has them.
shares = Table(
    "shares",
    metadata,
    Column("id", Text, primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), nullable=False),
    Column("player_id", Text, nullable=False, index=True),
    Column("part", Text, nullable=False),
    Index("ix_shares_part", "table_id", "player_id", "part", unique=True),
)
