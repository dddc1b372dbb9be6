"""How a deck plays for each pair of characters, and what its maker should be warned of."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from manors.deepwail.bots import Scores, finish_together
from manors.deepwail.cards import Deck
from manors.deepwail.coach import Coach
from manors.deepwail.decks import Words, deck_words
from manors.deepwail.game import ROUNDS
from manors.deepwail.play import Game
from manors.deepwail.solver import Curve, Progress
from manors.deepwail.solver.links import LEAST_CHANCE
from manors.deepwail.state import Action, Happened
from manors.messages import joined, msg, nmsg, number

GAMES = 1000
CPU_SECONDS = 30  # A pair with very long games gets fewer of them, or none.
SECONDS_BETWEEN_REPORTS = 0.1
FAR_AHEAD = 1.15  # Times the median of the other pairs,
NOTICEABLE_EP = 2  # and at least this much more.
TOP_RANK_SHARE = 0.1  # Of the coach's games, about as many as reach the rulebook's highest rank.
SIDES = ("CALM", "TERRIFIED")


class _OutOfTime(Exception):
    pass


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


def title(names: tuple[str, str], words: Words = str) -> str:
    # Translators: a pair of characters.
    return msg("{first} and {second}", first=words(names[0]), second=words(names[1]))


def study(coach: Coach, progress: Progress, games: int = GAMES) -> PairReport:
    """The coach uses an ability only where that is better than both going on and leaving."""
    names = coach.rules.setup.characters
    scores, lost_rounds, uses = Scores(), 0, Counter[tuple[str, str]]()
    with suppress(_OutOfTime):
        for game in _timed_games(coach, progress, games):
            scores[game.score] += 1
            for move in game.history:
                for kind, target, *_ in move.events:
                    lost_rounds += kind is Happened.LOST
                    if kind is Happened.USED and target is not None:
                        uses[names[target], SIDES[move.before.terrified[target]]] += 1
    return PairReport(names, coach.exact, coach.expected_score, scores, lost_rounds, uses)


def _timed_games(coach: Coach, progress: Progress, games: int) -> Iterator[Game]:
    """In batches that double: a batch needs one round in memory at a time, and is lost if time runs out."""
    rules, shuffler = coach.rules, random.Random(0)
    began = reported = time.thread_time()
    played = 0

    def watch_the_clock(_: float = 0) -> None:
        nonlocal reported
        now = time.thread_time()
        if now - began > CPU_SECONDS:
            raise _OutOfTime
        if now - reported > SECONDS_BETWEEN_REPORTS:
            reported = now
            progress(max(played / games, (now - began) / CPU_SECONDS))

    def best(game: Game) -> Action:
        watch_the_clock()
        return coach.best(game.state, watch_the_clock)

    while played < games:
        batch = [
            Game(
                rules.deck,
                rules.setup.characters,
                calm_between_rounds=rules.calm_between_rounds,
                seed=shuffler,
            )
            for _ in range(min(played + 1, games - played))
        ]
        finish_together(batch, best)
        played += len(batch)
        yield from batch


def suggested_ranks(deck: Deck, reports: Sequence[PairReport]) -> list[int]:
    """Lowest totals for the deck's ranks, evenly from 1 to what a tenth of the games reached."""
    scores = sorted((score for report in reports for score in report.scores.elements()), reverse=True)
    if not scores:
        return []
    steps = len(deck.ranks) - 1
    top = max(scores[int(TOP_RANK_SHARE * len(scores))], 1 + steps)
    return [1 + round((top - 1) * step / steps) for step in range(steps)] + [top]


def warnings(deck: Deck, reports: Sequence[PairReport], curves: Sequence[Curve]) -> list[str]:
    """`reports` has every pair. Until `curves` has too, a rank that no game reached may yet be in reach."""
    return [
        *_pairs_far_ahead(deck, reports),
        *_unused_abilities(deck, reports),
        *_ranks_out_of_reach(deck, reports, curves),
    ]


def _pairs_far_ahead(deck: Deck, reports: Sequence[PairReport]) -> Iterator[str]:
    """One warning for them all, since one strong character puts each of their pairs ahead."""

    def is_ahead(report: PairReport) -> bool:
        usual = median(other.expected for other in reports if other is not report)
        return report.expected >= max(usual * FAR_AHEAD, usual + NOTICEABLE_EP)

    if len(reports) < 2 or not (ahead := list(filter(is_ahead, reports))):
        return
    exact, words = all(report.exact for report in reports), deck_words(deck)
    # Translators: {pair} is two characters' names, and {ep} is their average score.
    leader = msg("{pair} ({ep} EP)") if exact else msg("{pair} (an estimated {ep} EP)")
    leaders = [leader.format(pair=title(each.names, words), ep=number(each.expected, 1)) for each in ahead]
    yield msg(
        "Far ahead of the rest: {pairs}. A middling pair among the rest scores {ep} EP.",
        pairs=joined(leaders, ", "),
        ep=number(median(report.expected for report in reports if report not in ahead), 1),
    )


def _unused_abilities(deck: Deck, reports: Sequence[PairReport]) -> Iterator[str]:
    wordings = (
        nmsg(
            "{name}’s CALM ability was never worth using, in {games} game with any partner.",
            "{name}’s CALM ability was never worth using, in {games} games with any partner.",
        ),
        nmsg(
            "{name}’s TERRIFIED ability was never worth using, in {games} game with any partner.",
            "{name}’s TERRIFIED ability was never worth using, in {games} games with any partner.",
        ),
    )
    words = deck_words(deck)
    for name, side in abilities(deck):
        games = sum(report.games for report in reports if name in report.names)
        if games and not any(report.uses[name, side] for report in reports):
            yield wordings[SIDES.index(side)].format(n=games, games=number(games), name=words(name))


def _ranks_out_of_reach(deck: Deck, reports: Sequence[PairReport], curves: Sequence[Curve]) -> Iterator[str]:
    ceiling = ROUNDS * deck.ceiling
    scores, words = Scores(sum((report.scores for report in reports), Counter[int]())), deck_words(deck)
    for name, lowest in deck.ranks.items():
        if lowest > ceiling:
            yield msg(
                "{rank} is out of reach: it takes {ep} EP, "
                "and every location in every round makes only {most}.",
                rank=words(name),
                ep=lowest,
                most=ceiling,
            )
        elif scores and lowest > max(scores) and _is_hopeless(lowest, curves, len(reports)):
            yield nmsg(
                "{rank} is out of reach: it takes {ep} EP, and the best of {games} game had {most}.",
                "{rank} is out of reach: it takes {ep} EP, and the best of {games} games had {most}.",
                scores.total(),
                rank=words(name),
                ep=lowest,
                games=number(scores.total()),
                most=max(scores),
            )


def _is_hopeless(total: int, curves: Sequence[Curve], pairs: int) -> bool:
    return len(curves) == pairs and all(curve.chance(total) < LEAST_CHANCE for curve in curves)
