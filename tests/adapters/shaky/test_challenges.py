import json
from contextlib import closing

import pytest

from manors.shaky.built_in import built_in_manor
from manors.storage import open_store
from manors.tables.adapter import Refused
from manors.tables.challenges import make_from_run, make_from_settings
from manors.tables.history import read_history
from manors.tables.opening import open_table
from manors.tables.protocol import TableRequest
from tests.adapters.shaky.bench import GAMES, SHAKY, StoredBench
from tests.adapters.shaky.test_ladder import finish, level
from tests.adapters.shaky.test_trial import run, trial


def dare(bench, player="ada"):
    return make_from_run(bench.store, SHAKY, read_history(bench.store, GAMES, bench.id, player), player)


def take(store, challenge_id, player="bo"):
    request = TableRequest(game="shaky", challenge=challenge_id)
    return StoredBench(store, open_table(store, GAMES, player, request).id)


def test_a_friend_gets_the_same_cards_and_fills_the_board_card_by_card(store):
    ada = run(trial(store, manor="snug", game="2"), 2)
    challenge = dare(ada)
    bo = take(store, challenge.id)
    assert (bo.state.stages, bo.state.manor) == (ada.state.stages, ada.state.manor)
    bo.win(0, after=29).until("flip").win(0, after=89)
    row = store.challenges.row(bo.id)
    assert (row.rounds, row.score, row.ended) == ([1, 3], None, False)
    for _ in range(3):
        bo.until("flip").win(0, after=29)
    assert [store.challenges.row(table.id).score for table in (ada, bo)] == [10, 7]
    assert store.records.recent("bo", "shaky") == []
    assert bo.view()["trial"]["medal"] is None


def test_a_challenger_learns_of_each_card_and_its_ghost_only_at_the_flip(store):
    ada = run(trial(store, game="2"), 1)
    bo = take(store, dare(ada).id).until("countdown")
    shown = json.dumps([bo.view(0, host=True), SHAKY.public_settings(bo.context.settings)])
    assert not any(secret in shown for secret in ("wanted", '"room"', "poses", ada.id))
    offered = [
        bo.view()["trial"]["ghost"]["replays"],
        bo.win(0).until("countdown").view()["trial"]["ghost"]["replays"],
    ]
    assert offered == [[], [f"/api/shaky/tables/{bo.id}/ghost/1"]]


def test_a_try_at_a_level_races_the_fastest_attempt_and_neither_retries_nor_opens_levels(store):
    ada = finish(finish(finish(level(store), 2), 1), 3)
    challenge = dare(ada)
    finish(ada, 0.5)
    assert store.challenges.row(ada.id).score == 1
    bo = take(store, challenge.id)
    assert bo.context.settings["trial"]["ghost"] == {"table": ada.id, "rounds": [2], "splits": [1]}
    assert bo.refusal(0, "retry") == "illegal"
    view = finish(bo, 2).view(0)
    assert (view["level"]["next"], view["seats"][0]["actions"], bo.records) == (None, [], [])
    assert store.challenges.row(bo.id).score == 2


@pytest.mark.parametrize("mode", ["practice", "tutorial"])
def test_lessons_and_practice_make_no_challenge(store, mode):
    bench = trial(store, mode=mode)
    bench.move(0, "finish")
    with pytest.raises(Refused, match="time trial or level"):
        dare(bench)


def test_a_party_shares_its_cards_and_a_designers_testers_get_their_own(store):
    for design, are_same in ((None, True), ("mill", False)):
        challenge = make_from_settings(store, SHAKY, {"manor": "mill"}, "ada", design)
        bo, cy = (take(store, challenge.id, player).state for player in ("bo", "cy"))
        assert (bo.stages == cy.stages, bo.manor) == (are_same, built_in_manor("mill"))
    assert SHAKY.challenges.describe(challenge.setup) == "Treasure hunt · Time trial · The Old Mill"


def test_the_daily_set_is_a_challenge_on_whose_board_the_first_run_stays(store):
    first = trial(store, daily=True)
    assert trial(store, daily=True).id == first.id
    challenge_id = run(first, 2).context.settings["challenge"]["id"]
    run(trial(store, daily=True), 1)
    assert store.challenges.row_of(challenge_id, "ada").score == 10
    assert trial(store, daily=True).view()["trial"]["best"] == 5
    by_link = take(store, challenge_id)
    assert (by_link.state.stages, by_link.view()["trial"]["sets_record"]) == (first.state.stages, True)


def test_a_run_gives_one_challenge_and_a_new_link_once_that_is_deleted(store):
    ada = run(trial(store), 1)
    first = dare(ada)
    assert dare(ada).id == first.id
    assert [each.id for each in store.challenges.hosted_by("ada")] == [first.id]
    store.challenges.delete(first.id)
    assert dare(ada).id != first.id


def test_a_trial_that_names_a_level_is_still_a_trial(store):
    setup = dare(run(trial(store, level="nowhere"), 1)).setup
    assert "Time trial" in SHAKY.challenges.describe(setup)
    assert SHAKY.challenges.round_count(setup) == 5


def test_a_daily_challenge_from_another_server_keeps_its_own_cards(store, tmp_path):
    with closing(open_store(tmp_path / "elsewhere")) as elsewhere:
        there = trial(elsewhere, daily=True)
        daily = elsewhere.challenges.get(there.context.settings["challenge"]["id"])
    store.challenges.create(daily)
    assert take(store, daily.id).state.stages == there.state.stages != trial(store, daily=True).state.stages
