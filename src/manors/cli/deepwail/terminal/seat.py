"""The local player's place at a table, without a server."""

import asyncio
import json
import secrets
from collections.abc import Iterator

from manors.adapters.deepwail import Deepwail, Playthrough
from manors.adapters.deepwail.records import RecordToBeat, standing
from manors.adapters.deepwail.saved_decks import keep_deck_file
from manors.deepwail.cards import Deck
from manors.storage import Store
from manors.tables.adapter import Adapters, Json, Refused
from manors.tables.connection import Connection
from manors.tables.history import History, read_history
from manors.tables.limits import Limits
from manors.tables.listing import summary_text
from manors.tables.opening import open_table
from manors.tables.protocol import SeatRequest, TableRequest
from manors.tables.registry import Elsewhere, Tables

GAMES: Adapters = {Deepwail.name: Deepwail()}


class LocalSeat:
    """The table is loaded for each move and let go again, so a browser can take over between any two."""

    def __init__(self, store: Store, table_id: str) -> None:
        self.table_id = table_id
        self.view: Json = {}
        self._store = store
        self._player = store.players.local()
        self.send(None)

    @property
    def game(self) -> Json:
        game: Json = self.view["game"]
        return game

    def send(self, move: Json | None) -> None:
        """Make a move, and catch up with the table even if it is refused."""
        asyncio.run(self._visit(move))

    def playthrough(self) -> Playthrough:
        playthrough: Playthrough = self._history().state
        return playthrough

    def standing(self) -> RecordToBeat:
        return standing(self._store, self._player, self._history())

    def _history(self) -> History:
        return read_history(self._store, GAMES, self.table_id, self._player)

    async def _visit(self, move: Json | None) -> None:
        async with Tables(self._store, GAMES) as tables:
            try:
                connection = await tables.connect(self.table_id, self._player)
            except Elsewhere as error:
                raise Refused(
                    "unavailable", "This game is open in a browser. Close it there first."
                ) from error
            await self._until("view", connection)
            if move is not None:
                message = {"type": "move", "id": secrets.token_hex(8), "seat": 0, "move": move}
                connection.receive(json.dumps(message))
                await self._until("result", connection)

    async def _until(self, kind: str, connection: Connection) -> None:
        while message := await connection.next_message():
            if message["type"] == "view":
                self.view = message
            elif "code" in message:
                raise Refused(message["code"], message["reason"])
            if message["type"] == kind:
                return
        raise Refused("unavailable", "The table closed.")


def begin(store: Store, deck: Deck, names: list[str | None], settings: Json) -> LocalSeat:
    """A deck from a file joins the player's own, so that the browser can play it again."""
    player = store.players.local()
    settings = settings | {"deck": keep_deck_file(store, player, deck, Limits())}
    seats = [SeatRequest(name=name) for name in names]
    request = TableRequest(game=Deepwail.name, settings=settings, seats=seats, start=True)
    return LocalSeat(store, open_table(store, GAMES, player, request).id)


def resumable(store: Store) -> Iterator[tuple[History, str]]:
    """Each unfinished game that has nobody at another screen, and its summary."""
    player = store.players.local()
    for listing in store.log.unfinished(player):
        if listing.game != Deepwail.name:
            continue
        try:
            history = read_history(store, GAMES, listing.id, player)
        except Refused:
            continue
        if history.state is not None and len(history.viewer.seats) == len(history.seats):
            yield (
                history,
                f"{history.settings['deck_name']}: {summary_text(GAMES[Deepwail.name], listing.summary)}",
            )
