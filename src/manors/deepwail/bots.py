"""Two players without a person, and many games by them through the real rules."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from manors.deepwail.cards import Deck
from manors.deepwail.game import LEAVE
from manors.deepwail.play import Game
from manors.deepwail.ranks import RANKS, rank
from manors.deepwail.state import Action

if TYPE_CHECKING:
    from manors.deepwail.coach import Coach

Bot = Callable[[Game], Action]


@dataclass(frozen=True, slots=True)
class After:
    """Uses no ability, takes each choice's first option, and leaves once the round has had `reveals`."""

    reveals: int

    def __call__(self, game: Game) -> Action:
        actions = game.actions
        return LEAVE if game.reveals >= self.reveals and LEAVE in actions else actions[0]


@dataclass(frozen=True, slots=True)
class Best:
    coach: "Coach"

    def __call__(self, game: Game) -> Action:
        return self.coach.best(game.state)


def play_games(
    deck: Deck,
    characters: Sequence[str] | None,
    calm_between_rounds: bool,
    bot: Bot,
    games: int,
    seed: int | None,
) -> Iterator[Game]:
    shuffler = random.Random(seed)
    for _ in range(games):
        game = Game(deck, characters, calm_between_rounds=calm_between_rounds, seed=shuffler)
        game.finish(bot)
        yield game


class Scores(Counter[int]):
    """How many games ended with each score."""

    @property
    def mean(self) -> float:
        return sum(score * games for score, games in self.items()) / self.total()

    @property
    def stdev(self) -> float:
        """Of the sample. 0 for a single game."""
        mean = self.mean
        squares = sum(games * (score - mean) ** 2 for score, games in self.items())
        return float((squares / max(1, self.total() - 1)) ** 0.5)

    @property
    def ranks(self) -> dict[str, int]:
        """A score of 0 has no rank, and is in none of these."""
        return {name: sum(games for score, games in self.items() if rank(score) == name) for name in RANKS}
