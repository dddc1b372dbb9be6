"""What a table does itself, whatever the game: settings, seats, starting and playing again."""

import asyncio
from dataclasses import dataclass, replace

from manors.messages import msg
from manors.tables.adapter import Context, Decision, Json, Refused, Viewer
from manors.tables.connection import Connection
from manors.tables.history import removed
from manors.tables.journal import Journal
from manors.tables.limits import HourlyQuota, Limits
from manors.tables.opening import configured, sequel
from manors.tables.presence import Presence
from manors.tables.protocol import Again, Configure, SeatCommand, SetSeatOptions, Sit, Start, TableCommand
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
                await self._configure(command, connection.player_id, sender, key)
            case Start():
                await self._start(sender, key, context)
            case Again():
                await self._again(connection, sender, key)
            case _:
                await self._reseat(command, connection, sender, key, context)

    async def _configure(self, command: Configure, player_id: str, sender: Viewer, key: str) -> None:
        game, state = self.journal.game, self.journal.state
        require_lobby(state)
        require_host(sender)
        if state.times_configured > self.limits.settings_changes:
            raise self.limits.refusal(
                "settings_changes", msg("This table's settings have changed too often.")
            )
        asked, store = (state.asked if command.merge else {}) | command.settings, self.journal.store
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
            raise Refused("illegal", msg("This game is not over yet."))
        if not sender.seats:
            require_host(sender)
        if state.sequel is None:
            self.new_tables.charge(connection.address)
            host_id = head.host_id or connection.player_id
            new = await asyncio.to_thread(sequel, self.journal.store, game, head, state, host_id)
            await self.journal.commit(
                Decision([{"type": "table.continued", "table": new[0].id}]), key, sequel=new
            )

    async def _reseat(
        self, command: SeatCommand, connection: Connection, sender: Viewer, key: str, context: Context
    ) -> None:
        journal, player_id = self.journal, connection.player_id
        head, state = journal.head, journal.state
        seating = Seating(journal.game, state, head.players, head.secret, connection.language)
        is_unnamed = isinstance(command, Sit) and command.name is None and command.ready_made is None
        if is_unnamed and not sender.seats and seating.seat_left_by(player_id) is None:
            remembered = await asyncio.to_thread(journal.store.players.name, player_id)
            command = command.model_copy(update={"name": remembered})
        change = seating.decide(command, player_id, sender)
        decision = self._consequences(command, change.event, context)
        decision = replace(decision, events=[change.event, *decision.events])
        await journal.commit(decision, key, players=change.players, expelled=change.expelled)
        for other in self.presence.connections:
            if other.player_id == change.expelled:
                other.close(removed(in_lobby=state.game is None))

    def _consequences(self, command: SeatCommand, event: Json, context: Context) -> Decision:
        """What a change of seats means to a game that has begun."""
        game, state = self.journal.game, self.journal.state.game
        if event["type"] == "table.seat_taken":
            return game.seat_taken(state, event["seat"], context)
        if isinstance(command, SetSeatOptions) and state is not None:
            return game.options_changed(state, command.seat, event["to"]["options"])
        return Decision()
