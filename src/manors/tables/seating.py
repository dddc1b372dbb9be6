"""Who may sit, leave and change a seat. Pure: a command in, a change out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from manors.messages import ENGLISH, listed, msg, nmsg, translate
from manors.tables.adapter import Adapter, Json, Refused, Viewer, already_started
from manors.tables.history import TableState, locked
from manors.tables.names import READY_MADE, appearance, clean_name, distinct, ready_made_keys
from manors.tables.protocol import AddBot, Ready, Rename, SeatCommand, SetBadge, SetSeatOptions, Sit, Vacate


@dataclass(frozen=True, slots=True)
class Change:
    event: Json
    players: Mapping[int, str] | None = None
    expelled: Sequence[str] = ()


def seat_added(name: str | Json, bot: str | None = None, options: Json | None = None) -> Json:
    return {"type": "table.seat_added", "name": name, "bot": bot, "options": options or {}}


def _seat_changed(seat: int, **to: Any) -> Json:
    return {"type": "table.seat_changed", "seat": seat, "to": to}


def require_host(sender: Viewer) -> None:
    if not sender.is_host:
        raise Refused("forbidden", msg("Only the host can do that."))


def require_seat(sender: Viewer, seat: int | None) -> None:
    if seat not in sender.seats:
        raise Refused("forbidden", msg("That seat is not yours."))


def require_lobby(state: TableState) -> None:
    if state.game is not None:
        raise already_started()


def may_sit(state: TableState, mark: str, sender: Viewer) -> bool:
    """A locked table seats only its host, and those who have left a seat this evening."""
    return (
        not state.party.locked
        or sender.is_host
        or state.party.remembers(mark)
        or mark in state.left_by.values()
    )


def require_seat_count(game: Adapter[Any], settings: Json, count: int, *, starting: bool) -> None:
    fewest, most = game.seat_range(settings)
    if count > most:
        reason = nmsg(
            "This game has at most {n} seat, not {count}.",
            "This game has at most {n} seats, not {count}.",
            most,
        )
        raise Refused("illegal", reason.format(count=count))
    if starting and count < fewest:
        reason = nmsg("This game needs {n} player to start.", "This game needs {n} players to start.", fewest)
        raise Refused("illegal", reason)


@dataclass(frozen=True, slots=True)
class Seating:
    """`language` is the sender's, in which they read the ready-made names."""

    game: Adapter[Any]
    state: TableState
    players: Mapping[int, str]
    secret: bytes = b""
    language: str = ENGLISH
    ready_made_names: bool = False  # The server allows no others.

    def decide(self, command: SeatCommand, player_id: str, sender: Viewer) -> Change:
        match command:
            case Sit():
                if not may_sit(self.state, self._mark(player_id), sender):
                    raise locked()
                return self.sit(player_id, command.name, command.ready_made)
            case AddBot():
                require_host(sender)
                return self.add_bot(command.level)
            case Vacate():
                self.require_same_seat(command.seat, command.name)
                if command.seat not in sender.seats:
                    require_host(sender)
                return self.vacate(command.seat, player_id)
            case Rename():
                if not sender.is_host:
                    require_seat(sender, command.seat)
                self.require_same_seat(command.seat, command.was)
                return Change(_seat_changed(command.seat, name=self._new_name(command)))
            case SetBadge():
                require_lobby(self.state)
                require_seat(sender, command.seat)
                return self._change_badge(command)
            case Ready():
                require_lobby(self.state)
                require_seat(sender, command.seat)
                return Change(_seat_changed(command.seat, ready=command.ready))
            case SetSeatOptions():
                require_host(sender)
                self.require_same_seat(command.seat, command.name)
                kept = self.state.seats[command.seat].options if command.merge else {}
                options = self.game.seat_options(kept | command.options)
                return Change(_seat_changed(command.seat, options=options))
        assert_never(command)

    @property
    def allows_ready_made_only(self) -> bool:
        return self.ready_made_names or self.state.party.ready_made_names

    def has_room(self) -> bool:
        if self.state.game is None:
            return bool(self._vacant_seats()) or self._can_grow()
        return bool(self._vacant_seats()) and not self.game.is_over(self.state.game)

    def seat_left_by(self, player_id: str) -> int | None:
        """The seat that the player gave up in this game, if it is still free."""
        mark = self._mark(player_id)
        return next((seat for seat in self._vacant_seats() if self.state.left_by.get(seat) == mark), None)

    def free_ready_made(self, player_id: str | None, wish: str | None = None) -> str | None:
        """The key of a ready-made name that nobody here has."""
        taken = {appearance(name) for name in self._names()}
        keys = ready_made_keys(player_id)
        if wish in READY_MADE:
            keys.insert(0, wish)
        return next((key for key in keys if taken.isdisjoint(self._spellings(READY_MADE[key]))), None)

    def sit(self, player_id: str, typed: str | None, ready_made: str | None = None) -> Change:
        self._require_room()
        own, vacant = self.seat_left_by(player_id), self._vacant_seats()
        seat = own if own is not None else vacant[0] if vacant else len(self.state.seats)
        if typed is not None:
            name = self._typed_name(typed, seat)
        elif own is not None:
            name = self.state.seats[own].stored_name
        else:
            name = self._ready_made_name(player_id, ready_made)
        mark = self._mark(player_id)
        back = {"back": mark} if self.state.party.remembers(mark) else {}
        if not vacant:
            event = seat_added(name) | back
        elif own is not None:
            event = _seat_changed(seat, name=name)
        else:  # A seat in the lobby is free only if its player was deleted.
            event = {
                "type": "table.seat_taken",
                "seat": seat,
                "name": name,
                "in_lobby": self.state.game is None,
            }
            event |= back
        return Change(event, {**self.players, seat: player_id})

    def add_bot(self, level: str) -> Change:
        require_lobby(self.state)
        if not self.game.bot_levels:
            raise Refused("illegal", msg("This game has no bots."))
        if level not in self.game.bot_levels:
            levels = listed(self.game.bot_levels, "or")
            raise Refused("illegal", msg("There is no such bot. Choose {levels}.", levels=levels))
        if not self._can_grow():
            raise Refused("full", msg("Every seat at this table is taken."))
        return Change(seat_added(self._ready_made_name(None), level))

    def _mark(self, player_id: str) -> str:
        return self.state.party.mark(self.secret, player_id)

    def _new_name(self, command: Rename) -> str | Json:
        if command.ready_made is not None:
            return self._ready_made_name(self.players.get(command.seat), command.ready_made)
        if self.allows_ready_made_only:
            raise Refused("illegal", msg("Only ready-made names are allowed here."))
        return self._typed_name(command.name, command.seat)

    def _change_badge(self, command: SetBadge) -> Change:
        """A bot swaps gladly, and so does another seat on the same screen."""
        wanted = command.model_dump(include={"character", "colour"}, exclude_none=True)
        for seat, guest in enumerate(self.state.party.guests):
            is_anothers = self.players.get(seat) not in (None, self.players[command.seat])
            if is_anothers and any(getattr(guest, part) == choice for part, choice in wanted.items()):
                raise Refused("stale", msg("Someone else has chosen that."))
        return Change({"type": "table.badge_changed", "seat": command.seat, "to": wanted})

    def _vacant_seats(self) -> list[int]:
        """Seats that someone left after the start. The game goes on around them, and anyone may take one."""
        seats = enumerate(self.state.seats)
        return [number for number, seat in seats if not seat.bot and number not in self.players]

    def _can_grow(self) -> bool:
        return len(self.state.seats) < self.game.seat_range(self.state.settings)[1]

    def _require_room(self) -> None:
        if self.has_room():
            return
        if self.state.game is None:
            raise Refused("full", msg("Every seat at this table is taken. You can still watch."))
        raise Refused("full", msg("This game has started. You can still watch."))

    def require_same_seat(self, seat: int, name: str | None) -> None:
        if seat >= len(self.state.seats):
            raise Refused("stale", msg("There is no such seat."))
        if name is not None and name not in self._spellings(self.state.seats[seat].name):
            raise Refused("stale", msg("That player has left the seat already."))

    def vacate(self, seat: int, asked_by: str) -> Change:
        leaver = self.players.get(seat)
        staying = {number: player for number, player in self.players.items() if number != seat}
        expelled = [] if leaver is None or leaver in (asked_by, *staying.values()) else [leaver]
        left = {"left": self._mark(leaver)} if leaver else {}
        if self.state.game is None:
            closed_up = {number - (number > seat): player for number, player in staying.items()}
            return Change({"type": "table.seat_removed", "seat": seat, **left}, closed_up, expelled)
        if leaver is None:
            raise Refused("illegal", msg("Once the game has started, only a person can leave a seat."))
        return Change(_seat_changed(seat, ready=False) | left, staying, expelled)

    def _spellings(self, name: str) -> set[str]:
        return {name, translate(name, self.language)}

    def _names(self, but: int | None = None) -> set[str]:
        others = (seat for number, seat in enumerate(self.state.seats) if number != but)
        return {spelling for seat in others for spelling in self._spellings(seat.name)}

    def _typed_name(self, typed: str, seat: int) -> str | Json:
        return distinct(clean_name(typed), self._names(but=seat))

    def _ready_made_name(self, player_id: str | None, wish: str | None = None) -> str | Json:
        key = self.free_ready_made(player_id, wish)
        # With more seats than names, a number is the same in every language.
        return {"ready_made": key} if key else distinct(str(len(self.state.seats) + 1), self._names())
