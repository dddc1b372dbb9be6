"""Whole matches with the real rules and physics, as fast as they will run."""

import math
import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from manors.shaky.actions import Action, Mistimed
from manors.shaky.bots import Bot, make_bot
from manors.shaky.box import TICKS_PER_SECOND
from manors.shaky.cards import Variant
from manors.shaky.events import Phase
from manors.shaky.files import ManorSource, as_manor
from manors.shaky.manor import RULEBOOK
from manors.shaky.match import POINTS_TO_WIN, Match, deal
from manors.shaky.runner import Runner


@dataclass(frozen=True, slots=True)
class RoundResult:
    winner: int | None  # A seat from 0, or None if the card was skipped at the limit.
    seconds: float  # Game time, from the flip to the winning frame.


@dataclass(frozen=True, slots=True)
class MatchResult:
    winner: int | None  # None after ten skips running.
    points: tuple[int, ...]
    rounds: tuple[RoundResult, ...]


class Simulation(Runner):
    """A runner whose actions take effect at once. Seats without a bot are played with `steer` and `act`."""

    def __init__(self, match: Match, bots: Mapping[int, Bot], rng: random.Random) -> None:
        super().__init__(match, bots, rng)
        self._lots = random.Random(rng.getrandbits(64))

    def act(self, action: Action) -> None:
        """Raises `Illegal`."""
        match = self.match
        for event in match.decide(action, self.clock, self._lots):
            match = match.apply(event)
        self.follow(match)

    def advance(self) -> None:
        """One tick, with all that bots and time-outs do in it."""
        for action in self.tick():
            with suppress(Mistimed):  # Such as a call just after the winner's.
                self.act(action)

    def finish(self) -> MatchResult:
        """Play on to the end."""
        while self.match.phase is not Phase.OVER:
            self.advance()
        match = self.match
        rounds = (RoundResult(result.winner, result.frame / TICKS_PER_SECOND) for result in match.results)
        return MatchResult(match.winner, tuple(map(match.points, match.seats)), tuple(rounds))


def play_match(
    bots: Sequence[Bot | str],
    game: Variant | str = Variant.ONE,
    *,
    seed: int | str = 0,
    points: int = POINTS_TO_WIN,
    round_limit: float = 300,
    manor: ManorSource = RULEBOOK,
) -> MatchResult:
    """Seat each bot (one's own, or a built-in level by name) and play to the end.

    A card is skipped after `round_limit` seconds. A seed gives the same match again on one installation.
    Raises `ValueError` for an unknown game, level or manor, or a table that the house rules do not allow.
    """
    return begin_match(bots, game, seed=seed, points=points, round_limit=round_limit, manor=manor).finish()


def begin_match(
    bots: Sequence[Bot | str],
    game: Variant | str = Variant.ONE,
    *,
    seed: int | str = 0,
    points: int = POINTS_TO_WIN,
    round_limit: float = 300,
    manor: ManorSource = RULEBOOK,
) -> Simulation:
    """The match that `play_match` would play, before its first tick."""
    if not (math.isfinite(round_limit * TICKS_PER_SECOND) and round_limit > 0):
        raise ValueError(f"The round limit must be a positive number of seconds, not {round_limit}.")
    own = [bot for bot in bots if not isinstance(bot, str)]
    if strangers := [bot for bot in own if not isinstance(bot, Bot)]:
        raise TypeError(f"A seat takes a level's name or an instance of a Bot, not {strangers[0]!r}.")
    if len(set(map(id, own))) < len(own):
        raise ValueError("A bot remembers its box, so each seat needs one of its own.")
    rng = random.Random(seed)
    match = Match.set_up(deal(Variant(str(game)), points, [()] * len(bots), rng, as_manor(manor)))
    seated = {
        seat: make_bot(bot, random.Random(rng.getrandbits(64))) if isinstance(bot, str) else bot
        for seat, bot in enumerate(bots)
    }
    return Simulation(replace(match, race_limit=max(1, int(round_limit * TICKS_PER_SECOND))), seated, rng)
