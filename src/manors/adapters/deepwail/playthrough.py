"""A table's state, and how each event of its log changes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, NamedTuple

from manors.deepwail.cards import Deck
from manors.deepwail.effects import Word
from manors.deepwail.game import Rules, active_player
from manors.deepwail.state import Act, Action, Draw, FreeMove, Move, Pair, State, with_character
from manors.tables.adapter import Json, Seat

KINDS: dict[str, Act | Word | FreeMove] = {kind.value: kind for kind in (*Act, *Word, *FreeMove)}


class Mode(StrEnum):
    NORMAL = "normal"
    DAILY = "daily"
    KITCHEN = "kitchen"  # The cards are paper, and the player says which was drawn.
    TUTORIAL = "tutorial"
    RETRY = "retry"


class Goal(NamedTuple):
    """What the coach plays for, in place of the best average."""

    kind: Literal["record", "rank", "total"]
    target: int  # The lowest total that reaches it.


class Handover(NamedTuple):
    """Another player took a freed seat, after so many moves of the rules."""

    seat: int
    moves: int


class Played(NamedTuple):
    """A move of the rules, after `index` events of the log. A card that the table drew has no `seat`."""

    index: int  # type: ignore[assignment]  # It hides tuple.index, which nobody needs here.
    seat: int | None
    move: Move


@dataclass(frozen=True, slots=True)
class Playthrough:
    deck: Deck
    mode: Mode
    calm_between_rounds: bool
    players: int
    advised: bool
    logged: int = 0  # The events so far.
    number: int = 0  # What a move names, to show which position it answers.
    chosen: tuple[str | None, str | None] = (None, None)
    rules: Rules | None = None  # Once both characters are chosen.
    played: tuple[Played, ...] = ()
    intent: Action | None = None  # The active player's decision, while it waits for the partner.
    always_pass: Pair = (False, False)
    signals: tuple[str | None, str | None] = (None, None)
    confirmed: bool = False  # A kitchen game stays open, for a last undo, until its player says so.
    goal: Goal | None = None
    handovers: tuple[Handover, ...] = ()

    @property
    def chosen_rules(self) -> Rules:
        """The rules, where the characters are known to be chosen."""
        assert self.rules is not None
        return self.rules

    @property
    def state(self) -> State:
        return self.played[-1].move.after if self.played else self.chosen_rules.start()

    @property
    def moves(self) -> list[Move]:
        return [played.move for played in self.played]

    @property
    def reveals(self) -> int:
        return sum(played.move.before.drawing is Draw.REVEAL for played in self.played)

    @property
    def active(self) -> int:
        """The active player's seat."""
        return active_player(self.state, self.reveals) % self.players

    @property
    def rounds_are_over(self) -> bool:
        return self.rules is not None and self.rules.is_over(self.state)

    @property
    def is_over(self) -> bool:
        return self.rounds_are_over and (self.confirmed or self.mode is not Mode.KITCHEN)

    @property
    def is_exercise(self) -> bool:
        """It leaves nothing in the records, or in the list of unfinished games."""
        return self.mode in (Mode.TUTORIAL, Mode.RETRY)

    def seat_for(self, action: Action) -> int:
        """An ability and its choices belong to the character's owner, and all else to the active player."""
        owner = self.chosen_rules.owner(self.state, action)
        return self.active if owner is None else owner % self.players


def player_name(playthrough: Playthrough, seats: Sequence[Seat], seat: int, move: int) -> str:
    """Who held a seat when the move with this number was made."""
    later = sum(each.seat == seat and each.moves > move for each in playthrough.handovers)
    return [*seats[seat].predecessors, seats[seat]][-1 - later].name


def action_json(action: Action) -> Json:
    return {"kind": action.kind.value, "target": action.target}


def acted(seat: int, action: Action) -> Json:
    return {"type": "acted", "seat": seat, "action": action_json(action)}


def drew(seat: int | None, card: int) -> Json:
    return {"type": "drew", "seat": seat, "card": card}


def apply(playthrough: Playthrough | None, event: Json) -> Playthrough:
    if playthrough is None:
        deck, mode = Deck.from_dict(event["deck"]), Mode(event["mode"])
        calm, goal = event["calm_between_rounds"], _goal(event.get("goal"))
        return Playthrough(deck, mode, calm, event["players"], event["advised"], logged=1, goal=goal)
    return replace(_change(playthrough, event), logged=playthrough.logged + 1)


def _change(playthrough: Playthrough, event: Json) -> Playthrough:
    match event:
        case {"type": "chose", "characters": [first, second]}:
            both = first is not None and second is not None
            rules = (
                Rules(playthrough.deck, (first, second), playthrough.calm_between_rounds) if both else None
            )
            return replace(playthrough, chosen=(first, second), rules=rules)
        case {"type": "acted", "seat": seat, "action": action}:
            return _after(
                playthrough, seat, playthrough.chosen_rules.play(playthrough.state, _action(action))
            )
        case {"type": "drew", "seat": seat, "card": card}:
            return _after(playthrough, seat, playthrough.chosen_rules.draw(playthrough.state, card))
        case {"type": "undid"}:
            last_tap = max(at for at, played in enumerate(playthrough.played) if played.seat is not None)
            return replace(playthrough, played=playthrough.played[:last_tap], number=playthrough.number + 1)
        case {"type": "intended", "action": action}:
            return replace(playthrough, intent=_action(action))
        case {"type": "took back"}:
            return replace(playthrough, intent=None, number=playthrough.number + 1)
        case {"type": "aimed", "goal": goal}:
            return replace(playthrough, goal=_goal(goal))
        case {"type": "took over", "seat": seat}:
            handovers = (*playthrough.handovers, Handover(seat, len(playthrough.played)))
            always_pass = with_character(playthrough.always_pass, seat, False)
            return replace(playthrough, handovers=handovers, always_pass=always_pass)
        case {"type": "set always pass", "seat": seat, "on": on}:
            return replace(playthrough, always_pass=with_character(playthrough.always_pass, seat, on))
        case {"type": "signalled", "seat": seat, "signal": signal}:
            first, second = playthrough.signals
            return replace(playthrough, signals=(first, signal) if seat else (signal, second))
        case {"type": "asked advice"}:
            return replace(playthrough, advised=True)
        case {"type": "confirmed"}:
            return replace(playthrough, confirmed=True)
    raise ValueError(f"Not an event of this game: {event}")


def _after(playthrough: Playthrough, seat: int | None, move: Move) -> Playthrough:
    """Whatever the partners had decided or signalled was about the position before."""
    played = (*playthrough.played, Played(playthrough.logged, seat, move))
    return replace(
        playthrough, played=played, number=playthrough.number + 1, intent=None, signals=(None, None)
    )


def _goal(stored: Json | None) -> Goal | None:
    return Goal(**stored) if stored else None


def _action(stored: Json) -> Action:
    return Action(KINDS[stored["kind"]], stored["target"])
