import random
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import manors.deepwail
from manors.deepwail import LEAVE, REVEAL, Act, Action, Game, IllegalMove, Rules, load_deck
from manors.deepwail.bots import After
from tests.deepwail.stacked import deck_of
from tests.deepwail.strategies import decks, sample_deck


@given(decks(most_steps=3), st.booleans(), st.integers(0, 2**32))
def test_no_card_appears_or_vanishes_and_the_game_never_sticks(deck, calm, seed):
    game, hand = Game(deck, calm_between_rounds=calm, seed=seed), random.Random(seed)
    score = game.finish(lambda game: hand.choice(game.actions))
    copies = game.rules.start().deck
    for state in (move.after for move in game.history):
        discards = map(state.discards.count, range(len(copies)))
        assert tuple(map(sum, zip(state.deck, state.piles, discards, strict=True))) == copies
        assert min(state.deck + state.piles) >= 0
        assert state.current is None or state.piles[state.current]
        assert all(state.deck[card] >= state.known.count(card) for card in state.known)
        if state.drawing:
            assert sum(chance for _, chance in game.rules.outcomes(state)) == pytest.approx(1)
        elif state.steps:
            assert len(game.rules.actions(state)) > 1
    assert score == sum(event.target for move in game.history for event in move.events if event.final)


@pytest.mark.parametrize(
    ("name", "reveals", "calm", "known"),
    [
        ("small", 5, False, 12.957),
        ("small", 5, True, 19.890),
        ("loop", 5, False, 7.125),
        ("loop", 5, True, 18.714),
    ],
)
def test_the_simple_bot_has_exactly_its_known_value(name, reveals, calm, known):
    assert expected_total(Rules(sample_deck(name), None, calm), reveals) == pytest.approx(known, abs=0.001)


def expected_total(rules, reveals):
    """What `after:N` scores, summed over every way that the cards can fall."""

    @cache
    def still_to_score(state, revealed):
        if rules.is_over(state):
            return 0
        if state.drawing:
            draws = rules.outcomes(state)
            return sum(chance * worth(rules.draw(state, card), revealed + 1) for card, chance in draws)
        moves = rules.moves(state)
        leaving = [move for move in moves if move.action == LEAVE and revealed >= reveals]
        return worth((leaving or moves)[0], revealed)

    def worth(move, revealed):
        after = move.after._replace(scores=(0,) * len(move.after.scores))
        return sum(move.after.scores) + still_to_score(after, min(revealed, reveals) if after.started else 0)

    return still_to_score(rules.start(), 0)


def test_a_game_draws_each_card_as_often_as_it_is_in_the_deck():
    deck, shuffler, drawn = sample_deck("small"), random.Random(1), Counter()
    for _ in range(2400):
        game = Game(deck, seed=shuffler)
        game.play(REVEAL)
        drawn[game.history[1].card] += 1
    assert [drawn[card] for card in range(5)] == pytest.approx([600, 400, 600, 600, 200], abs=60)


def test_a_seed_repeats_a_game():
    first, second, other = (Game(load_deck(), seed=seed) for seed in (1, 1, 2))
    for game in (first, second, other):
        game.finish(After(6))
    assert first.history == second.history != other.history


def test_an_illegal_action_changes_nothing():
    game = Game(load_deck())
    with pytest.raises(IllegalMove):
        game.play(LEAVE)
    assert (game.history, game.actions) == ([], (REVEAL,))


def test_reveals_alternate_across_rounds_and_abilities_belong_to_their_owner():
    game, actives = Game(deck_of(entrance="no panic", ben=("nothing", "nothing")), seed=0), []
    for _ in range(3):
        game.play(REVEAL)
        actives.append(game.player(LEAVE))
        assert (game.reveals, game.player(Action(Act.ABILITY, 1))) == (1, 1)
        game.play(LEAVE)
    assert actives == [0, 1, 0]


def test_every_public_name_exists():
    assert all(getattr(manors.deepwail, name) for name in manors.deepwail.__all__)
    with pytest.raises(AttributeError):
        manors.deepwail.Solver  # noqa: B018


def test_importing_the_rules_loads_no_web_database_or_solver_code():
    script = "import sys, manors.deepwail; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"llvmlite", "numpy", "fastapi", "starlette", "sqlalchemy"} & set(loaded.split())
