import random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manors.deepwail import LEAVE, REVEAL, Act, Action, Coach, Game, NoCoach, Word
from manors.deepwail.sentences import label
from manors.deepwail.solver import space
from manors.messages import translate
from tests.deepwail.known import deck_of, limited
from tests.deepwail.strategies import decks
from tests.support.pseudo_language import PSEUDO

BOTH = (True, True)


def after(coach, *steps, **changes):
    """The state after these actions. A number reveals that card, or is the one that a peek shows."""
    rules, state = coach.rules, coach.rules.start()
    for step in steps:
        if isinstance(step, int) and not state.drawing:
            state = rules.play(state, REVEAL).after
        state = (rules.draw if isinstance(step, int) else rules.play)(state, step).after
    return state._replace(**changes)


def by_action(advice):
    return {option.action: option for option in advice.options}


def test_each_action_is_worth_the_final_total_that_it_leads_to():
    coach = Coach.solve(deck_of([(1, 10, ""), (1, 4, ""), (1, 1, "")], [(1, "panic")]))
    advice = coach.advise(after(coach, 0, 1, terrified=BOTH, scores=(7, 3)))
    leave, reveal = by_action(advice)[LEAVE], by_action(advice)[REVEAL]
    assert (leave.worth, leave.loss, leave.best, leave.costly) == (20, 0, True, False)
    assert (reveal.worth, reveal.loss, reveal.best, reveal.costly) == (10 + 14 / 2, 3, False, True)
    assert (advice.exact, advice.expected, advice.risk) == (True, 20, 0.5)
    assert advice.why == (
        "Leave with 10 EP: what is left to find is not worth the risk. “Go on” would cost 3.0 EP on average."
    )


def test_equally_good_actions_all_count_as_best():
    coach = Coach.solve(deck_of([(3, 2, "")], [(2, "panic")]))
    advice = coach.advise(after(coach, 1))
    assert [(option.action.kind, option.best) for option in advice.options] == [(Word.PANIC, True)] * 2
    assert advice.why == "Terrify Child 0: every choice here is as good as any other."
    assert advice.risk is None


def test_a_card_ends_the_round_only_if_no_choice_avoids_it():
    encounters = [(1, "panic"), (1, "exhaust or panic"), (1, "escape"), (1, "calm or panic, panic")]
    coach = Coach.solve(deck_of([(2, 2, "")], encounters))
    assert coach.advise(after(coach, 0, terrified=BOTH)).risk == pytest.approx(2 / 5)
    assert coach.advise(after(coach, 0, terrified=BOTH, exhausted=BOTH)).risk == pytest.approx(3 / 5)
    assert coach.advise(after(coach, 0)).risk == pytest.approx(1 / 5)


@pytest.mark.parametrize(("card", "risk", "best"), [(0, 0, REVEAL), (1, 1, LEAVE)])
def test_the_coach_knows_a_peeked_card(card, risk, best):
    coach = Coach.solve(deck_of([(4, 5, "")], [(1, "panic")], [("peek", ""), ("", "")]))
    state = after(coach, 0, 0, Action(Act.ABILITY, 0), card, terrified=BOTH)
    assert (coach.advise(state).risk, coach.best(state)) == (risk, best)
    assert f"the next card is {coach.rules.cards[card].name}" in coach.advise(state).why


def test_an_ability_is_explained_by_the_risk_that_it_removes():
    coach = Coach.solve(deck_of([(4, 5, "")], [(2, "panic")], [("", "calm"), ("", "")]))
    why = coach.advise(after(coach, 0, 0, terrified=BOTH)).why
    assert why.startswith(
        "Use Child 0’s ability: the next card’s chance of ending the round is then 0%, not 50%."
    )


def test_an_estimate_is_given_however_many_ways_an_effect_can_go():
    rooms = [(1, ep, "") for ep in range(30)]
    coach = Coach.solve(deck_of(rooms, [(1, "shuffle back, " * 5 + "escape")]), calm_between_rounds=True)
    advice = coach.advise(after(coach, *range(28)))
    assert (advice.exact, advice.risk) == (False, pytest.approx(1 / 3))


def test_there_is_no_advice_once_the_game_is_over():
    coach = Coach.solve(deck_of([(2, 1, "")]))
    over = coach.rules.start()._replace(scores=(1, 0, 1))
    assert (coach.advise(over).options, coach.advise(over).expected) == ((), 2)
    with pytest.raises(ValueError, match="no action"):
        coach.best(over)


def test_a_deck_with_a_card_done_by_hand_has_no_coach_and_says_why():
    with pytest.raises(NoCoach, match=r"by hand \(Room 0\)"):
        Coach.solve(deck_of([(2, 1, "by hand: sing")]))


def play_out(coach, seed, choose):
    game = Game(coach.rules.deck, seed=seed)
    while not game.is_over:
        assert len(game.history) < 20_000, "the round does not end"
        game.play(choose(game.state))
    return game


# Going round again is worth as much as getting on, and comes first in the rules' order.
LOOPS = [
    deck_of([(3, 1, "shuffle back")]),
    deck_of([(3, 1, "shuffle back or escape")]),
    deck_of([(2, 5, "shuffle back"), (1, 5, "")]),
    deck_of([(3, 1, "unexhaust, hurry")], [], [("shuffle back", ""), ("", "")]),
]


@pytest.mark.parametrize("deck", LOOPS)
def test_ties_are_broken_so_that_the_round_ends_with_the_solved_score(deck):
    coach = Coach.solve(deck)
    assert {play_out(coach, seed, coach.best).score for seed in range(5)} == {round(coach.expected_score, 3)}


@pytest.mark.parametrize("deck", LOOPS)
def test_estimated_play_ends_too(deck, monkeypatch):
    perfect = Coach.solve(deck).expected_score
    monkeypatch.setattr(space, "MOST_POSITIONS", 0)
    coach = Coach.solve(deck)
    assert play_out(coach, 1, coach.best).score >= perfect / 2


def plain_risk(rules, state):
    def must_end(state):
        if state.drawing:
            return all(must_end(rules.draw(state, card).after) for card, _ in rules.outcomes(state))
        return all(must_end(move.after) for move in rules.moves(state)) if state.steps else not state.started

    if REVEAL not in rules.actions(state):
        return None
    drawing = rules.play(state, REVEAL).after
    risks = [chance * must_end(rules.draw(drawing, card).after) for card, chance in rules.outcomes(drawing)]
    return pytest.approx(sum(risks))


@pytest.mark.parametrize("exact", [False, True])
@settings(max_examples=10)
@given(decks(most_steps=3), st.integers(0, 999))
def test_advice_is_whole_in_any_position(exact, deck, seed):
    with (
        limited(exact),
        patch.object(space, "MOST_BANDS", 3),
    ):  # How good an estimate is does not matter here.
        coach = Coach.solve(deck)
    exact, dice = coach.exact, random.Random(seed)

    def check_and_choose(state):
        advice = coach.advise(state)
        best = [option.action for option in advice.options if option.best]
        assert tuple(by_action(advice)) == coach.rules.actions(state)
        assert advice.exact == exact
        assert coach.best(state) in best or not exact
        assert any(advice.why.startswith(f"{label(coach.rules, state, action)}: ") for action in best)
        assert translate(advice.why, PSEUDO) != advice.why
        assert advice.risk == plain_risk(coach.rules, state)
        assert (advice.risk is not None) == (REVEAL in by_action(advice))
        return dice.choice([*best, dice.choice(advice.options).action])

    play_out(coach, seed, check_and_choose)
