"""Players' own pictures. A deck or a game uses one if any string in its documents is that picture's name."""

import json
import re
import time
from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement, Connection, exists, func, select

from manors.storage.database import Database
from manors.storage.schema import (
    PICTURE_NAME,
    challenge_pictures,
    deck_pictures,
    decks,
    pictures,
    table_pictures,
    uploads,
)

_COUNTED_FOR = 24 * 3600  # So long, an upload that is in no deck counts towards its player's total.
_NAME_IN_JSON = re.compile(f'"({PICTURE_NAME})"')


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, names: Collection[str]) -> dict[str, bytes]:
        """Those that are here. Nobody can guess a name, so whoever knows one may see the picture."""
        with self._database.reading() as connection:
            return {row.name: row.data for row in connection.execute(select(pictures).where(_named(names)))}

    def missing(self, names: Collection[str]) -> set[str]:
        with self._database.reading() as connection:
            return set(names).difference(connection.scalars(select(pictures.c.name).where(_named(names))))

    def add(self, player_id: str, files: Mapping[str, bytes], most_bytes: int) -> bool:
        """False, and nothing is stored, if they would take the player's total past `most_bytes`."""
        now = time.time()
        in_decks = select(deck_pictures.c.picture).join(decks).where(decks.c.player_id == player_id)
        recent = select(uploads.c.picture).where(
            uploads.c.player_id == player_id, uploads.c.added_at > now - _COUNTED_FOR
        )
        own = select(pictures.c.name, func.length(pictures.c.data).label("size"))
        with self._database.writing() as connection:
            rows = connection.execute(own.where(pictures.c.name.in_(in_decks.union(recent))))
            sizes = {row.name: row.size for row in rows}
            new = {name: len(data) for name, data in files.items() if name not in sizes}
            if new and sum((sizes | new).values()) > most_bytes:
                return False
            for name, data in files.items():
                picture = self._database.insert(pictures).values(name=name, data=data)
                connection.execute(picture.on_conflict_do_nothing())
                upload = self._database.insert(uploads).values(
                    player_id=player_id, picture=name, added_at=now
                )
                keys = ["player_id", "picture"]
                connection.execute(upload.on_conflict_do_update(index_elements=keys, set_={"added_at": now}))
        return True


def note_deck(connection: Connection, player_id: str, deck_id: str, body: object) -> None:
    """The deck now uses these pictures and no others."""
    connection.execute(deck_pictures.delete().where(deck_pictures.c.deck_id == deck_id))
    if names := _names_in(body):
        connection.execute(deck_pictures.insert(), [{"deck_id": deck_id, "picture": name} for name in names])
        connection.execute(
            uploads.delete().where(uploads.c.player_id == player_id, uploads.c.picture.in_(names))
        )


def note_events(database: Database, connection: Connection, table_id: str, bodies: object) -> None:
    if names := _names_in(bodies):
        rows = [{"table_id": table_id, "picture": name} for name in names]
        connection.execute(database.insert(table_pictures).values(rows).on_conflict_do_nothing())


def note_challenge(connection: Connection, challenge_id: str, setup: object) -> None:
    if names := _names_in(setup):
        rows = [{"challenge_id": challenge_id, "picture": name} for name in names]
        connection.execute(challenge_pictures.insert(), rows)


def unused(uploaded_before: float = 0) -> ColumnElement[bool]:
    """No deck, game or challenge uses the picture, and nobody has sent it since that moment."""
    name = pictures.c.name
    return ~(
        exists().where(deck_pictures.c.picture == name)
        | exists().where(table_pictures.c.picture == name)
        | exists().where(challenge_pictures.c.picture == name)
        | exists().where(uploads.c.picture == name, uploads.c.added_at >= uploaded_before)
    )


def _names_in(document: object) -> list[str]:
    return sorted(set(_NAME_IN_JSON.findall(json.dumps(document))))


def _named(names: Collection[str]) -> ColumnElement[bool]:
    return pictures.c.name.in_([name for name in names if re.fullmatch(PICTURE_NAME, name)])
