"""How a deck plays for each pair of characters, and what its maker should be warned of."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from manors.deepwail.bots import Best, Scores, play_games
from manors.deepwail.cards import Deck
from manors.deepwail.coach import Coach
from manors.deepwail.game import ROUNDS
from manors.deepwail.ranks import RANKS
from manors.deepwail.state import Happened

GAMES = 1000
FEWEST_GAMES = 20
CPU_SECONDS = 30  # A pair with very long games gets fewer of them.
FAR_AHEAD = 1.15  # Times the median of the other pairs,
NOTICEABLE_EP = 2  # and at least this much more.
SIDES = ("CALM", "TERRIFIED")


@dataclass(frozen=True, slots=True)
class PairReport:
    """`expected` is solved. The rest is counted over games that the coach played through the rules."""

    names: tuple[str, str]
    exact: bool
    expected: float
    scores: Scores
    lost_rounds: int
    uses: Counter[tuple[str, str]]  # By character and side.

    @property
    def title(self) -> str:
        return " and ".join(self.names)

    @property
    def games(self) -> int:
        return self.scores.total()


def pairs(deck: Deck) -> list[tuple[str, str]]:
    return list(combinations([character.name for character in deck.characters], 2))


def abilities(deck: Deck) -> list[tuple[str, str]]:
    """The character and the side of each ability."""
    return [
        (character.name, side)
        for character in deck.characters
        for side, effect in zip(SIDES, (character.calm, character.terrified), strict=True)
        if effect
    ]


def study(coach: Coach, progress: Callable[[float], None], games: int = GAMES) -> PairReport:
    """The coach uses an ability only where that is better than both going on and leaving."""
    rules, began = coach.rules, time.process_time()
    names = (rules.characters[0].name, rules.characters[1].name)
    scores, lost_rounds, uses = Scores(), 0, Counter[tuple[str, str]]()
    for game in play_games(rules.deck, names, rules.calm_between_rounds, Best(coach), games, seed=0):
        scores[game.score] += 1
        for move in game.history:
            for kind, target, *_ in move.events:
                lost_rounds += kind is Happened.LOST
                if kind is Happened.USED and target is not None:
                    uses[names[target], SIDES[move.before.terrified[target]]] += 1
        spent = (time.process_time() - began) / CPU_SECONDS
        if spent > 1 and scores.total() >= FEWEST_GAMES:
            break
        progress(min(1, max(spent, scores.total() / games)))
    return PairReport(names, coach.exact, coach.expected_score, scores, lost_rounds, uses)


def warnings(deck: Deck, reports: Sequence[PairReport]) -> list[str]:
    """`reports` has every pair."""
    return [
        *_pairs_far_ahead(reports),
        *_unused_abilities(deck, reports),
        *_ranks_out_of_reach(deck, reports),
    ]


def _pairs_far_ahead(reports: Sequence[PairReport]) -> Iterator[str]:
    """One warning for them all, since one strong character puts each of their pairs ahead."""

    def is_ahead(report: PairReport) -> bool:
        usual = median(other.expected for other in reports if other is not report)
        return report.expected >= max(usual * FAR_AHEAD, usual + NOTICEABLE_EP)

    if len(reports) < 2 or not (ahead := list(filter(is_ahead, reports))):
        return
    about = "" if all(report.exact for report in reports) else "an estimated "
    leaders = ", ".join(f"{report.title} ({about}{report.expected:.1f} EP)" for report in ahead)
    rest = median(report.expected for report in reports if report not in ahead)
    yield f"Far ahead of the rest: {leaders}. A middling pair among the rest scores {rest:.1f} EP."


def _unused_abilities(deck: Deck, reports: Sequence[PairReport]) -> Iterator[str]:
    for name, side in abilities(deck):
        if not any(report.uses[name, side] for report in reports):
            games = sum(report.games for report in reports if name in report.names)
            yield f"{name}’s {side} ability was never worth using, in {games:,} games with any partner."


def _ranks_out_of_reach(deck: Deck, reports: Sequence[PairReport]) -> Iterator[str]:
    ceiling = ROUNDS * (deck.entrance.ep + sum(card.ep * card.copies for card in deck.locations))
    highest = max(max(report.scores) for report in reports)
    games = sum(report.games for report in reports)
    for name, lowest in RANKS.items():
        warning = f"{name} is out of reach: it takes {lowest} EP"
        if lowest > ceiling:
            yield f"{warning}, and every location in every round makes only {ceiling}."
        elif lowest > highest:
            yield f"{warning}, and the best of {games:,} games had {highest}."
