"""Browsers that must hear that their player was deleted."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table("erasures", Column("browser", Text, primary_key=True))
