from dataclasses import replace

import pytest

from manors.adapters.deepwail.records import Unranked, unranked_reason
from manors.deepwail import load_deck, rank
from manors.messages import translate
from tests.adapters.deepwail.offline_table import GAME, Table
from tests.deepwail.stacked import deck_of
from tests.support.pseudo_language import PSEUDO, pseudo


def test_a_finished_game_sets_a_record_with_its_rank(store):
    table = Table(store).choose().finish()
    (record,), total = table.records, sum(table.playthrough.state.scores)
    assert (record.score, record.detail["rank"]) == (total, rank(total))
    assert table.view()["result"]["total"] == total > 0


def test_records_are_kept_apart_by_deck_content_house_rule_and_number_of_players(store):
    def category(players=1, deck=None, **asked):
        table = Table(store, players, deck or deck_of(), **asked)
        return (table.choose("Ann", "Ben") if players == 2 else table).finish().records[0].category

    others = [category(deck=deck_of(copies=4)), category(calm_between_rounds=True), category(players=2)]
    assert len({category(), *others}) == 4
    assert category() == category(deck=replace(deck_of(), name="Renamed"))


@pytest.mark.parametrize(
    ("asked", "reason"), [({"seed": 0}, "seed"), ({"tutor": True}, "tutor"), ({"mode": "kitchen"}, "by hand")]
)
def test_no_record_comes_from_a_chosen_seed_tutor_mode_or_the_kitchen_table(store, asked, reason):
    (kept,) = Table(store, **asked).choose().finish().records
    assert (kept.category, kept.score) == ("unranked", None)
    assert reason in unranked_reason(kept.detail["unranked"])


def test_no_record_comes_from_advice_to_anyone_at_the_table(store):
    table = Table(store, 2).choose().send({"type": "advice"}, 1).send({"type": "advice"}, 0)
    assert [event["type"] for event in table.events].count("asked advice") == 1
    assert [(kept.seat, kept.score) for kept in table.finish().records] == [(0, None), (1, None)]


def test_a_daily_game_is_kept_under_its_day_and_sets_no_other_record(store):
    table = Table(store, mode="daily").choose().finish()
    assert [(kept.category, kept.score, kept.first_try_only) for kept in table.records] == [
        (f"daily:{table.settings['day']}", sum(table.playthrough.state.scores), True)
    ]


def test_a_daily_try_with_advice_has_no_score(store):
    table = Table(store, mode="daily").choose().send({"type": "advice"}).finish()
    (finished,) = table.records
    assert (finished.category, finished.score) == (f"daily:{table.settings['day']}", None)
    assert finished.detail["total"] == table.view()["result"]["total"]
    assert finished.detail["unranked"] == "advice"


def test_a_reason_that_the_first_release_stored_in_english_is_still_a_message():
    assert translate(unranked_reason("The seed was chosen."), PSEUDO) == pseudo("The seed was chosen.")
    assert all(translate(unranked_reason(cause), PSEUDO) != unranked_reason(cause) for cause in Unranked)


def test_the_lobby_is_told_that_a_game_will_set_no_record(store):
    told = [
        GAME.public_settings(Table(store, **asked).settings) for asked in ({}, {"seed": 1}, {"tutor": True})
    ]
    assert [each["unranked"] for each in told] == [None, "The seed was chosen.", "The tutor was on."]


def test_a_deck_with_ranks_of_its_own_ends_with_one_of_them(store):
    table = Table(store, deck="little", seed=3).choose("Juno", "Biscuit").finish(reveals=4)
    result, (record,) = table.view()["result"], table.records
    ranks = list(load_deck("little").ranks)
    assert [each["title"] for each in result["ranks"]] == record.detail["ranks"] == ranks
    assert result["rank"] == record.detail["rank"] == ranks[result["rank_index"]]
