"""A coach with a target."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manors.deepwail import LEAVE, REVEAL, Coach, Rules
from manors.deepwail.solver import Solver
from tests.deepwail.known import deck_of
from tests.deepwail.strategies import REMEMBERED, decks
from tests.deepwail.test_coach import BOTH, LOOPS, after, by_action, play_out

# With 10 EP covered, the next card is as likely to make it 14 as to end the round.
GAMBLE = deck_of([(1, 10, ""), (1, 4, ""), (1, 1, "")], [(1, "panic")])


def at_the_gamble(target):
    coach = Coach.solve(GAMBLE, target=target)
    state = after(coach, 0, 1, terrified=BOTH, scores=(7, 3))
    return coach.advise(state), coach.best(state)


def test_a_target_is_worth_a_risk_that_the_average_is_not():
    advice, best = at_the_gamble(24)
    leave, reveal = by_action(advice)[LEAVE], by_action(advice)[REVEAL]
    assert (best, advice.in_chances, advice.expected, advice.prospect) == (REVEAL, True, 0.5, (24, 0.5, True))
    assert (reveal.worth, reveal.best, leave.worth, leave.loss, leave.costly) == (0.5, True, 0, 0.5, True)


@pytest.mark.parametrize(
    ("target", "why"),
    [
        (24, "Go on: leaving now would fall 4 EP short of your goal. “Leave with 10 EP” would lower"),
        (20, "Leave with 10 EP: that reaches your goal. “Go on” would lower"),
    ],
)
def test_the_reason_speaks_of_the_target(target, why):
    assert at_the_gamble(target)[0].why == f"{why} your chance of {target} EP by 50.0 percentage points."


def test_a_certain_target_is_not_risked_for_the_average():
    coach = Coach.solve(deck_of([(1, 1, ""), (1, 50, ""), (1, 50, "")], [(1, "panic")]), target=11)
    state = after(coach, 0, 1, terrified=BOTH, scores=(7, 3))
    advice = coach.advise(state)
    assert (coach.best(state), advice.prospect.certain, advice.in_chances) == (LEAVE, True, True)
    assert Coach.solve(coach.rules.deck).best(state) == REVEAL


@pytest.mark.parametrize(("target", "chance"), [(0, 1), (10, 1), (25, 0), (30, 0), (999, 0)])
def test_once_the_target_is_certain_or_out_of_reach_the_coach_plays_for_the_average(target, chance):
    (advice, best), (usual, _) = at_the_gamble(target), at_the_gamble(None)
    assert (advice.prospect.certain, advice.prospect.out_of_reach) == (chance == 1, chance == 0)
    assert (best, advice.in_chances, advice.expected, advice.options) == (LEAVE, False, 20, usual.options)
    assert usual.prospect is None
    settled = f"Your goal of {target} EP is {'certain' if chance else 'out of reach'}"
    assert advice.why == f"{usual.why} {settled}, so I play for the best average."


@pytest.mark.parametrize(("target", "chance"), [(2, 1), (3, 0)])
def test_a_finished_game_has_reached_its_target_or_not(target, chance):
    coach = Coach.solve(GAMBLE, target=target)
    over = coach.rules.start()._replace(scores=(1, 0, 1))
    assert (coach.value(over), coach.advise(over).prospect) == (chance, (target, chance, False))


@pytest.mark.parametrize("deck", LOOPS)
@pytest.mark.parametrize("share", [0.4, 1])
def test_a_round_that_could_loop_ends_with_the_target_reached(deck, share):
    target = round(share * Coach.solve(deck).expected_score)
    coach = Coach.solve(deck, target=target)
    assert all(play_out(coach, seed, coach.best).score >= target for seed in range(5))


@settings(max_examples=20)
@given(decks(most_steps=3, without=REMEMBERED), st.integers(0, 999), st.floats(0.3, 1.5))
def test_advice_is_whole_in_any_position(deck, seed, share):
    solver, rules, dice = Solver(), Rules(deck), random.Random(seed)
    usual = Coach(solver, rules)
    coach = Coach(solver, rules, round(share * usual.expected_score))

    def check_and_choose(state):
        advice = coach.advise(state)
        best = [option.action for option in advice.options if option.best]
        assert advice.prospect.chance == pytest.approx(coach.value(state), abs=1e-5)
        if advice.in_chances:
            assert coach.best(state) in best
            assert advice.expected == advice.prospect.chance
        else:
            assert advice.prospect.certain or advice.prospect.out_of_reach
            assert advice.options == usual.options(state)
        return dice.choice([*best, dice.choice(advice.options).action])

    play_out(coach, seed, check_and_choose)
