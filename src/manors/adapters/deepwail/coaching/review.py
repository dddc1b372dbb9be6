"""Advice and reviews as the pages read them."""

from decimal import Decimal
from itertools import pairwise

from manors.adapters.deepwail.board import board
from manors.adapters.deepwail.playthrough import Playthrough, action_json
from manors.deepwail import art
from manors.deepwail.coach import Advice, Coach
from manors.deepwail.faces import faces
from manors.deepwail.game import Rules
from manors.deepwail.ranks import rank
from manors.deepwail.review import review
from manors.deepwail.sentences import label, narrate
from manors.deepwail.state import Draw, State
from manors.tables.adapter import Json


def advice_json(rules: Rules, state: State, advice: Advice) -> Json:
    options = [
        {
            "action": action_json(option.action),
            "label": label(rules, state, option.action),
            "worth": option.worth,
            "loss": option.loss,
            "best": option.best,
            "costly": option.costly,
        }
        for option in advice.options
    ]
    figures = {"exact": advice.exact, "expected": advice.expected, "risk": advice.risk}
    return {**figures, "why": advice.why, "options": options}


def review_json(coach: Coach, playthrough: Playthrough, names: list[str]) -> Json:
    """A step is a decision and the cards that it drew. Figures are whole hundredths, so that they add up."""
    rules, moves = playthrough.book, playthrough.moves
    account = review(coach, moves)
    decisions = [at for at, move in enumerate(moves) if move.action is not None]
    steps, reveals = [], 0
    for start, end in pairwise([*decisions, len(moves)]):
        played, moments = playthrough.played[start], account.moments[start:end]
        move, advice = played.move, moments[0].advice
        assert advice is not None
        revealer = names[reveals % 2] if playthrough.players == 2 else None
        reveals += sum(each.before.drawing is Draw.REVEAL for each in moves[start:end])
        drawn = [each.card for each in moves[start:end] if each.card is not None]
        steps.append(
            {
                "move": played.index,
                "round": len(move.before.scores) + 1,
                "player": names[played.seat or 0] if playthrough.players == 2 else None,
                "board": board(rules, moves[:start]),
                "advice": advice_json(rules, move.before, advice),
                "chosen": [option.action == move.action for option in advice.options].index(True),
                "drawn": drawn[0] if drawn else None,
                "story": [line for each in moves[start:end] for line in narrate(rules, each, revealer)],
                "mistake": _hundredths(moments[0].mistake),
                "luck": sum(_hundredths(moment.luck) for moment in moments),
                "expected": _hundredths(moments[-1].expected),
            }
        )
    return {
        "exact": account.exact,
        "score": account.score,
        "rank": rank(account.score),
        "picture": art.ending(rank(account.score)),
        "expectation": _hundredths(account.expectation),
        "luck": _hundredths(account.luck),
        "mistakes": _hundredths(account.mistakes),
        "deck": faces(playthrough.deck),
        "steps": steps,
        "last_board": board(rules, moves),
    }


def _hundredths(figure: Decimal) -> int:
    return int(100 * figure)
