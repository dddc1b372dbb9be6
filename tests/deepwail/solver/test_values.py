import math
from dataclasses import replace
from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from manors.deepwail import Coach, Rules
from manors.deepwail.solver import Solver, cache, search, solution, sweep
from manors.deepwail.solver.layout import Layout
from manors.deepwail.solver.model import Encoding
from manors.deepwail.solver.space import ExactSpace
from tests.deepwail.known import KNOWN, KNOWN_CHANCES, deck_of, limited
from tests.deepwail.reference import Reference, is_quick_to_solve
from tests.deepwail.strategies import REMEMBERED, decks, sample_deck

SMALL_DECKS = decks(
    most_locations=2, most_encounters=2, most_copies=2, most_steps=3, without=REMEMBERED
).filter(is_quick_to_solve)
TINY_DECKS = decks(most_locations=2, most_encounters=2, most_copies=2)
MOST_COMPARED = 5000
ROOMS = [(2, 3, "panic"), (2, 1, "")]


def after_rounds(state, scores, deck):
    """No round can have scored more than the deck holds."""
    return state._replace(scores=tuple(min(score, deck.ceiling) for score in scores))


@pytest.mark.parametrize("known", KNOWN[:6] + KNOWN[11:], ids=str)
def test_known_values(known, monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "SHIPPED", tmp_path)
    coach = Coach.solve(known.cards, known.pair, known.calm)
    assert coach.exact
    assert coach.expected_score == pytest.approx(known.perfect, abs=0.001)


@pytest.mark.parametrize("known", KNOWN_CHANCES, ids=str)
def test_known_chances(known):
    coach = Coach.solve(known.cards, known.pair, known.calm, target=known.target)
    assert coach.exact
    assert coach.chance == pytest.approx(known.chance, abs=0.00001)


def test_the_reference_has_the_known_value():
    known = next(known for known in KNOWN if known.deck == "loop")
    rules = Rules(known.cards, known.pair, known.calm)
    assert Reference(rules).value(rules.start()) == pytest.approx(known.perfect, abs=0.0001)


