"""Players' own decks. Every call names the player, so none can reach another's."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, false, select

from manors.storage.database import Database
from manors.storage.pictures import note_deck
from manors.storage.schema import decks, is_id, new_id


@dataclass(frozen=True, slots=True)
class StoredDeck:
    id: str
    name: str
    body: dict[str, Any]
    updated_at: float


_DECKS = select(decks.c.id, decks.c.name, decks.c.body, decks.c.updated_at)


def _owned(player_id: str, deck_id: str) -> ColumnElement[bool]:
    return (decks.c.player_id == player_id) & (decks.c.id == deck_id) if is_id(deck_id) else false()


class Decks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def list(self, player_id: str) -> list[StoredDeck]:
        """The last edited first."""
        query = _DECKS.where(decks.c.player_id == player_id).order_by(decks.c.updated_at.desc())
        with self._database.reading() as connection:
            return [StoredDeck(*row) for row in connection.execute(query)]

    def get(self, player_id: str, deck_id: str) -> StoredDeck | None:
        with self._database.reading() as connection:
            row = connection.execute(_DECKS.where(_owned(player_id, deck_id))).first()
        return StoredDeck(*row) if row else None

    def save(self, player_id: str, deck_id: str | None, name: str, body: dict[str, Any]) -> str:
        """Replace the player's deck, or add a new one if they have none with that id. Returns its id."""
        values = {"name": name, "body": body, "updated_at": time.time()}
        with self._database.writing() as connection:
            if not (
                deck_id
                and connection.execute(decks.update().where(_owned(player_id, deck_id)), values).rowcount
            ):
                deck_id = new_id()
                connection.execute(decks.insert(), {"id": deck_id, "player_id": player_id, **values})
            note_deck(connection, player_id, deck_id, body)
        return deck_id

    def delete(self, player_id: str, deck_id: str) -> bool:
        with self._database.writing() as connection:
            return connection.execute(decks.delete().where(_owned(player_id, deck_id))).rowcount > 0
