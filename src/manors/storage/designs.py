"""What players design for a game, such as decks. Every call names the player, so none can reach another's."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, false, select

from manors.storage.database import Database
from manors.storage.pictures import note_deck
from manors.storage.schema import decks, is_id, new_id


@dataclass(frozen=True, slots=True)
class StoredDesign:
    id: str
    name: str
    body: dict[str, Any]
    updated_at: float


_DESIGNS = select(decks.c.id, decks.c.name, decks.c.body, decks.c.updated_at)


def _all_of(player_id: str, game: str) -> ColumnElement[bool]:
    return (decks.c.player_id == player_id) & (decks.c.game == game)


def _owned(player_id: str, game: str, design_id: str) -> ColumnElement[bool]:
    return _all_of(player_id, game) & (decks.c.id == design_id) if is_id(design_id) else false()


class Designs:
    """Every game's are rows of the table `decks`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def list(self, player_id: str, game: str) -> list[StoredDesign]:
        """The last edited first."""
        query = _DESIGNS.where(_all_of(player_id, game)).order_by(decks.c.updated_at.desc())
        with self._database.reading() as connection:
            return [StoredDesign(*row) for row in connection.execute(query)]

    def get(self, player_id: str, game: str, design_id: str) -> StoredDesign | None:
        with self._database.reading() as connection:
            row = connection.execute(_DESIGNS.where(_owned(player_id, game, design_id))).first()
        return StoredDesign(*row) if row else None

    def save(self, player_id: str, game: str, design_id: str | None, name: str, body: dict[str, Any]) -> str:
        """Replace the player's design, or add a new one if they have none with that id. Returns its id."""
        values = {"name": name, "body": body, "updated_at": time.time()}
        with self._database.writing() as connection:
            if not (
                design_id
                and connection.execute(
                    decks.update().where(_owned(player_id, game, design_id)), values
                ).rowcount
            ):
                design_id = new_id()
                owner = {"id": design_id, "player_id": player_id, "game": game}
                connection.execute(decks.insert(), owner | values)
            note_deck(connection, player_id, design_id, body)
        return design_id

    def delete(self, player_id: str, game: str, design_id: str) -> bool:
        with self._database.writing() as connection:
            return connection.execute(decks.delete().where(_owned(player_id, game, design_id))).rowcount > 0
