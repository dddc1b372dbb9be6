"""A deck's balance report as its page reads it. It grows as the coach finishes each pair."""

from typing import Literal, TypedDict

from manors.adapters.deepwail.coaching.jobs import Waiting
from manors.adapters.deepwail.coaching.service import Coaching
from manors.deepwail.balance import SIDES, PairReport, abilities, pairs, suggested_ranks, title, warnings
from manors.deepwail.cards import Deck
from manors.deepwail.decks import deck_words
from manors.deepwail.faces import Face, face
from manors.deepwail.game import ROUNDS, Rules
from manors.deepwail.reasons import why_no_coach
from manors.deepwail.solver import Curve
from manors.messages import msg
from manors.tables.adapter import Refused

CLIENT_TYPES = "deepwail/balance/types.js"


class BalancePair(TypedDict):
    title: str
    exact: bool
    expected: float
    games: int  # 0 if none ended in time.
    ranks: list[int]  # Of those games, how many had no rank, and then how many had each.
    lost_rounds: float


class PairChance(TypedDict):
    title: str
    exact: bool
    chance: float  # Below 0.1% it is only an upper bound.


class BalanceRank(TypedDict):
    name: str
    lowest: int
    chances: list[PairChance]


class AbilityUses(TypedDict):
    partner: str
    each_game: float


class BalanceAbility(TypedDict):
    face: Face
    uses: list[AbilityUses]


class Balance(TypedDict):
    status: Literal["solving", "ready"]
    progress: float
    ahead: int
    doing: str
    pairs: list[BalancePair]
    ranks: list[BalanceRank]
    suggested_ranks: list[int]  # The lowest total for each of `ranks`, once every pair has played.
    abilities: list[BalanceAbility]
    warnings: list[str]


def balance_report(coaching: Coaching, deck: Deck, calm: bool, player: str) -> Balance:
    """Only asking starts the next pair, so a report that nobody watches costs nothing more.

    All pairs' games come first, since their chances take longer.
    """
    if reason := why_no_coach(deck):
        raise Refused("illegal", reason)
    games, words = [Rules(deck, names, calm) for names in pairs(deck)], deck_words(deck)
    reports, curves = list[PairReport](), list[Curve]()
    waiting, doing = None, ""
    for index, rules in enumerate(games * 2):
        plays = index < len(games)
        found = coaching.study(rules, player) if plays else coaching.report_curve(rules, player)
        if isinstance(found, PairReport):
            reports.append(found)
        elif isinstance(found, Curve):
            curves.append(found)
        else:
            waiting = Waiting((index + found.progress) / (2 * len(games)), found.ahead)
            doing = (
                msg("Playing {pair}: pair {number} of {pairs}")
                if plays
                else msg("Working out the chances of {pair}: pair {number} of {pairs}")
            ).format(
                pair=title(rules.setup.characters, words), number=index % len(games) + 1, pairs=len(games)
            )
            break
    return {
        "status": "solving" if waiting else "ready",
        "progress": waiting.progress if waiting else 1,
        "ahead": waiting.ahead if waiting else 0,
        "doing": doing,
        "pairs": [_pair(deck, report) for report in reports],
        "ranks": _ranks(deck, reports, curves),
        "suggested_ranks": suggested_ranks(deck, reports) if len(reports) == len(games) else [],
        "abilities": [
            {"face": face(deck.character(name), side == SIDES[1], words, deck.look), "uses": uses}
            for name, side in abilities(deck)
            if (uses := _uses(deck, name, side, reports))
        ],
        "warnings": warnings(deck, reports, curves) if len(reports) == len(games) else [],
    }


def _pair(deck: Deck, report: PairReport) -> BalancePair:
    return {
        "title": title(report.names, deck_words(deck)),
        "exact": report.exact,
        "expected": report.expected,
        "games": report.games,
        "ranks": list(report.scores.by_rank(deck.ranks).values()),
        "lost_rounds": report.lost_rounds / max(1, ROUNDS * report.games),
    }


def _ranks(deck: Deck, reports: list[PairReport], curves: list[Curve]) -> list[BalanceRank]:
    words = deck_words(deck)
    return [
        {
            "name": words(name),
            "lowest": lowest,
            "chances": [
                {
                    "title": title(report.names, words),
                    "exact": curve.exact,
                    "chance": curve.chance(min(lowest, max(curve.chances))),
                }
                for report, curve in zip(reports, curves, strict=False)
            ],
        }
        for name, lowest in deck.ranks.items()
    ]


def _uses(deck: Deck, name: str, side: str, reports: list[PairReport]) -> list[AbilityUses]:
    words = deck_words(deck)
    return [
        {
            "partner": words(report.names[report.names[0] == name]),
            "each_game": report.uses[name, side] / report.games,
        }
        for report in reports
        if name in report.names and report.games
    ]
