import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from manors.deepwail import Coach, Rules
from manors.deepwail.solver import cache, sweep
from manors.deepwail.solver.layout import Layout
from manors.deepwail.solver.problem import LANES, Problem
from manors.deepwail.solver.space import ExactSpace
from tests.deepwail.known import KNOWN, deck_of
from tests.deepwail.reference import Reference
from tests.deepwail.strategies import decks, sample_deck

SMALL_DECKS = decks(most_locations=2, most_encounters=2, most_copies=2, most_steps=3)
ROOMS = [(2, 3, "panic"), (2, 1, "")]


@pytest.mark.parametrize("known", KNOWN[:6], ids=str)
def test_known_values(known):
    coach = Coach.solve(known.cards, known.pair, known.calm)
    assert coach.exact
    assert coach.expected_score == pytest.approx(known.perfect, abs=0.001)


def test_the_reference_has_the_known_value():
    known = next(known for known in KNOWN if known.deck == "loop")
    rules = Rules(known.cards, known.pair, known.calm)
    assert Reference(rules).value(rules.start()) == pytest.approx(known.perfect, abs=0.0001)


def assert_equals_the_reference(deck, calm):
    coach = Coach.solve(deck, None, calm)
    reference = Reference(coach.rules)
    assert coach.exact
    for number, state in enumerate(reference.states):
        state = state._replace(scores=(5, 2)[: number % 3])
        value = coach.value(state)
        assert abs(value - reference.value(state)) < 0.001, state
        if not (state.drawing or state.steps) and state.peeked is None:
            assert abs(value - max(option.worth for option in coach.options(state))) < 0.0001, state


@settings(max_examples=30)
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
def test_every_position_equals_the_reference_and_the_best_of_its_actions(deck, calm):
    assert_equals_the_reference(deck, calm)


@pytest.mark.parametrize("large_layer", [0, 10**9], ids=["threads share a layer", "a layer for each thread"])
@pytest.mark.parametrize("known", [KNOWN[0], KNOWN[2]], ids=str)
def test_any_number_of_cores_gives_the_known_value(known, large_layer, monkeypatch):
    monkeypatch.setattr(sweep, "cores", lambda: 3)
    monkeypatch.setattr(sweep, "JOB_CELLS", 1)
    monkeypatch.setattr(sweep, "LARGE_LAYER_CELLS", large_layer)
    assert Coach.solve(known.cards).expected_score == pytest.approx(known.perfect, abs=0.001)


@given(decks())
def test_positions_are_counted_without_listing_them(deck):
    problem = Problem.of(Rules(deck))
    layout = Layout(ExactSpace(problem))
    assert problem.positions == layout.cells * len(layout.layer_rank) * LANES


def test_the_largest_deck_is_counted_past_64_bits_and_estimated():
    deck = deck_of([(5, ep, "panic") for ep in range(50)], [(5, "panic" + ", calm" * n) for n in range(6)])
    assert Problem.of(Rules(deck)).positions > 2**64
    coach = Coach.solve(deck, calm_between_rounds=True)
    assert not coach.exact
    assert not coach.advise(coach.rules.start()).exact
    assert 100 < coach.expected_score < 3 * 5 * sum(range(50))


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (cache, "MOST_POSITIONS"),
        (cache, "MOST_WORKING_BYTES"),
        (sweep, "MOST_PASSES"),
        (sweep, "MOST_CELL_PASSES"),
    ],
)
def test_past_a_limit_the_coach_estimates(module, limit, monkeypatch, tmp_path):
    monkeypatch.setattr(module, limit, 2)
    coach = Coach.solve(sample_deck("small"), cache=tmp_path)
    assert not coach.exact
    assert coach.expected_score == pytest.approx(KNOWN[0].perfect, rel=0.1)
    assert [path.suffix for path in tmp_path.iterdir()] == [".solution"]
    assert not Coach.cached(sample_deck("small"), None, False, tmp_path).exact


def test_progress_rises_to_the_end():
    heard = []
    Coach.solve(sample_deck("small"), progress=heard.append)
    assert heard == sorted(heard)
    assert 0 < heard[0] < 0.2
    assert 0.95 < heard[-1] <= 1