# A deck full of peeks can pass the bound on one search, and its advice is then only an estimate.
@patch.dict(search.MOST_MOVES, dict.fromkeys(search.MOST_MOVES, math.inf))
def assert_equals_the_reference(deck, calm):
    """In every position or, where a random deck has very many, in an even sample of them."""
    coach = Coach.solve(deck, None, calm)
    reference = Reference(coach.rules)
    assert coach.exact
    for number, state in enumerate(reference.states[:: 1 + len(reference.states) // MOST_COMPARED]):
        state = state._replace(scores=(5, 2)[: number % 3])
        value = coach.value(state)
        assert abs(value - reference.value(state)) < 0.001, state
        if not (state.drawing or state.steps) and state.peeked is None:
            assert abs(value - max(option.worth for option in coach.options(state))) < 0.0001, state


@settings(max_examples=20)
@given(SMALL_DECKS, st.booleans())
# Both peek and shuffle, so that each one's peek can follow the other's.
@example(deck_of(ROOMS, [(1, "panic")], [("peek, shuffle or nothing", "peek, shuffle")] * 2), False)
# The deck is refilled in a hurry, and between two peeks.
@example(deck_of(ROOMS, [], [("hurry", "peek, shuffle back, peek"), ("shuffle back", "escape")]), False)
# An encounter goes on after shuffling back.
@example(deck_of(ROOMS, [(1, "shuffle back, hurry"), (1, "shuffle back, shuffle back, panic")]), True)
# An ability peeks after shuffling back, which must not look like a chance to use it again.
@example(deck_of(ROOMS, [], [("hurry, shuffle back, peek", ""), ("shuffle", "")]), False)
# A cycle that runs through an ability.
@example(deck_of([(2, 2, "calm, unexhaust"), (1, 4, "")], [(1, "panic")], [("shuffle back", "")] * 2), False)
# Cards that peek and shuffle, down to an empty deck, and a shield that outlasts a turn.
@example(
    deck_of(
        [(2, 3, "peek, shuffle or panic")], [(2, "shuffle or panic, peek, hurry")], [("shield", "peek")] * 2
    ),
    False,
)
@example(
    deck_of(ROOMS, [(1, "peek, shuffle back, if calm: peek"), (1, "if terrified: shield or panic, panic")]),
    False,
)
def test_every_position_equals_the_reference_and_the_best_of_its_actions(deck, calm):
    assert_equals_the_reference(deck, calm)


@settings(max_examples=25)
@given(SMALL_DECKS, st.booleans(), st.floats(0.1, 1))
@example(
    deck_of([(2, 2, "calm, unexhaust"), (1, 4, "")], [(1, "panic")], [("shuffle back", "")] * 2), False, 0.7
)
@example(
    deck_of([(3, 2, "shuffle back or panic"), (1, 3, "")], [(2, "panic")], [("peek", "escape")] * 2),
    True,
    0.6,
)
def test_every_chance_equals_the_reference(deck, calm, share):
    rules = Rules(deck, None, calm)
    target = 1 + int(share * 3 * Encoding(rules).model.ceiling)
    coach, reference = Coach(Solver(), rules, target), Reference(rules, target)
    assert coach.exact
    for number, state in enumerate(reference.states):
        state = after_rounds(state, (number % 7 * target // 12, number % 5 * target // 8)[: number % 3], deck)
        if state.scores or state.started or not any(state.terrified):  # No game begins in terror.
            assert abs(coach.value(state) - reference.value(state)) < 0.00002, state


@settings(max_examples=20)
@given(TINY_DECKS, st.booleans(), st.none() | st.integers(1, 20))
def test_a_deck_with_any_words_equals_the_reference_in_either_order(deck, calm, target):
    rules = Rules(deck, ["Child 1", "Child 0"], calm)
    assume(Encoding(rules).model.remembers_more)
    with limited(exact=True):
        coach = Coach(Solver(), rules, target)
    assume(coach.exact and coach.expected_score > 0)
    reference = Reference(rules, target)
    for number, state in enumerate(reference.states):
        state = after_rounds(state, (3, 1)[: 1 + number % 2], deck)
        assert abs(coach.value(state) - reference.value(state)) < 0.00002, state


@pytest.mark.parametrize("cores", [1, 3])
def test_any_number_of_cores_gives_the_known_chance(cores, monkeypatch):
    monkeypatch.setattr(solution, "cores", lambda: cores)
    monkeypatch.setattr(solution, "WORTH_A_THREAD", 0)
    known = KNOWN_CHANCES[0]
    assert Coach.solve(known.cards, target=known.target).chance == pytest.approx(known.chance, abs=0.00001)


@pytest.mark.parametrize("known", [KNOWN[0], KNOWN[2]], ids=str)
@pytest.mark.parametrize("cells", [1, 200])
def test_any_batches_of_layers_give_the_known_value(known, cells, monkeypatch):
    monkeypatch.setattr(sweep, "BATCH_CELLS", cells)
    assert Coach.solve(known.cards).expected_score == pytest.approx(known.perfect, abs=0.001)


def test_a_curve_has_each_total_until_its_chance_is_below_a_thousandth():
    solver, rules = Solver(), Rules(sample_deck("small"))
    assert solver.stored_curve(rules) is None
    curve = solver.curve(rules)
    totals, chances = list(curve.chances), list(curve.chances.values())
    assert curve.exact
    assert totals == list(range(1, len(totals) + 1))
    assert all(higher <= lower + 1e-6 for lower, higher in pairwise(chances))
    assert chances[-1] < 0.001 <= chances[-2]
    assert [curve.chance(total) for total in (0, 31, 46, 999)] == pytest.approx(
        [1, 0.693571, 0.063569, 0], abs=1e-5
    )
    assert solver.stored_curve(rules) == curve
    assert all(solver.is_ready(rules, target) for target in (0, 1, totals[-1] + 1, 999))


@pytest.mark.parametrize(("ep", "chances"), [(0, [0]), (1, [1, 1, 1, 0])])
def test_a_curve_ends_where_the_ep_do(ep, chances):
    curve = Solver().curve(Rules(deck_of([(1, ep, "")], [], [("escape", ""), ("", "")])))
    assert (curve.exact, list(curve.chances.values())) == (True, chances)


@given(decks(without=REMEMBERED))
def test_positions_are_counted_without_listing_them(deck):
    model = Encoding(Rules(deck)).model
    layout = Layout(ExactSpace(model))
    assert model.positions == layout.cells * len(layout.layers.in_deck) * model.lanes


@pytest.mark.parametrize("target", [None, 31])
def test_progress_rises_to_the_end(target):
    heard = []
    Coach.solve(sample_deck("small"), progress=heard.append, target=target)
    assert heard == sorted(heard)
    assert 0 <= heard[0] < 0.2
    assert any(0.2 < done < 0.8 for done in heard)
    assert 0.95 < heard[-1] <= 1


def test_an_encounters_ep_counts_when_its_own_effect_escapes():
    deck = deck_of([(1, 0, "")], [(1, "escape")], [("", "")] * 2)
    deck = replace(deck, encounters=(replace(deck.encounters[0], ep=3),))
    assert Coach.solve(deck).expected_score == pytest.approx(3 * (3 + deck.entrance.ep))
