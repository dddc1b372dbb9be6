from collections import Counter
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from manors.deepwail import Coach, Rules, balance
from manors.deepwail.bots import Scores
from manors.deepwail.cards import Rank
from manors.deepwail.solver import Solver
from manors.messages import translate
from tests.deepwail.known import deck_of
from tests.deepwail.strategies import sample_deck
from tests.support.pseudo_language import PSEUDO


def report_on(deck, games=30):
    reports = [balance.study(Coach.solve(deck, pair), lambda _: None, games) for pair in balance.pairs(deck)]
    curves = [Solver().curve(Rules(deck, pair)) for pair in balance.pairs(deck)]
    return reports, balance.warnings(deck, reports, curves)


def test_a_balanced_deck_has_no_warning():
    (report, *_), warnings = report_on(deck_of([(3, 10, "")], [], [("escape", ""), ("escape", ""), ("", "")]))
    assert (report.expected, report.scores, report.lost_rounds) == (90, {90: 30}, 0)
    assert sum(report.uses.values()) == 3 * 30
    assert warnings == []


def test_it_warns_of_a_pair_far_ahead():
    characters = [("escape", ""), ("", ""), ("", ""), ("", "")]
    _, warnings = report_on(deck_of([(2, 15, "")], [], characters))
    leaders = ", ".join(f"Child 0 and Child {n} (90.0 EP)" for n in (1, 2, 3))
    assert warnings == [f"Far ahead of the rest: {leaders}. A middling pair among the rest scores 45.0 EP."]


def test_pairs_far_ahead_are_not_counted_among_the_rest():
    _, [warning] = report_on(deck_of([(2, 15, "")], [], [("escape", ""), ("", ""), ("", "")]))
    assert warning.endswith("among the rest scores 45.0 EP.")


def test_it_warns_of_an_ability_that_is_never_worth_using():
    _, warnings = report_on(deck_of([(3, 10, "")], [], [("escape", ""), ("peek", "")]))
    assert warnings == ["Child 1’s CALM ability was never worth using, in 30 games with any partner."]


def test_it_warns_of_a_rank_out_of_reach():
    _, warnings = report_on(deck_of([(3, 8, "")]))
    assert warnings == [
        "Wonderful Wanderer is out of reach: it takes 61 EP, and the best of 30 games had 48.",
        "Manor Master is out of reach: it takes 86 EP, and every location in every round makes only 72.",
    ]


def test_lost_rounds_are_counted():
    (report,), _ = report_on(deck_of([(1, 1, "")], [(1, "panic, panic, panic")]), games=200)
    assert report.lost_rounds / (3 * 200) == pytest.approx(0.5, abs=0.07)


def test_a_slow_pair_gets_fewer_games(monkeypatch):
    monkeypatch.setattr(balance, "time", SimpleNamespace(thread_time=count(step=0.1).__next__))
    (report,), _ = report_on(deck_of([(3, 8, "")]), games=10_000)
    assert 0 < report.games < 100


def test_a_pair_that_ends_no_game_in_time_is_warned_of_only_by_what_is_known(monkeypatch):
    monkeypatch.setattr(balance, "CPU_SECONDS", -1)
    (report,), warnings = report_on(deck_of([(3, 8, "")], [], [("peek", ""), ("", "")]))
    assert (report.games, report.expected) == (0, 48)
    assert [warning.split(":")[0] for warning in warnings] == ["Manor Master is out of reach"]


def test_a_rank_that_play_for_it_can_reach_is_not_out_of_reach():
    deck = replace(sample_deck("small"), own_ranks=(Rank("Bold", 48),))
    (report,), warnings = report_on(deck)
    assert max(report.scores) < 48
    assert not any("Bold" in warning for warning in warnings)
    assert not any("Bold" in warning for warning in balance.warnings(deck, [report], []))


@pytest.mark.parametrize(
    ("ranks", "scores", "suggested"),
    [(6, range(1, 97), [1, 18, 35, 53, 70, 87]), (1, range(100), [89]), (3, [0], [1, 2, 3]), (3, [], [])],
)
def test_suggested_ranks_rise_evenly_to_what_a_tenth_of_the_games_reach(ranks, scores, suggested):
    deck = replace(sample_deck("small"), own_ranks=tuple(Rank(str(n), n + 1) for n in range(ranks)))
    report = balance.PairReport(("Ann", "Ben"), True, 0, Scores(scores), 0, Counter())
    assert balance.suggested_ranks(deck, [report]) == suggested


def test_a_deck_with_words_that_only_small_decks_solve_exactly_has_a_report():
    deck = deck_of([(3, 4, "gain 2 or bank")], [(2, "panic")], [("peek 2", "shield"), ("discard", "")])
    (report,), _ = report_on(deck, games=200)
    assert report.exact
    assert report.scores.mean == pytest.approx(report.expected, abs=3 * report.scores.stdev / 200**0.5)


def test_warnings_are_translated():
    _, warnings = report_on(deck_of([(2, 9, "")], [], [("escape", ""), ("peek", ""), ("", "")]))
    assert len(warnings) == 4
    assert all(translate(warning, PSEUDO) != warning for warning in warnings)
