import random
from decimal import Decimal
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manors.deepwail import LEAVE, REVEAL, Coach, Game, Rules
from manors.deepwail.bots import After, Best
from manors.deepwail.review import review
from manors.deepwail.solver import Solver, solution
from tests.deepwail.known import deck_of, limited
from tests.deepwail.strategies import decks, sample_deck


def played(deck, bot, seed=0, calm=False):
    game = Game(deck, seed=seed, calm_between_rounds=calm)
    game.finish(bot)
    return game


@settings(max_examples=25)
@given(decks(), st.integers(0, 999), st.booleans(), st.booleans())
def test_the_review_adds_up_on_random_games(deck, seed, calm, exact):
    with limited(exact):
        coach = Coach.solve(deck, None, calm)
    exact, dice = coach.exact, random.Random(seed)
    game = played(deck, lambda game: dice.choice(game.actions[:1] * 2 + game.actions), seed, calm)
    account = review(coach, game.history)
    assert account.score == game.score == account.expectation + account.luck - account.mistakes
    assert account.exact == exact
    for moment in account.moments if exact else ():
        change = coach.value(moment.move.after) - coach.value(moment.move.before)
        luck, mistake = (change, 0) if moment.move.action is None else (0, -change)
        assert float(moment.luck) == pytest.approx(luck, abs=0.011)
        assert float(moment.mistake) == pytest.approx(mistake, abs=0.011)


@settings(max_examples=15)
@given(decks(most_copies=2), st.integers(0, 999), st.booleans(), st.booleans(), st.floats(0, 1.5))
def test_a_targets_review_adds_up_on_random_games(deck, seed, calm, exact, share):
    with limited(exact), patch.object(solution, "MOST_CHANCE_WORK", 3_000_000_000):
        solver, rules = Solver(), Rules(deck, None, calm)
        target = round(share * Coach(solver, rules).expected_score)
        coach = Coach(solver, rules, target)
    exact, dice = coach.exact, random.Random(seed)
    game = played(deck, lambda game: dice.choice(game.actions[:1] * 2 + game.actions), seed, calm)
    account = review(coach, game.history)
    assert (account.target, account.score, account.exact) == (target, game.score, exact)
    assert (
        100 * (game.score >= target)
        == account.outcome
        == account.expectation + account.luck - account.mistakes
    )
    assert float(account.expectation) == pytest.approx(100 * coach.chance, abs=0.0051)
    for moment in account.moments if exact else ():
        change = 100 * (coach.value(moment.move.after) - coach.value(moment.move.before))
        luck, mistake = (change, 0) if moment.move.action is None else (0, -change)
        assert float(moment.luck) == pytest.approx(luck, abs=0.012)
        assert float(moment.mistake) == pytest.approx(mistake, abs=0.012)
        assert (moment.better is not None) == (moment.mistake > 0)


def test_a_target_is_lost_by_one_mistake_and_what_follows_costs_nothing():
    deck = deck_of([(4, 5, "")])
    account = review(Coach.solve(deck, target=30), played(deck, After(2)).history)
    assert (account.expectation, account.luck, account.outcome) == (100, 0, 0)
    (mistake,) = [moment for moment in account.moments if moment.mistake]
    assert (mistake.mistake, mistake.better, mistake.move.before.scores) == (100, REVEAL, (5,))
    assert not account.moments[-1].advice.in_chances


def test_a_forced_move_is_no_mistake():
    deck = deck_of([(4, 5, "")])
    history = played(deck, After(2)).history
    first = next(index for index, move in enumerate(history) if move.action == LEAVE)
    account = review(Coach.solve(deck), history, forced={first})
    assert (account.expectation, account.luck, account.mistakes, account.score) == (45, -10, 20, 15)
    assert account.moments[first].better is None


@pytest.mark.parametrize("target", [None, 35])
def test_perfect_play_makes_no_mistake(target):
    coach = Coach.solve(sample_deck("small"), target=target)
    for seed in range(10):
        assert review(coach, played(sample_deck("small"), Best(coach), seed).history).mistakes == 0


def test_without_chance_all_that_is_lost_is_mistakes():
    deck = deck_of([(4, 5, "")])
    account = review(Coach.solve(deck), played(deck, After(2)).history)
    assert (account.score, account.expectation, account.luck) == (15, 45, 0)
    assert [moment.mistake for moment in account.moments if moment.mistake] == [Decimal(10)] * 3


def test_only_a_whole_game_is_reviewed():
    deck = deck_of([(4, 5, "")])
    history = played(deck, After(2)).history
    for part in ([], history[:-1], history[1:]):
        with pytest.raises(ValueError, match="whole, finished game"):
            review(Coach.solve(deck), part)


@pytest.mark.parametrize("other", [{"characters": ["Ben", "Ann"]}, {"calm_between_rounds": True}])
def test_a_coach_of_other_characters_or_house_rules_refuses_the_game(other):
    deck = sample_deck("small")
    game = played(deck, Best(Coach.solve(deck)))
    with pytest.raises(ValueError, match="coach is for another game"):
        review(Coach.solve(deck, **other), game.history)
