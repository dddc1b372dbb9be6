"""A review as its page reads it. Figures are whole hundredths of an EP or a percent, so they add up."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import TypedDict

from manors.adapters.deepwail.board import Board, board
from manors.adapters.deepwail.coaching.advice import AdviceJson, advice_json
from manors.adapters.deepwail.playthrough import Mode, Playthrough, player_name
from manors.adapters.deepwail.tutorial import LESSONS
from manors.deepwail.decks import deck_words
from manors.deepwail.faces import Faces, faces
from manors.deepwail.ranks import rank
from manors.deepwail.review import Moment, Review
from manors.deepwail.sentences import narrate
from manors.deepwail.state import Act, Draw
from manors.tables.adapter import Json, Seat

CLIENT_TYPES = "deepwail/coach-types.js"


class Step(TypedDict):
    """A decision, and the cards that it drew."""

    move: int  # Its place in the table's log.
    round: int
    player: str | None  # Where two played: who decided, or who could have done better.
    board: Board  # Before the decision.
    advice: AdviceJson
    chosen: int  # Which of the advice's options.
    better: int | None
    forced: bool  # The lesson allowed nothing else.
    drawn: int | None  # The first of the cards.
    story: list[str]
    mistake: int
    luck: int
    expected: int  # Afterwards.


class ReviewJson(TypedDict):
    exact: bool
    score: int
    target: int | None  # With one, the figures are chances.
    outcome: int
    rank: str | None
    picture: str
    expectation: int
    luck: int
    mistakes: int
    deck: Faces
    steps: list[Step]
    last_board: Board


def forced_moves(playthrough: Playthrough) -> set[int]:
    """The moves for which the lesson showed only one button."""
    lessons = LESSONS if playthrough.mode is Mode.TUTORIAL else ()
    return {
        at for at, lesson in zip(_decisions(playthrough), lessons, strict=False) if len(lesson.actions) == 1
    }


def review_json(account: Review, playthrough: Playthrough, seats: Sequence[Seat]) -> ReviewJson:
    rules, deck, moves = playthrough.chosen_rules, playthrough.deck, playthrough.moves
    forced, is_duo = forced_moves(playthrough), playthrough.players == 2
    steps: list[Step] = []
    reveals = 0
    for start, end in pairwise([*_decisions(playthrough), len(moves)]):
        played, moments = playthrough.played[start], account.moments[start:end]
        decision = moments[0]
        assert decision.advice is not None
        actions = [option.action for option in decision.advice.options]
        revealer = player_name(playthrough, seats, reveals % 2, start) if is_duo else None
        reveals += sum(move.before.drawing is Draw.REVEAL for move in moves[start:end])
        responsible = _responsible_seat(decision, played.seat or 0)
        steps.append(
            {
                "move": played.index,
                "round": len(played.move.before.scores) + 1,
                "player": player_name(playthrough, seats, responsible, start) if is_duo else None,
                "board": board(rules, moves[:start]),
                "advice": advice_json(rules, played.move.before, decision.advice),
                "chosen": [action == played.move.action for action in actions].index(True),
                "better": None if decision.better is None else actions.index(decision.better),
                "forced": start in forced,
                "drawn": next((move.card for move in moves[start:end] if move.card is not None), None),
                "story": [line for move in moves[start:end] for line in narrate(rules, move, revealer)],
                "mistake": _hundredths(decision.mistake),
                "luck": sum(_hundredths(moment.luck) for moment in moments),
                "expected": _hundredths(moments[-1].expected),
            }
        )
    earned = rank(account.score, deck.ranks)
    return {
        "exact": account.exact,
        "score": account.score,
        "target": account.target,
        "outcome": 100 * account.outcome,
        "rank": earned and deck_words(deck)(earned),
        "picture": deck.ending_scene(account.score),
        "expectation": _hundredths(account.expectation),
        "luck": _hundredths(account.luck),
        "mistakes": _hundredths(account.mistakes),
        "deck": faces(deck),
        "steps": steps,
        "last_board": board(rules, moves),
    }


def record_totals(review: ReviewJson) -> Json:
    """What the records keep. Chances have a key of their own, so that they are never charted as EP."""
    if review["target"] is not None:
        return {"chance_lost": review["mistakes"] / 10_000, "exact": review["exact"]}
    return {"mistakes": review["mistakes"] / 100, "luck": review["luck"] / 100, "exact": review["exact"]}


def _decisions(playthrough: Playthrough) -> list[int]:
    return [at for at, move in enumerate(playthrough.moves) if move.action is not None]


def _responsible_seat(decision: Moment, decider: int) -> int:
    """An ability that went unused is its owner's mistake, and not that of the partner who went on or left."""
    better, chosen = decision.better, decision.move.action
    if better and chosen and better.kind is Act.ABILITY and chosen.kind is not Act.ABILITY:
        return better.target or 0
    return decider


def _hundredths(figure: Decimal) -> int:
    return int(100 * figure)
