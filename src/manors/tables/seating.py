"""Who may sit, leave and change a seat. Pure: a command in, a change out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from manors.tables.adapter import Adapter, Json, Refused, Seat, Viewer
from manors.tables.history import TableState
from manors.tables.names import clean_name, distinct, ready_made_name
from manors.tables.protocol import AddBot, Ready, Rename, SeatCommand, SetSeatOptions, Sit, Vacate


@dataclass(frozen=True, slots=True)
class Change:
    events: Sequence[Json]
    players: Mapping[int, str] | None = None
    expelled: str | None = None


def seat_added(seat: Seat) -> Json:
    return {"type": "table.seat_added", "name": seat.name, "bot": seat.bot, "options": seat.options}


def _seat_changed(seat: int, **to: Any) -> Json:
    return {"type": "table.seat_changed", "seat": seat, "to": to}


def require_host(sender: Viewer) -> None:
    if not sender.is_host:
        raise Refused("forbidden", "Only the host can do that.")


def require_seat(sender: Viewer, seat: int) -> None:
    if seat not in sender.seats:
        raise Refused("forbidden", "That seat is not yours.")


def require_lobby(state: TableState) -> None:
    if state.game is not None:
        raise Refused("stale", "The game has started already.")


def require_seat_count(game: Adapter[Any], settings: Json, count: int, *, starting: bool) -> None:
    fewest, most = game.seat_range(settings)
    if count > most:
        raise Refused("illegal", f"This game has at most {most} seat{'s' * (most != 1)}, not {count}.")
    if starting and count < fewest:
        raise Refused("illegal", f"This game needs {fewest} player{'s' * (fewest != 1)} to start.")


@dataclass(frozen=True, slots=True)
class Seating:
    game: Adapter[Any]
    state: TableState
    players: Mapping[int, str]

    def decide(self, command: SeatCommand, player_id: str, sender: Viewer) -> Change:
        match command:
            case Sit():
                return self.sit(player_id, command.name)
            case AddBot():
                require_host(sender)
                return self.add_bot(command.level)
            case Vacate():
                seat = self._existing(command.seat)
                if command.name not in (None, self.state.seats[seat].name):
                    raise Refused("stale", "That player has left the seat already.")
                if seat not in sender.seats:
                    require_host(sender)
                return self._vacate(seat, player_id)
            case Rename():
                require_seat(sender, command.seat)
                return Change([_seat_changed(command.seat, name=self._name(command.name, command.seat))])
            case Ready():
                require_lobby(self.state)
                require_seat(sender, command.seat)
                return Change([_seat_changed(command.seat, ready=command.ready)])
            case SetSeatOptions():
                require_lobby(self.state)
                require_host(sender)
                options = self.game.seat_options(command.options)
                return Change([_seat_changed(self._existing(command.seat), options=options)])
        assert_never(command)

    def vacant_seats(self) -> list[int]:
        """Seats that someone left after the start. The game goes on around them, and anyone may take one."""
        return [
            number
            for number, seat in enumerate(self.state.seats)
            if not seat.bot and number not in self.players
        ]

    def has_room(self) -> bool:
        if self.state.game is None:
            return bool(self.vacant_seats()) or self._can_grow()
        return bool(self.vacant_seats()) and not self.game.is_over(self.state.game)

    def sit(self, player_id: str, name: str | None) -> Change:
        self._require_room()
        if vacant := self.vacant_seats():
            seat = vacant[0]
            event = _seat_changed(seat, name=self._name(name, seat))
        else:
            seat = len(self.state.seats)
            event = seat_added(Seat(self._name(name, seat)))
        return Change([event], {**self.players, seat: player_id})

    def add_bot(self, level: str) -> Change:
        require_lobby(self.state)
        if level not in self.game.bot_levels:
            levels = ", ".join(self.game.bot_levels) or "none"
            raise Refused("illegal", f"{self.game.title} has no such bot. It has: {levels}.")
        if not self._can_grow():
            raise Refused("full", "Every seat at this table is taken.")
        return Change([seat_added(Seat(self._name(None, len(self.state.seats)), level))])

    def _can_grow(self) -> bool:
        return len(self.state.seats) < self.game.seat_range(self.state.settings)[1]

    def _require_room(self) -> None:
        if not self.has_room():
            started = self.state.game is not None
            cause = "This game has started." if started else "Every seat at this table is taken."
            raise Refused("full", f"{cause} You can still watch.")

    def _vacate(self, seat: int, asked_by: str) -> Change:
        leaver = self.players.get(seat)
        staying = {number: player for number, player in self.players.items() if number != seat}
        expelled = leaver if leaver != asked_by and leaver not in staying.values() else None
        if self.state.game is None:
            closed_up = {number - (number > seat): player for number, player in staying.items()}
            return Change([{"type": "table.seat_removed", "seat": seat}], closed_up, expelled)
        if leaver is None:
            raise Refused("illegal", "Once the game has started, only a person can leave a seat.")
        return Change([_seat_changed(seat, ready=False)], staying, expelled)

    def _existing(self, seat: int) -> int:
        if seat >= len(self.state.seats):
            raise Refused("stale", "There is no such seat.")
        return seat

    def _name(self, typed: str | None, seat: int) -> str:
        taken = [other.name for number, other in enumerate(self.state.seats) if number != seat]
        return ready_made_name(taken) if typed is None else distinct(clean_name(typed), taken)
