"""What a table does itself, whatever the game: settings, seats, starting and playing again."""

import asyncio
from dataclasses import dataclass

from manors.tables.adapter import Context, Decision, Json, Refused, Viewer
from manors.tables.connection import Connection
from manors.tables.journal import Journal
from manors.tables.limits import HourlyQuota, Limits
from manors.tables.opening import configured, sequel
from manors.tables.presence import Presence
from manors.tables.protocol import Again, Configure, SeatCommand, Start, TableCommand
from manors.tables.seating import Seating, require_host, require_lobby, require_seat_count


@dataclass(frozen=True, slots=True)
class Commands:
    journal: Journal
    presence: Presence
    limits: Limits
    new_tables: HourlyQuota

    async def carry_out(
        self, command: TableCommand, connection: Connection, key: str, context: Context
    ) -> None:
        sender = self.presence.viewer(self.journal.head, connection.player_id)
        match command:
            case Configure():
                await self._configure(command.settings, connection.player_id, sender, key)
            case Start():
                await self._start(sender, key, context)
            case Again():
                await self._again(connection, sender, key)
            case _:
                await self._reseat(command, connection.player_id, sender, key)

    async def _configure(self, asked: Json, player_id: str, sender: Viewer, key: str) -> None:
        game, state = self.journal.game, self.journal.state
        require_lobby(state)
        require_host(sender)
        if state.times_configured > self.limits.settings_changes:
            raise self.limits.refusal("settings_changes", "This table's settings have changed too often")
        store = self.journal.store
        settings = await asyncio.to_thread(game.prepare_again, asked, state.settings, player_id, store)
        require_seat_count(game, settings, len(state.seats), starting=False)
        await self.journal.commit(Decision([configured(asked, settings)]), key)

    async def _start(self, sender: Viewer, key: str, context: Context) -> None:
        game, state = self.journal.game, self.journal.state
        require_lobby(state)
        require_host(sender)
        require_seat_count(game, state.settings, len(state.seats), starting=True)
        await self.journal.commit(game.start(context), key)

    async def _again(self, connection: Connection, sender: Viewer, key: str) -> None:
        game, head, state = self.journal.game, self.journal.head, self.journal.state
        if state.game is None or not game.is_over(state.game):
            raise Refused("illegal", "This game is not over yet.")
        if not sender.seats:
            require_host(sender)
        if state.sequel is None:
            self.new_tables.charge(connection.address)
            host_id = head.host_id or connection.player_id
            new = await asyncio.to_thread(sequel, self.journal.store, game, head, state, host_id)
            await self.journal.commit(
                Decision([{"type": "table.continued", "table": new[0].id}]), key, sequel=new
            )

    async def _reseat(self, command: SeatCommand, player_id: str, sender: Viewer, key: str) -> None:
        journal = self.journal
        change = Seating(journal.game, journal.state, journal.head.players).decide(command, player_id, sender)
        await journal.commit(Decision(change.events), key, players=change.players, expelled=change.expelled)
        for connection in self.presence.connections:
            if connection.player_id == change.expelled:
                connection.close(Refused("removed", "The host has removed you from this table."))
