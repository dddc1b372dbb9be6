from dataclasses import replace

import pytest

from manors.adapters.deepwail.records import unranked_reason
from manors.deepwail import rank
from tests.adapters.deepwail.sitter import Table
from tests.deepwail.stacked import deck_of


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


def test_a_daily_try_is_spent_by_its_first_reveal_and_sets_no_other_record(store):
    table = Table(store, mode="daily").choose()
    assert table.records == []
    table.press("Reveal a card")
    assert [kept.score for kept in table.records] == [None]
    table.finish()
    assert [kept.score for kept in table.records] == [None, sum(table.playthrough.state.scores)]
    assert {(kept.category, kept.first_try_only) for kept in table.records} == {
        (f"daily:{table.settings['day']}", True)
    }


def test_a_daily_try_with_advice_has_no_score(store):
    table = Table(store, mode="daily").choose().send({"type": "advice"}).finish()
    assert [kept.score for kept in table.records] == [None, None]
