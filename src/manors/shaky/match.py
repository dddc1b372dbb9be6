"""The rules of Shaky Manor: Game 1, Game 2 and its variation.

They are pure. `decide` turns an action into events, and `apply` an event into the next match. They are handed
chance, and the `clock`: the ticks since the phase began. Where objects lie is the boxes' business, and a call
brings the room's contents with it.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from manors.messages import msg
from manors.shaky import actions, events
from manors.shaky.actions import Action, Illegal, Mistimed
from manors.shaky.cards import (
    OBJECT_SIDES,
    Card,
    Challenge,
    Objects,
    Variant,
    challenge_of,
    in_order,
    shuffled_pile,
    starting_objects,
    without,
)
from manors.shaky.events import Change, Help, Mode, Phase, PhaseBegan, RaceEnded, RoundBegan
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.objects import FULL_SET
from manors.shaky.race import Race, ticks

POINTS_TO_WIN = 5
MOST_SEATS = 8
SPARE_CARDS = len(OBJECT_SIDES) - 2  # The last round needs one card to flip and one beneath it.
SKIPS_TO_END = 10
LEAD = ticks(10)
HOST_MAY_SKIP = ticks(120)
LIMITS = {
    Phase.MIXING: ticks(4),
    Phase.PASSING: ticks(1.2),
    Phase.FLIP: ticks(10),
    Phase.COUNTDOWN: ticks(3),
    Phase.RACE: ticks(300),
    Phase.WON: ticks(5),
    Phase.SKIPPED: ticks(2),
    Phase.ADDING: ticks(15),
}


def most_seats(points_to_win: int) -> int:
    """The pile must last even when everyone is one point short."""
    return min(MOST_SEATS, SPARE_CARDS // max(points_to_win - 1, 1))


def deal(
    game: Variant,
    points_to_win: int,
    help: Sequence[Iterable[Help]],
    rng: random.Random,
    manor: Manor = RULEBOOK,
) -> events.Dealt:
    """Set up a match, with a seat for each item of `help`."""
    if not 1 <= points_to_win <= SPARE_CARDS + 1:
        raise Illegal(f"The points to win must be from 1 to {SPARE_CARDS + 1}, not {points_to_win}.")
    most = most_seats(points_to_win)
    if not 1 <= len(help) <= most:
        raise Illegal(f"A match to {points_to_win} points has 1 to {most} seats, not {len(help)}.")
    return events.Dealt(game, points_to_win, tuple(map(tuple, help)), shuffled_pile(rng, manor), manor)


@dataclass(frozen=True, slots=True)
class Player:
    objects: Objects  # Those in the box.
    help: tuple[Help, ...] = ()
    cards: tuple[Card, ...] = ()  # Each is a point.

    @property
    def aside(self) -> Objects:
        return without(FULL_SET, self.objects)


@dataclass(frozen=True, slots=True)
class Match:
    game: Variant
    players: tuple[Player, ...]
    pile: tuple[Card, ...] = ()  # Top first.
    points_to_win: int = POINTS_TO_WIN
    mode: Mode = Mode.MATCH
    round: int = 1
    phase: Phase = Phase.MIXING
    step: int = 1  # Counts the phases begun, so that no two are mistaken for each other.
    flipped: Card | None = None
    race: Race | None = None
    results: tuple[RaceEnded, ...] = ()  # One for each finished round.
    added: events.Added | None = None
    paused: events.Paused | None = None
    handovers: tuple[events.HandedOver, ...] = ()
    race_limit: int = LIMITS[Phase.RACE]
    races: tuple[Race, ...] = ()  # With each of `results`, for its calls.
    manor: Manor = RULEBOOK

    @classmethod
    def set_up(cls, dealt: events.Dealt) -> Self:
        players = tuple(Player(starting_objects(dealt.game), help) for help in dealt.help)
        return cls(dealt.game, players, dealt.pile, dealt.points_to_win, manor=dealt.manor)

    # Around the table

    @property
    def seats(self) -> range:
        return range(len(self.players))

    def right_of(self, seat: int) -> int:
        """Seats count clockwise, and someone playing alone is their own neighbour."""
        return (seat - 1) % len(self.players)

    def box_held_by(self, seat: int) -> int:
        """In Game 1, players mix up the box of the player to their right."""
        return self.right_of(seat) if self.game is Variant.ONE and self.phase is Phase.MIXING else seat

    def box_to_race(self, seat: int) -> int:
        """In Game 2, players mix up the box that they hold and then pass it to their left."""
        return seat if self.game is Variant.ONE else self.right_of(seat)

    @property
    def flipper(self) -> int:
        return (self.round - 1) % len(self.players)

    @property
    def result(self) -> RaceEnded | None:
        """How this round's race ended, once it has."""
        return self.results[-1] if len(self.results) == self.round else None

    @property
    def round_winner(self) -> int:
        assert self.result
        assert self.result.winner is not None
        return self.result.winner

    @property
    def picker(self) -> int | None:
        return self.right_of(self.round_winner) if self.phase is Phase.ADDING else None

    def points(self, seat: int) -> int:
        return len(self.players[seat].cards)

    @property
    def winner(self) -> int | None:
        return next((seat for seat in self.seats if self.points(seat) >= self.points_to_win), None)

    @property
    def is_decided(self) -> bool:
        """Whether the last race has been run: someone has the points, or ten cards running were skipped."""
        skipped = sum(result.winner is None for result in self.results[-SKIPS_TO_END:])
        return self.winner is not None or skipped == SKIPS_TO_END

    def carried(self, round_number: int) -> int:
        """The ticks of a round's earlier races, which were cut short. Only a time trial counts them."""
        return 0

    def time_taken(self, round_number: int) -> int:
        """The ticks that a finished round is said to have taken."""
        return self.results[round_number - 1].frame

    def held_since(self, seat: int) -> int:
        """The first round of the player who now holds the seat."""
        return max((each.round for each in self.handovers if each.seat == seat), default=1)

    def own_points(self, seat: int) -> int:
        """The seat's points, without those that it had when its player took it over."""
        won = sum(result.winner == seat for result in self.results[self.held_since(seat) - 1 :])
        return min(won, self.points(seat))

    def has(self, seat: int, help: Help) -> bool:
        return help in self.players[seat].help

    def starts_at(self, seat: int) -> int:
        """A seat with the lead has the first ten seconds of the race to itself."""
        someone_leads = any(Help.LEAD in player.help for player in self.players)
        return LEAD if someone_leads and not self.has(seat, Help.LEAD) else 0

    @property
    def coming_challenge(self) -> Challenge:
        """What the next flip will show. No view may hold it."""
        return challenge_of(self.game, self.pile[0], self.pile[1])

    def completes(self, seat: int, challenge: Challenge, inside: Objects) -> bool:
        return not any(challenge.faults(inside, ignore_strays=self.has(seat, Help.IGNORE_STRAYS)))

    @property
    def limit(self) -> int | None:
        """The clock at which this phase ends by itself."""
        if self.phase is Phase.RACE and self.race:
            return self.race.window_closes or self.race_limit
        return LIMITS.get(self.phase)

    @property
    def needs_its_boxes(self) -> bool:
        """Whether the round cannot go on without the very boxes that were mixed for it."""
        return self.phase in (Phase.PASSING, Phase.FLIP, Phase.COUNTDOWN, Phase.RACE)

    # Game play

    def decide(self, action: Action, clock: int, rng: random.Random) -> list[Change]:
        """What an action leads to. Raises `Illegal`."""
        match action:
            case actions.Retry():
                return self._retry(action)
            case _ if self.phase is Phase.OVER:
                raise Mistimed(msg("The game is over."))
            case actions.Pause():
                return [] if self.paused else [events.Paused(action.seat, action.deserted, clock)]
            case actions.Resume():
                return [events.Resumed()] if self.paused else []
            case actions.Repeat():
                return self._repeat(rng)
            case actions.Finish():
                return self._finish()
            case _ if self.paused:
                raise Mistimed(msg("The game is paused."))
            case actions.Flip():
                return self._flip(action.seat)
            case actions.Call():
                return [self._call(action, clock)]
            case actions.Add():
                return self._add(action)
            case actions.Skip():
                return self._skip(clock)
            case actions.TimeOut():
                return self._time_out(clock, rng)

    def _flip(self, seat: int) -> list[Change]:
        if self.phase is not Phase.FLIP:
            raise Mistimed(msg("There is no card to flip now."))
        if seat != self.flipper:
            raise Illegal(msg("It is another player's turn to flip."))
        return [PhaseBegan(Phase.COUNTDOWN)]

    def _call(self, call: actions.Call, clock: int) -> Change:
        race = self._running_race()
        if call.frame <= self.starts_at(call.seat):
            raise Mistimed(msg("Your race had not begun yet."))
        checked = race.double_check(call, clock, ignore_strays=self.has(call.seat, Help.IGNORE_STRAYS))
        if isinstance(checked, events.RightCall):
            return checked
        if self.has(call.seat, Help.AUTO_CALL):
            raise Mistimed(msg("“Done!” is called for you."))
        cards = self.players[call.seat].cards
        return replace(checked, gave_back=cards[-1]) if cards else checked

    def _skip(self, clock: int) -> list[Change]:
        if self._running_race().right_calls:
            raise Mistimed(msg("Someone has just finished this card."))
        if clock < HOST_MAY_SKIP:
            raise Mistimed(msg("A card can be skipped after two minutes."))
        return [RaceEnded(None, clock)]

    def _add(self, add: actions.Add) -> list[Change]:
        if self.phase is not Phase.ADDING:
            raise Mistimed(msg("There is no object to add now."))
        if add.seat != self.picker:
            raise Illegal(msg("The player to the winner's right picks the object."))
        if add.kind not in self.players[self.round_winner].aside:
            raise Illegal(msg("The winner has no such object left aside."))
        return [RoundBegan(self.round + 1), events.Added(self.round_winner, add.kind)]

    def _time_out(self, clock: int, rng: random.Random) -> list[Change]:
        if self.limit is None or clock < self.limit:
            raise Mistimed(msg("There is still time."))
        match self.phase:
            case Phase.MIXING if self.box_to_race(0) != 0:
                return [PhaseBegan(Phase.PASSING)]
            case Phase.MIXING | Phase.PASSING:
                return [PhaseBegan(Phase.FLIP)]
            case Phase.FLIP:
                return self._flip(self.flipper)
            case Phase.COUNTDOWN:
                return [events.Revealed(self.coming_challenge)]
            case Phase.RACE:
                race = self._running_race()
                return self._award(race, rng) if race.right_calls else [RaceEnded(None, self.limit)]
            case Phase.ADDING:
                return self._add_at_random(rng)
            case _:
                return self._end_round(rng)

    def _award(self, race: Race, rng: random.Random) -> list[Change]:
        outcome = race.outcome(rng)
        too_late = [call for call in race.wrong_calls if call.frame > outcome.frame]
        return [*(events.Forgiven(call.seat, call.gave_back) for call in too_late if call.gave_back), outcome]

    def _end_round(self, rng: random.Random) -> list[Change]:
        if self.is_decided:
            return [PhaseBegan(Phase.OVER)]
        if self.phase is Phase.WON:
            winner = self.players[self.round_winner]
            if winner.aside and Help.NO_ADDED not in winner.help:  # Only Game 1 leaves objects aside.
                return [PhaseBegan(Phase.ADDING)] if len(self.players) > 1 else self._add_at_random(rng)
        return [RoundBegan(self.round + 1)]

    def _add_at_random(self, rng: random.Random) -> list[Change]:
        kind = rng.choice(self.players[self.round_winner].aside)
        return [RoundBegan(self.round + 1), events.Added(self.round_winner, kind)]

    def _repeat(self, rng: random.Random) -> list[Change]:
        """Only an unfinished race is run again: a right call stands."""
        if not self.needs_its_boxes:
            return []
        return (
            self._award(self.race, rng) if self.race and self.race.right_calls else [RoundBegan(self.round)]
        )

    def _finish(self) -> list[Change]:
        raise Illegal(msg("This game is played to its end."))

    def _retry(self, retry: actions.Retry) -> list[Change]:
        raise Illegal(msg("This game is played to its end."))

    def _running_race(self) -> Race:
        if self.phase is not Phase.RACE or self.race is None:
            raise Mistimed(msg("The race is not on."))
        return self.race

    # What each event changes

    def apply(self, event: Change) -> Self:
        match event:
            case RoundBegan():
                return self._begin_round(event.round)
            case events.Retried():
                return self._begin_afresh(event)
            case PhaseBegan():
                return self._enter(event.phase)
            case events.Revealed():
                flipped = self.pile[0] if self.pile else None
                return self._enter(
                    Phase.RACE, race=Race(event.challenge), flipped=flipped, pile=self.pile[1:]
                )
            case events.RightCall() | events.WrongCall(gave_back=None):
                return replace(self, race=self._running_race().with_call(event))
            case events.WrongCall():
                *kept, card = self.players[event.seat].cards
                poorer = self._change(event.seat, cards=tuple(kept))
                return replace(poorer, race=self._running_race().with_call(event), pile=(*self.pile, card))
            case events.Forgiven():
                pile = tuple(card for card in self.pile if card != event.card)
                return replace(self._win(event.seat, event.card), pile=pile)
            case RaceEnded():
                return self._end_race(event)
            case events.Added():
                objects = in_order((*self.players[event.seat].objects, event.kind))
                return replace(self._change(event.seat, objects=objects), added=event)
            case events.Paused():
                return replace(self, paused=event)
            case events.Resumed():
                return replace(self, paused=None)
            case events.HelpChanged():
                return self._change(event.seat, help=event.help)
            case events.HandedOver():
                return replace(self, handovers=(*self.handovers, event))

    def _begin_round(self, number: int) -> Self:
        # A card is still out only if its round was cut short.
        pile = (self.flipped, *self.pile) if self.flipped else self.pile
        return self._enter(Phase.MIXING, round=number, pile=pile, flipped=None, race=None, added=None)

    def _begin_afresh(self, retried: events.Retried) -> Self:
        raise ValueError("Only a level can be retried.")

    def _end_race(self, result: RaceEnded) -> Self:
        phase = Phase.SKIPPED if result.winner is None else Phase.WON
        ended = self._enter(
            phase, flipped=None, results=(*self.results, result), races=(*self.races, self._running_race())
        )
        if self.flipped is None:
            return ended
        if result.winner is None:
            return replace(ended, pile=(*self.pile, self.flipped))
        return ended._win(result.winner, self.flipped)

    def _win(self, seat: int, card: Card) -> Self:
        return self._change(seat, cards=(*self.players[seat].cards, card))

    def _enter(self, phase: Phase, **changes: Any) -> Self:
        return replace(self, phase=phase, step=self.step + 1, **changes)

    def _change(self, seat: int, **changes: Any) -> Self:
        changed = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], changed, *self.players[seat + 1 :]))
