"""Challenges and their boards, shared links, and the game that a saved design is for."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("decks", Column("game", Text, nullable=False, server_default="deepwail"))
    op.create_table(
        "challenges",
        Column("id", Text, primary_key=True),
        Column("game", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("origin", Text, index=True),
        Column("host_id", Text, index=True),
        Column("code", Text, index=True, unique=True),
        Column("setup", Text, nullable=False),
        Column("notes", Text, nullable=False),
        Column("closes_at", Double),
        Column("created_at", Double, nullable=False),
        Column("visited_at", Double, nullable=False),
    )
    op.create_table(
        "tries",
        Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("challenge_id", Text, ForeignKey("challenges.id", ondelete="CASCADE"), nullable=False),
        Column("player_id", Text, nullable=False),
        Column("is_only", Boolean),
        Column("name", Text, nullable=False),
        Column("rounds", Text, nullable=False),
        Column("score", Double),
        Column("ended", Boolean, nullable=False),
        Column("unranked", Text),
        Column("detail", Text, nullable=False),
        Column("hidden", Boolean, nullable=False),
        Column("tier", Integer, nullable=False),
        Column("merit", Double, nullable=False),
        Column("created_at", Double, nullable=False),
        Index("ix_tries_board", "challenge_id", "hidden", "tier", "merit", "created_at", "table_id"),
        Index("ix_tries_only", "player_id", "challenge_id", "is_only", unique=True),
    )
    op.create_table(
        "challenge_pictures",
        Column("challenge_id", Text, ForeignKey("challenges.id", ondelete="CASCADE"), primary_key=True),
        Column("picture", Text, primary_key=True, index=True),
    )
    op.create_table(
        "preferences",
        Column("player_id", Text, primary_key=True),
        Column("on_daily_boards", Boolean, nullable=False),
    )
    op.create_table(
        "shares",
        Column("id", Text, primary_key=True),
        Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), nullable=False),
        Column("player_id", Text, nullable=False, index=True),
        Column("part", Text, nullable=False),
        Index("ix_shares_part", "table_id", "player_id", "part", unique=True),
    )
