"""Advice, and the chances that a goal is chosen by, as the pages read them."""

from typing import NotRequired, TypedDict

from manors.adapters.deepwail.view import ActionJson, RankJson
from manors.deepwail.cards import Deck
from manors.deepwail.coach import COSTLY, COSTLY_CHANCE, Advice
from manors.deepwail.decks import deck_words
from manors.deepwail.game import Rules
from manors.deepwail.sentences import label
from manors.deepwail.solver import Curve
from manors.deepwail.state import State

CLIENT_TYPES = "deepwail/coach-types.js"


class OptionJson(TypedDict):
    action: ActionJson
    label: str
    worth: float
    loss: float
    best: bool
    costly: bool


class AdviceJson(TypedDict):
    exact: bool
    expected: float
    risk: float | None
    why: str
    options: list[OptionJson]
    target: int | None
    in_chances: bool  # Then the figures are chances of the target, from 0 to 1. Otherwise they are EP.
    costly_loss: float
    chances_progress: NotRequired[float]  # While the goal's chances are being solved.


class ChancesJson(TypedDict):
    exact: bool
    totals: list[tuple[int, float]]
    ranks: list[RankJson]


def advice_json(rules: Rules, state: State, advice: Advice) -> AdviceJson:
    return {
        "exact": advice.exact,
        "expected": advice.expected,
        "risk": advice.risk,
        "why": advice.why,
        "options": [
            {
                "action": {"kind": option.action.kind.value, "target": option.action.target},
                "label": label(rules, state, option.action),
                "worth": option.worth,
                "loss": option.loss,
                "best": option.best,
                "costly": option.costly,
            }
            for option in advice.options
        ],
        "target": advice.prospect.target if advice.prospect else None,
        "in_chances": advice.in_chances,
        "costly_loss": COSTLY_CHANCE if advice.in_chances else COSTLY,
    }


def chances_json(deck: Deck, curve: Curve | None) -> ChancesJson:
    """Without a curve, it has only the ranks, so that one can be chosen while the curve is solved."""
    words = deck_words(deck)
    return {
        "exact": curve is None or curve.exact,
        "totals": list(curve.chances.items()) if curve else [],
        "ranks": [{"title": words(name), "lowest": lowest} for name, lowest in deck.ranks.items()],
    }
