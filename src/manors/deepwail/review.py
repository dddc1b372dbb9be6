"""A finished game, split into luck and skill: outcome = perfect play's expectation + luck − mistakes.

For the average, the outcome is the score, and all figures are EP. For a target they are chances in percent,
and the outcome is 100 if it was reached and 0 if not.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from decimal import Decimal

from manors.deepwail.coach import Advice, Coach
from manors.deepwail.game import LEAVE, Rules
from manors.deepwail.solver.solution import Progress, no_progress
from manors.deepwail.state import Action, IllegalMove, Move

NONE = Decimal("0.00")
PERCENT = 100


@dataclass(frozen=True, slots=True)
class Moment:
    move: Move
    expected: Decimal
    """The expected outcome after the move."""
    luck: Decimal
    mistake: Decimal
    advice: Advice | None
    """What the coach would have said. None for a drawn card."""
    better: Action | None = None
    """What the coach preferred, if the move was a mistake."""


@dataclass(frozen=True, slots=True)
class Review:
    """Its figures are whole hundredths, so that the account adds up exactly as it is shown."""

    exact: bool
    score: int
    expectation: Decimal
    moments: tuple[Moment, ...]
    target: int | None = None

    @property
    def outcome(self) -> int:
        return _outcome(self.score, self.target)

    @property
    def luck(self) -> Decimal:
        return sum((moment.luck for moment in self.moments), NONE)

    @property
    def mistakes(self) -> Decimal:
        return sum((moment.mistake for moment in self.moments), NONE)


def review(
    coach: Coach, moves: Iterable[Move], forced: Container[int] = (), progress: Progress | None = None
) -> Review:
    """`moves` is a whole game, such as `Game.history`. Actions can be mistakes, and cards are luck.

    `forced` has the indexes of moves that the player was given no choice in. What they lose counts as luck.
    """
    moves, report = list(moves), progress or no_progress
    _check(coach.rules, moves)
    score, unit = sum(moves[-1].after.scores), 1 if coach.target is None else PERCENT
    expectation = expected = _hundredths(unit * coach.value(coach.rules.start()))
    moments: list[Moment] = []

    def still_working(_: float) -> None:
        report(len(moments) / len(moves))

    for index, move in enumerate(moves):
        still_working(0)
        advice, better, luck, mistake = None, None, NONE, NONE
        if move.action is None:
            luck = _hundredths(unit * coach.value(move.after, still_working)) - expected
        else:
            advice = coach.advise(move.before, still_working)
            chosen = next(option for option in advice.options if option.action == move.action)
            if not chosen.best and (coach.target is None or advice.in_chances):
                mistake = max(NONE, expected - _hundredths(unit * chosen.worth))
            if index in forced:
                luck, mistake = NONE - mistake, NONE
            elif mistake:
                best = [option.action for option in advice.options if option.best]
                better = LEAVE if LEAVE in best else best[0]
            if move is moves[-1]:  # No more, unless an estimate was off and no card is left to show it.
                luck = _outcome(score, coach.target) - (expected - mistake)
        expected += luck - mistake
        moments.append(Moment(move, expected, luck, mistake, advice, better))
    exact = coach.exact and all(moment.advice.exact for moment in moments if moment.advice)
    return Review(exact, score, expectation, tuple(moments), coach.target)


def _outcome(score: int, target: int | None) -> int:
    return score if target is None else PERCENT * (score >= target)


def _check(rules: Rules, moves: list[Move]) -> None:
    has_begun = moves and (moves[0].before.started or moves[0].before.drawing or moves[0].before.scores)
    if not moves or has_begun or not rules.is_over(moves[-1].after):
        raise ValueError("Only a whole, finished game can be reviewed.")
    if moves[0].before != rules.start() or not all(_follows(rules, move) for move in moves):
        raise ValueError(
            "This coach is for another game. Solve it with the game's characters and house rule."
        )


def _follows(rules: Rules, move: Move) -> bool:
    try:
        if move.action is not None:
            return rules.play(move.before, move.action).after == move.after
        return move.card is not None and rules.draw(move.before, move.card).after == move.after
    except IllegalMove:
        return False


def _hundredths(value: float) -> Decimal:
    return Decimal(f"{value:.2f}")
