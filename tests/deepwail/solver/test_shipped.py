"""The numbers that the built-in decks ship. After changing a deck, run scripts/ship_links.py."""

import random

import pytest

from manors.deepwail import Coach
from manors.deepwail.decks import SHIP, built_in_deck
from manors.deepwail.game import ROUNDS
from manors.deepwail.solver import Solver, cache, key_of
from scripts.ship_links import built_in_games

GAMES = [rules for rules in built_in_games() if rules.deck != built_in_deck(SHIP)]  # The exact ones.


def test_every_built_in_game_is_shipped_and_no_other():
    assert {path.stem for path in cache.SHIPPED.iterdir()} == set(map(key_of, built_in_games()))
    assert all(map(Solver().is_ready, built_in_games()))
    assert all(Solver().stored_curve(rules).exact for rules in GAMES)


@pytest.mark.parametrize("number", range(len(GAMES)))
def test_a_shipped_number_is_what_its_round_solves_to(number):
    """A link is the value before a round's first reveal, and solving the round gives the value after it."""
    rules, dice, solver = GAMES[number], random.Random(number), Solver()
    scores = tuple(dice.randrange(8) for _ in range(number % ROUNDS))
    terrified = tuple(
        bool(scores) and not rules.calm_between_rounds and dice.random() < 0.5 for _ in range(2)
    )
    opening = rules.start()._replace(scores=scores, terrified=terrified)
    usual = Coach(solver, rules)
    for coach in (usual, Coach(solver, rules, round(usual.value(opening) * dice.uniform(0.9, 1.2)))):
        (reveal,) = coach.options(opening)
        assert coach.value(opening) == pytest.approx(reveal.worth, rel=1e-5)


def test_built_in_decks_leave_nothing_on_disk(tmp_path):
    for rules in GAMES:
        Coach(Solver(tmp_path), rules, 30)
    assert not any(tmp_path.iterdir())
