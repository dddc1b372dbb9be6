"""Links that show one part of a finished game to whoever has them."""

from dataclasses import dataclass

from sqlalchemy import select

from manors.storage.database import Database
from manors.storage.schema import is_id, new_id, shares


@dataclass(frozen=True, slots=True)
class Share:
    table_id: str
    player_id: str
    part: str


class Shares:
    """Callers have checked that the player is a member of the table."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, table_id: str, player_id: str, part: str = "") -> str:
        """The link's token, which stays the same until it is revoked."""
        this = {"table_id": table_id, "player_id": player_id, "part": part}
        with self._database.writing() as connection:
            connection.execute(
                self._database.insert(shares).values(id=new_id(), **this).on_conflict_do_nothing()
            )
            return str(connection.scalar(select(shares.c.id).filter_by(**this)))

    def token(self, table_id: str, player_id: str, part: str = "") -> str | None:
        query = select(shares.c.id).filter_by(table_id=table_id, player_id=player_id, part=part)
        return self._database.value(query)

    def find(self, token: str) -> Share | None:
        if not is_id(token):
            return None
        query = select(shares.c.table_id, shares.c.player_id, shares.c.part).filter_by(id=token)
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return Share(*row) if row else None

    def revoke(self, table_id: str, player_id: str, part: str = "") -> None:
        with self._database.writing() as connection:
            connection.execute(shares.delete().filter_by(table_id=table_id, player_id=player_id, part=part))
