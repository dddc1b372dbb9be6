"""Two players without a person, and many games by them through the real rules."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from manors.deepwail.cards import Deck
from manors.deepwail.game import LEAVE, ROUNDS
from manors.deepwail.play import Game
from manors.deepwail.ranks import Ranks, rank
from manors.deepwail.state import Action

if TYPE_CHECKING:
    from manors.deepwail.coach import Coach

Bot = Callable[[Game], Action]

GAMES_TOGETHER = 2_000  # Their histories take about 100 MB.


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
    """A bot that plays for a target takes its games together, since each total so far has its own round."""
    shuffler = random.Random(seed)
    batch = GAMES_TOGETHER if isinstance(bot, Best) and bot.coach.target is not None else 1
    for played in range(0, games, batch):
        together = [
            Game(deck, characters, calm_between_rounds=calm_between_rounds, seed=shuffler)
            for _ in range(min(batch, games - played))
        ]
        finish_together(together, bot)
        yield from together


def finish_together(games: Sequence[Game], bot: Bot) -> None:
    """Round by round, and in the order of their totals, so that a coach solves no round twice."""
    for rounds in range(1, ROUNDS + 1):
        for game in sorted(games, key=lambda game: game.score):
            while len(game.state.scores) < rounds:
                game.play(bot(game))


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

    def reaching(self, target: int) -> float:
        """The share of the games with at least this score."""
        return sum(games for score, games in self.items() if score >= target) / self.total()

    def by_rank(self, ranks: Ranks) -> dict[str | None, int]:
        """None, which comes first, has the scores below the lowest rank."""
        counts = dict.fromkeys([None, *ranks], 0)
        for score, games in self.items():
            counts[rank(score, ranks)] += games
        return counts
