"""Past each bound on work or memory, the solver gives way to an estimate."""

import pytest

from manors.deepwail import REVEAL, Coach, Game, Rules, load_deck, review_game
from manors.deepwail.bots import After
from manors.deepwail.solver import Solver, kernel, search, solution, space, sweep
from manors.deepwail.solver.model import Detail, Encoding
from tests.deepwail.known import FIXTURES, KNOWN, KNOWN_CHANCES, deck_of
from tests.deepwail.strategies import sample_deck
from tests.deepwail.test_coach import after

SMALL = sample_deck("small")


@pytest.fixture
def moves(monkeypatch):
    """Grows by one for each move that the rules work out."""
    made, settle = [], Rules._settle

    def counting(*arguments):
        made.append(None)
        return settle(*arguments)

    monkeypatch.setattr(Rules, "_settle", counting)
    return made


@pytest.mark.parametrize(
    ("module", "limit", "detail"),
    [
        (space, "MOST_POSITIONS", Detail.ROUGH),
        (space, "MOST_ENTRIES", Detail.ROUGH),
        (sweep, "MOST_PASSES", Detail.ROUGH),
        (sweep, "MOST_WORK", Detail.COARSE),
        (solution, "MOST_BYTES", Detail.COARSE),
        (kernel, "MOST_INSTRUCTIONS", Detail.COARSE),
    ],
)
def test_past_a_limit_the_coach_estimates(module, limit, detail, monkeypatch, tmp_path):
    monkeypatch.setattr(module, limit, 2)
    coach = Coach.solve(SMALL, cache=tmp_path)
    assert not coach.exact
    assert coach.expected_score == pytest.approx(KNOWN[0].perfect, rel=0.1 * (1 + (detail is Detail.COARSE)))
    assert not coach.advise(after(coach, 0)).exact
    assert Solver(tmp_path).solution(Encoding(coach.rules).model).links.averages.detail is detail


@pytest.mark.parametrize(("work", "error"), [(200_000_000, 0.01), (1, 0.1)])
def test_past_the_work_for_all_needs_the_chances_are_estimated_from_fewer(work, error, monkeypatch):
    monkeypatch.setattr(solution, "MOST_CHANCE_WORK", work)
    solver, known = Solver(), KNOWN_CHANCES[0]
    coach = Coach(solver, Rules(SMALL), known.target + 4)
    curve = solver.curve(coach.rules)
    assert (coach.exact, curve.exact, Coach(solver, coach.rules).exact) == (False, False, True)
    assert len(curve.chances) < max(curve.chances)
    assert curve.chance(known.target) == pytest.approx(known.chance, abs=error)
    game = Game(SMALL, seed=1)
    game.finish(After(4))
    account = review_game(coach, game.history)
    assert (account.exact, account.outcome) == (False, account.expectation + account.luck - account.mistakes)


def test_the_largest_deck_is_counted_past_64_bits_and_estimated():
    deck = deck_of([(5, ep, "panic") for ep in range(50)], [(5, "panic" + ", calm" * n) for n in range(6)])
    assert Encoding(Rules(deck)).model.positions > 2**64
    coach = Coach.solve(deck, calm_between_rounds=True)
    assert not coach.exact
    assert not coach.advise(coach.rules.start()).exact
    assert 100 < coach.expected_score < 3 * 5 * sum(range(50))


def test_the_heaviest_deck_has_an_average_and_advice_within_the_bounds(moves):
    solver, deck = Solver(), load_deck(FIXTURES / "decks" / "heavy.csv")
    coach, game = Coach(solver, Rules(deck, None, True)), Game(deck, calm_between_rounds=True, seed=1)
    model = Encoding(coach.rules).model
    assert solver.solution(model).links.averages.work < sweep.MOST_WORK
    assert model.ceiling < coach.expected_score <= 3.01 * model.ceiling
    for _ in range(60):
        moves.clear()
        assert coach.advise(game.state).options
        assert len(moves) < 3000
        game.play(coach.best(game.state))
    assert game.reveals > 3
    assert solver.memory.nbytes < solution.MOST_BYTES


def test_a_search_that_is_too_long_stops_short_and_says_so(moves, monkeypatch):
    coach = Coach.solve(load_deck(FIXTURES / "decks" / "slow-advice.csv"), calm_between_rounds=True)
    state = after(coach, *range(7))
    whole = coach.advise(state)
    assert whole.exact
    assert len(moves) > 1000
    monkeypatch.setitem(search.MOST_MOVES, Detail.EXACT, 300)
    moves.clear()
    short = coach.advise(state)
    assert len(moves) < 1000
    assert not short.exact
    assert short.expected == pytest.approx(whole.expected, rel=0.05)
    assert [each.worth for each in short.options if each.action == REVEAL] == [whole.options[0].worth]


def test_rounds_are_solved_when_asked_about_and_kept_within_the_memory():
    roomy = Solver()
    coach = Coach(roomy, Rules(SMALL), 31)
    states = [after(coach, 0, scores=(total,)) for total in range(20)]
    before = roomy.memory.nbytes
    values = [coach.value(state) for state in states]
    one_round = (roomy.memory.nbytes - before) / len(states)
    tight = Solver(memory=before + 3 * one_round)
    coach = Coach(tight, Rules(SMALL), 31)
    assert [coach.value(state) for state in states] == values
    assert 0 < tight.memory.nbytes <= before + 3 * one_round
    heard = []
    coach.advise(states[-1], heard.append)
    assert not heard
    coach.advise(states[0], heard.append)
    assert heard
