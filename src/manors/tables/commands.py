"""What a table does itself, whatever the game: settings, seats, its lock, starting and playing again."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from manors.messages import msg
from manors.tables.adapter import Context, Decision, Json, Refused, Viewer
from manors.tables.connection import Connection
from manors.tables.cup import fixed_settings
from manors.tables.history import kept_out, removed
from manors.tables.journal import Journal
from manors.tables.limits import HourlyQuota, Limits
from manors.tables.opening import configured, sequel
from manors.tables.presence import Presence
from manors.tables.protocol import (
    Again,
    Configure,
    KeepOut,
    LetIn,
    SeatCommand,
    SetCup,
    SetSeatOptions,
    SetTableOptions,
    Sit,
    Start,
    TableCommand,
)
from manors.tables.seating import Seating, require_host, require_lobby, require_seat_count
from manors.tables.spoilers import early_watchers, spoils


@dataclass(frozen=True, slots=True)
class Commands:
    journal: Journal
    presence: Presence
    limits: Limits
    new_tables: HourlyQuota
    ready_made_names: bool

    async def carry_out(
        self, command: TableCommand, connection: Connection, key: str, context: Context
    ) -> None:
        sender = self.presence.viewer(self.journal.head, connection.player_id)
        match command:
            case Configure():
                await self._configure(command, connection.player_id, sender, key)
            case SetCup():
                await self._set_cup(command.on, connection.player_id, sender, key)
            case SetTableOptions():
                self._require_host_of_latest(sender)
                to = command.model_dump(exclude={"type", "id"}, exclude_none=True)
                await self.journal.commit(Decision([_options_changed(**to)]), key)
            case KeepOut():
                await self._keep_out(command, connection, sender, key)
            case LetIn():
                self._require_host_of_latest(sender)
                await self.journal.commit(Decision([_options_changed(kept_out=[])]), key)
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
        fixed = fixed_settings(game, state.party)
        if any(command.settings.get(name, value) != value for name, value in fixed.items()):
            raise Refused("illegal", msg("In a cup, the games come in their own order."))
        asked = (state.asked if command.merge else {}) | command.settings | fixed
        await self.journal.commit(Decision([await self._configured(asked, player_id)]), key)

    async def _set_cup(self, on: bool, player_id: str, sender: Viewer, key: str) -> None:
        game, state = self.journal.game, self.journal.state
        require_lobby(state)
        require_host(sender)
        if not game.cup:
            raise Refused("illegal", msg("This game has no cup."))
        if on == (state.party.cup_game is not None):
            return
        events: list[Json] = [{"type": "table.cup_set", "on": on}]
        if on:
            events.append(await self._configured(state.asked | game.cup[0][1], player_id))
        await self.journal.commit(Decision(events), key)

    async def _configured(self, asked: Json, player_id: str) -> Json:
        game, state, store = self.journal.game, self.journal.state, self.journal.store
        if state.times_configured > self.limits.settings_changes:
            raise self.limits.refusal(
                "settings_changes", msg("This table's settings have changed too often.")
            )
        settings = await asyncio.to_thread(game.prepare_again, asked, state.settings, player_id, store)
        require_seat_count(game, settings, len(state.seats), starting=False)
        return configured(asked, settings)

    async def _start(self, sender: Viewer, key: str, context: Context) -> None:
        game, state = self.journal.game, self.journal.state
        require_lobby(state)
        require_host(sender)
        require_seat_count(game, state.settings, len(state.seats), starting=True)
        early = await asyncio.to_thread(early_watchers, self.journal.store, self.journal.head, state.settings)
        if self.journal.head.host_id in early:  # A host cannot be sent away.
            raise spoils()
        await self.journal.commit(game.start(context), key, expelled=early)
        self._send_away(early, spoils())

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
        state = journal.state
        seating = self._seating(connection)
        is_unnamed = isinstance(command, Sit) and command.name is None and command.ready_made is None
        if is_unnamed and not sender.seats and seating.seat_left_by(player_id) is None:
            remembered = await asyncio.to_thread(journal.store.players.name, player_id)
            command = command.model_copy(update={"name": remembered})
        change = seating.decide(command, player_id, sender)
        decision = self._consequences(command, change.event, context)
        decision = replace(decision, events=[change.event, *decision.events])
        await journal.commit(decision, key, players=change.players, expelled=change.expelled)
        self._send_away(change.expelled, removed(may_watch=state.game is not None and not state.party.locked))

    async def _keep_out(self, command: KeepOut, connection: Connection, sender: Viewer, key: str) -> None:
        """Free every seat of that seat's browser, and bar it."""
        self._require_host_of_latest(sender)
        head, seating = self.journal.head, self._seating(connection)
        seating.require_same_seat(command.seat, command.name)
        unwanted = head.players.get(command.seat)
        if unwanted is None or unwanted in (head.host_id, connection.player_id):
            raise Refused("illegal", msg("Only a guest can be kept out."))
        party, events = seating.state.party, []
        for seat in sorted(self.presence.viewer(head, unwanted).seats, reverse=True):  # Seats move up.
            change = seating.vacate(seat, connection.player_id)
            events.append(change.event)
            seating = replace(seating, players=change.players or {})
        events.append(_options_changed(kept_out=[*party.kept_out, party.mark(head.secret, unwanted)]))
        await self.journal.commit(Decision(events), key, players=seating.players, expelled=[unwanted])
        self._send_away([unwanted], kept_out())

    def _seating(self, connection: Connection) -> Seating:
        game, head = self.journal.game, self.journal.head
        state = self.journal.state.shown(self.ready_made_names)
        return Seating(game, state, head.players, head.secret, connection.language, self.ready_made_names)

    def _require_host_of_latest(self, sender: Viewer) -> None:
        """A rule that is made here would not reach a next game which has its own table already."""
        require_host(sender)
        if self.journal.state.sequel is not None:
            raise Refused("stale", msg("A new game has begun."))

    def _send_away(self, player_ids: Sequence[str], why: Refused) -> None:
        for connection in self.presence.connections:
            if connection.player_id in player_ids:
                connection.close(why)

    def _consequences(self, command: SeatCommand, event: Json, context: Context) -> Decision:
        """What a change of seats means to a game that has begun."""
        game, state = self.journal.game, self.journal.state.game
        if event["type"] == "table.seat_taken" and state is not None:
            return game.seat_taken(state, event["seat"], context)
        if isinstance(command, SetSeatOptions) and state is not None:
            return game.options_changed(state, command.seat, event["to"]["options"])
        return Decision()


def _options_changed(**to: object) -> Json:
    return {"type": "table.options_changed", "to": to}
