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
from manors.shaky.manor import RULEBOOK, Manor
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


def play_match(
    bots: Sequence[Bot | str],
    game: Variant | str = Variant.ONE,
    *,
    seed: int | str = 0,
    points: int = POINTS_TO_WIN,
    round_limit: float = 300,
    manor: Manor = RULEBOOK,
) -> MatchResult:
    """Seat each bot (one's own, or a built-in level by name) and play to the end.

    A card is skipped after `round_limit` seconds. A seed gives the same match again on one installation.
    Raises `ValueError` for an unknown game or level, or a table that the house rules do not allow.
    """
    if not (math.isfinite(round_limit * TICKS_PER_SECOND) and round_limit > 0):
        raise ValueError(f"The round limit must be a positive number of seconds, not {round_limit}.")
    own = [bot for bot in bots if not isinstance(bot, str)]
    if strangers := [bot for bot in own if not isinstance(bot, Bot)]:
        raise TypeError(f"A seat takes a level's name or an instance of a Bot, not {strangers[0]!r}.")
    if len(set(map(id, own))) < len(own):
        raise ValueError("A bot remembers its box, so each seat needs one of its own.")
    rng = random.Random(seed)
    match = Match.set_up(deal(Variant(str(game)), points, [()] * len(bots), rng, manor))
    seated = {
        seat: make_bot(bot, random.Random(rng.getrandbits(64))) if isinstance(bot, str) else bot
        for seat, bot in enumerate(bots)
    }
    simulation = Simulation(
        replace(match, race_limit=max(1, int(round_limit * TICKS_PER_SECOND))), seated, rng
    )
    while simulation.match.phase is not Phase.OVER:
        simulation.advance()
    match = simulation.match
    rounds = (RoundResult(result.winner, result.frame / TICKS_PER_SECOND) for result in match.results)
    return MatchResult(match.winner, tuple(map(match.points, match.seats)), tuple(rounds))
