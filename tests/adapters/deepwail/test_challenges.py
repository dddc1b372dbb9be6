"""Deepwail's challenges: the same cards for everyone, and no personal record."""

from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from manors.adapters.deepwail.coaching import analysis
from manors.adapters.deepwail.outline import outline
from manors.deepwail import Coach
from manors.tables.adapter import Refused
from manors.tables.challenges import Challenge, ChallengeKind, prepare_try
from tests.adapters.deepwail.offline_table import GAME, Table

RULES = GAME.challenges


def from_run(table):
    return RULES.from_run(
        SimpleNamespace(state=table.playthrough, settings=table.settings, secret=table.secret)
    )


def try_at(store, setup, secret=b"another", kind=ChallengeKind.RUN):
    challenge = Challenge("c", "deepwail", kind, None, None, setup)
    return Table(store, kept=prepare_try(store, GAME, challenge, "friend"), secret=secret)


def standing(table):
    return RULES.standing(table.playthrough, table.settings)


@pytest.mark.parametrize("asked", [{}, {"seed": 5}])
def test_a_friend_meets_the_runs_cards_in_each_round_whatever_they_did_before(store, asked):
    run = (
        Table(store, deck="little", calm_between_rounds=True, **asked)
        .choose("Felix", "Juno")
        .finish(reveals=4)
    )
    setup = from_run(run)
    assert RULES.describe(setup) == "Little Manor · Felix and Juno · calm between rounds"
    friend = try_at(store, setup)
    assert (friend.playthrough.chosen, friend.playthrough.deck) == (("Felix", "Juno"), run.playthrough.deck)
    assert setup["secret"] not in str([friend.view(), GAME.public_settings(friend.settings)])
    friend.finish(reveals=2)
    assert [friend.cards(each) for each in (1, 2, 3)] == [run.cards(each)[:2] for each in (1, 2, 3)]
    assert [each["cards"] for each in outline(run.playthrough)["rounds"]] == [
        run.cards(each) for each in (1, 2, 3)
    ]
    assert [(kept.score, kept.detail["unranked"]) for kept in friend.records] == [(None, "challenge")]


def test_a_try_stands_round_by_round_and_advice_unranks_it(store):
    table = try_at(
        store, RULES.from_settings({"deck": "little"}, "host", store, fresh=False), kind=ChallengeKind.PARTY
    )
    assert standing(table).rounds == ()
    table.choose("Felix", "Juno").press("Reveal a card")
    table.press(next(label for label in table.labels() if label.startswith("Leave")))
    assert (len(standing(table).rounds), standing(table).score, standing(table).unranked) == (1, None, None)
    table.send({"type": "advice"}).finish()
    assert standing(table).score == table.view()["result"]["total"]
    assert RULES.unranked[standing(table).unranked] == "With advice"
    assert standing(Table(store, mode="daily", tutor=True)).unranked == "advice"


def test_a_party_shares_its_shuffles_and_a_design_does_not(store):
    def first_rounds(fresh):
        setup = RULES.from_settings({}, "host", store, fresh)
        return {tuple(try_at(store, setup, secret).choose().finish(5).cards(1)) for secret in (b"a", b"b")}

    assert (len(first_rounds(fresh=False)), len(first_rounds(fresh=True))) == (1, 2)
    with pytest.raises(ValidationError, match="seed"):
        RULES.from_settings({"seed": 1}, "host", store, fresh=False)


@pytest.mark.parametrize("mode", ["kitchen", "tutorial"])
def test_a_game_without_real_shuffles_makes_no_challenge(store, mode):
    with pytest.raises(Refused, match="cannot become a challenge"):
        from_run(Table(store, mode=mode))


def test_the_coach_scores_what_a_player_who_follows_it_would(store, tmp_path):
    table = Table(store, deck="little").choose("Felix", "Juno")
    rules = table.playthrough.rules
    coach = Coach.solve(rules.deck, ["Felix", "Juno"])
    while not table.playthrough.is_over:
        state = table.playthrough.state
        table.send(table.view()["offers"][rules.actions(state).index(coach.best(state))]["move"])
    question = analysis.Question.of(tmp_path, rules)
    assert analysis.play(question, table.secret, 3000, lambda _: None) == table.view()["result"]["total"]
    assert analysis.play(question, table.secret, 5, lambda _: None) is None
