"""A finished game, split into luck and skill: score = perfect play's expectation + luck − mistakes."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from manors.deepwail.coach import Advice, Coach
from manors.deepwail.game import Rules
from manors.deepwail.state import IllegalMove, Move

NONE = Decimal("0.00")


@dataclass(frozen=True, slots=True)
class Moment:
    move: Move
    expected: Decimal
    """The expected final total after the move."""
    luck: Decimal
    mistake: Decimal
    advice: Advice | None
    """What the coach would have said. None for a drawn card."""


@dataclass(frozen=True, slots=True)
class Review:
    """Its figures are whole hundredths of an EP, so that the account adds up exactly as it is shown."""

    exact: bool
    score: int
    expectation: Decimal
    moments: tuple[Moment, ...]

    @property
    def luck(self) -> Decimal:
        return sum((moment.luck for moment in self.moments), NONE)

    @property
    def mistakes(self) -> Decimal:
        return sum((moment.mistake for moment in self.moments), NONE)


def review(coach: Coach, moves: Iterable[Move]) -> Review:
    """`moves` is a whole game, such as `Game.history`. Actions can be mistakes, and cards are luck."""
    moves = list(moves)
    if not moves or moves[0].before != coach.rules.start() or not coach.rules.is_over(moves[-1].after):
        raise ValueError("Only a whole, finished game can be reviewed.")
    if not all(_follows(coach.rules, move) for move in moves):
        raise ValueError(
            "This coach is for another game. Solve it with the game's characters and house rule."
        )
    expectation = expected = _hundredths(coach.expected_score)
    moments = []
    for move in moves:
        advice, luck, mistake = None, NONE, NONE
        if move.action is None:
            luck = _hundredths(coach.value(move.after)) - expected
        else:
            advice = coach.advise(move.before)
            chosen = next(option for option in advice.options if option.action == move.action)
            if not chosen.best:
                mistake = max(NONE, expected - _hundredths(chosen.worth))
            if move is moves[-1]:  # Nothing, unless an estimate was off and no card is left to show it.
                luck = sum(move.after.scores) - (expected - mistake)
        expected += luck - mistake
        moments.append(Moment(move, expected, luck, mistake, advice))
    return Review(coach.exact, sum(moves[-1].after.scores), expectation, tuple(moments))


def _follows(rules: Rules, move: Move) -> bool:
    try:
        if move.action is not None:
            return rules.play(move.before, move.action).after == move.after
        return move.card is not None and rules.draw(move.before, move.card).after == move.after
    except IllegalMove:
        return False


def _hundredths(value: float) -> Decimal:
    return Decimal(f"{value:.2f}")
