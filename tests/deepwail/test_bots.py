from functools import cache
from types import SimpleNamespace

import pytest

from manors.deepwail import RANKS, Coach, Rules
from manors.deepwail.bots import After, Best, Scores, play_games
from manors.deepwail.solver import space
from manors.deepwail.state import Draw
from tests.deepwail.known import KNOWN, KNOWN_CHANCES


def expectation(rules, bot):
    """What a bot scores on average, over every way that the cards can fall."""

    @cache
    def ahead(state, reveals):
        if state.drawing:
            moves = [(chance, rules.draw(state, card)) for card, chance in rules.outcomes(state)]
            reveals = min(bot.reveals, reveals + (state.drawing is Draw.REVEAL))
        else:
            moves = [
                (1, rules.play(state, bot(SimpleNamespace(actions=rules.actions(state), reveals=reveals))))
            ]
        return sum(chance * then(move.after, reveals) for chance, move in moves)

    def then(state, reveals):
        if state.started or state.drawing:
            return ahead(state, reveals)
        later = 0 if rules.is_over(state) else ahead(state._replace(scores=(0,) * len(state.scores)), 0)
        return sum(state.scores) + later

    return ahead(rules.start(), 0)


def scores_of(known, bot, games):
    return Scores(game.score for game in play_games(known.cards, known.pair, known.calm, bot, games, seed=1))


def sampling_error(scores):
    return 3 * scores.stdev / scores.total() ** 0.5


@pytest.mark.parametrize("known", [known for known in KNOWN if known.deck], ids=str)
def test_after_n_has_exactly_the_known_expectation(known):
    rules = Rules(known.cards, known.pair, known.calm)
    assert expectation(rules, After(known.after)) == pytest.approx(known.bot, abs=0.001)


@pytest.mark.parametrize("known", KNOWN[4:6], ids=str)
def test_after_n_scores_the_known_value_with_the_built_in_deck(known):
    scores = scores_of(known, After(known.after), 1000)
    assert scores.mean == pytest.approx(known.bot, abs=sampling_error(scores))


@pytest.mark.parametrize("known", [KNOWN[0], KNOWN[3]], ids=str)
def test_best_scores_the_solved_value(known):
    scores = scores_of(known, Best(Coach.solve(known.cards, known.pair, known.calm)), 300)
    assert scores.mean == pytest.approx(known.perfect, abs=sampling_error(scores))


@pytest.mark.parametrize("known", [KNOWN_CHANCES[0], KNOWN_CHANCES[2], KNOWN_CHANCES[3]], ids=str)
def test_best_reaches_its_target_as_often_as_solved(known):
    coach, games = Coach.solve(known.cards, known.pair, known.calm, target=known.target), 400
    error = 3 * (known.chance * (1 - known.chance) / games) ** 0.5
    assert scores_of(known, Best(coach), games).reaching(known.target) == pytest.approx(
        known.chance, abs=error
    )


def test_games_for_a_target_come_to_each_round_and_total_only_once():
    known, asked = KNOWN_CHANCES[0], []

    class Watched(Best):
        def __call__(self, game):
            asked.append((len(game.state.scores), game.score))
            return super().__call__(game)

    assert scores_of(known, Watched(Coach.solve(known.cards, target=known.target)), 30).total() == 30
    assert asked == sorted(asked)


def test_estimated_play_loses_little(monkeypatch):
    known = KNOWN[0]
    exact = Coach.solve(known.cards)
    monkeypatch.setattr(space, "MOST_POSITIONS", 0)
    games = list(play_games(known.cards, None, False, Best(Coach.solve(known.cards)), 25, seed=1))
    moves = [move for game in games for move in game.history if move.action]
    lost = sum(exact.value(move.before) - exact.value(move.after) for move in moves) / len(games)
    assert 0 < lost < 0.1 * known.perfect


def test_scores_are_summed_up():
    scores = Scores([0, 15, 16, 16, 86])
    assert (scores.mean, scores.stdev) == pytest.approx((26.6, 33.893), abs=0.001)
    assert list(scores.by_rank(RANKS).values()) == [1, 1, 2, 0, 0, 0, 1]
    assert scores.by_rank({"Low": 16, "High": 17}) == {None: 2, "Low": 2, "High": 1}
    assert scores.reaching(16) == 3 / 5
    assert Scores([7]).stdev == 0
