"""A review's figures, kept beside its game. They hold no words, so the review reads in any language.

It only saves solving again: one that cannot be read is worked out afresh.
"""

import json
import zlib
from decimal import Decimal
from typing import Any

from manors.adapters.deepwail.playthrough import Playthrough
from manors.deepwail.coach import Advice, Option, advice_from
from manors.deepwail.game import Rules
from manors.deepwail.goals import Prospect
from manors.deepwail.review import Moment, Review
from manors.deepwail.state import Move

VERSION = 1
_LARGEST = 20_000_000  # Unpacked. An imported archive can hold anything.


def to_bytes(review: Review) -> bytes:
    stored = {
        "version": VERSION,
        "exact": review.exact,
        "expectation": str(review.expectation),
        "moments": [_stored_moment(moment) for moment in review.moments],
    }
    return zlib.compress(json.dumps(stored, separators=(",", ":")).encode())


def from_bytes(data: bytes, playthrough: Playthrough) -> Review | None:
    try:
        stored = json.loads(zlib.decompressobj().decompress(data, _LARGEST))
        if stored["version"] != VERSION:
            return None
        pairs = zip(playthrough.moves, stored["moments"], strict=True)
        return Review(
            bool(stored["exact"]),
            sum(playthrough.state.scores),
            Decimal(stored["expectation"]),
            tuple(_moment(playthrough.chosen_rules, move, each) for move, each in pairs),
            playthrough.goal and playthrough.goal.target,
        )
    except (zlib.error, ValueError, LookupError, TypeError, ArithmeticError):
        return None


def _stored_moment(moment: Moment) -> dict[str, Any]:
    stored: dict[str, Any] = {"figures": [str(moment.expected), str(moment.luck), str(moment.mistake)]}
    if advice := moment.advice:
        actions = [option.action for option in advice.options]
        stored |= {
            "options": [[option.worth, option.loss] for option in advice.options],  # In the rules' order.
            "better": None if moment.better is None else actions.index(moment.better),
            "exact": advice.exact,
            "risk": advice.risk,
            "prospect": advice.prospect,
        }
    return stored


def _moment(rules: Rules, move: Move, stored: dict[str, Any]) -> Moment:
    expected, luck, mistake = map(Decimal, stored["figures"])
    if move.action is None:
        return Moment(move, expected, luck, mistake, None)
    advice = _advice(rules, move, stored)
    better = None if stored["better"] is None else advice.options[stored["better"]].action
    return Moment(move, expected, luck, mistake, advice, better)


def _advice(rules: Rules, move: Move, stored: dict[str, Any]) -> Advice:
    prospect = stored["prospect"] and Prospect(*stored["prospect"])
    figures = zip(rules.actions(move.before), stored["options"], strict=True)
    options = tuple(Option(action, float(worth), float(loss)) for action, (worth, loss) in figures)
    return advice_from(rules, move.before, options, stored["exact"], prospect, stored["risk"])
