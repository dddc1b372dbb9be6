"""Boards stay sound through races, deletion, linking, pruning, exports and damage."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from manors.storage import Conflict, open_store
from manors.storage.archive import export_all, import_all
from manors.storage.dailies import days_played
from manors.storage.pruning import free_pictures, plan_pruning, prune
from manors.storage.schema import challenges, events, tables, uploads
from manors.tables import opening
from manors.tables.challenges import daily_challenge, make_from_run, make_from_settings
from manors.tables.history import read_history
from manors.tables.opening import open_table
from manors.tables.protocol import TableRequest
from manors.tables.spoilers import would_spoil
from tests.storage.samples import AWKWARD, new_table, record
from tests.storage.test_archive import contents
from tests.support.nim import GAMES, Nim, take

NIM = GAMES["nim"]
HEAP = {"sticks": 5, "seconds": None}


def play(store, player, challenge, *takes):
    request = TableRequest(game="nim", challenge=challenge and challenge.id, start=True)
    return take(store, open_table(store, GAMES, player, request).id, *takes)


def from_run(store, player, table_id):
    return make_from_run(store, NIM, read_history(store, GAMES, table_id, player), player)


def run_of(store, player):
    return from_run(store, player, play(store, player, None, 1, 1, 1, 2))


def today(store):
    return daily_challenge(store, "nim", "today", HEAP, time.time() + 3600)


def board(store, challenge):
    return [(row.player_id, row.score) for row in store.challenges.board(challenge.id, None)]


def link(store, cookie, player):
    assert store.players.follow_link(store.players.new_link(player, 60), cookie)


def furnish(store):
    run, design = run_of(store, "ann"), make_from_settings(store, NIM, {}, "ann", "heap")
    play(store, "ben", run, 2, 2, 1)
    store.challenges.strike(play(store, "cat", run, 2, 2, 1), True)
    play(store, "dan", run, 2)
    for _ in range(2):
        play(store, "ben", design, 2, 2, 1)
    store.challenges.choose_daily_boards("ben", True)
    store.challenges.rename(run.id, "ben", AWKWARD)
    store.challenges.note(run.id, {"best": 3})
    store.shares.create(run.origin, "ann", "review")
    return run


def test_first_tries_that_are_opened_at_once_are_one(store):
    challenge = run_of(store, "ann")
    with ThreadPoolExecutor(6) as pool:
        opened = set(pool.map(lambda _: play(store, "ben", challenge), range(6)))
    assert opened == {store.challenges.row_of(challenge.id, "ben").table_id}
    assert len(store.log.unfinished("ben")) == 1


def test_the_transaction_refuses_a_second_try_that_was_prepared_before_the_first_began(store, monkeypatch):
    challenge = run_of(store, "ann")
    prepared = opening.prepare_try(store, NIM, challenge, "ben")
    monkeypatch.setattr(opening, "prepare_try", lambda *_: prepared)
    assert play(store, "ben", challenge) == play(store, "ben", challenge)


def test_a_damaged_first_try_ends_and_holds_nobody_up(store):
    challenge = run_of(store, "ann")
    first = play(store, "ben", challenge, 1)
    with store.database.writing() as connection:
        connection.execute(events.delete().filter_by(table_id=first, seq=2))
    assert play(store, "ben", challenge, 2, 2, 1) != first
    assert board(store, challenge) == [("ann", 4), ("ben", None)]


def test_tables_and_challenges_never_share_a_code(store):
    first, second = (make_from_settings(store, NIM, {}, "ann", None) for _ in range(2))
    new_table(store, "ann", code="BBBB")
    assert (
        store.challenges.keep_code(first.id, "CCCC") == store.challenges.keep_code(first.id, "DDDD") == "CCCC"
    )
    for taken in ("BBBB", "CCCC"):
        with pytest.raises(Conflict):
            store.challenges.keep_code(second.id, taken)
    with pytest.raises(Conflict):
        new_table(store, "ann", code="CCCC")


def test_a_player_chooses_whether_to_be_on_the_daily_boards(store):
    daily, run = today(store), run_of(store, "ann")
    store.challenges.choose_daily_boards("ben", True)
    for player in ("ann", "ben"):
        play(store, player, daily, 2, 2, 1)
    assert board(store, daily) == [("ben", 3)]
    for player, listed in (("ann", True), ("ben", False)):
        store.challenges.choose_daily_boards(player, listed)
    assert board(store, daily) == [("ann", 3)]
    store.challenges.choose_daily_boards("ann", False)
    assert (board(store, daily), board(store, run)) == ([], [("ann", 4)])


def test_a_shared_game_waits_for_ones_own_first_try_or_for_the_day_to_end(store):
    def is_shown(table_id, player):
        return not would_spoil(store, table_id, read_history(store, GAMES, table_id, "ann").settings, player)

    run, daily = run_of(store, "ann"), today(store)
    games = [run.origin, play(store, "ann", run, 2, 2, 1), play(store, "ann", daily, 2, 2, 1)]
    for challenge in (run, daily):
        play(store, "ben", challenge, 2)
        play(store, "cat", challenge, 2, 2, 1)
    assert [is_shown(each, player) for player in ("new", "ben", "cat") for each in games] == [False] * 6 + [
        True
    ] * 3
    for challenge in (run, daily):
        store.challenges.close_at(challenge.id, 0)
    assert [is_shown(each, player) for player in ("new", "ben") for each in games] == [False, False, True] + [
        False
    ] * 3


def test_a_deleted_player_leaves_every_board_and_nothing_names_them(store):
    run, untried = furnish(store), run_of(store, "ann")
    store.challenges.choose_daily_boards("ann", True)
    play(store, "ann", today(store), 2)
    store.players.delete("ann")
    assert board(store, run) == [("ben", 3), ("dan", None)]
    assert store.challenges.get(untried.id) is None
    assert "'ann'" not in str(contents(store))
    assert [each.id for each in store.challenges.tried_by("ben", 9)] == [run.id]
    play(store, "eve", run, 2, 2, 1)


def test_linked_browsers_keep_the_earlier_first_try(store):
    phone = store.players.identify("phone")
    run, daily, design = run_of(store, "ann"), today(store), make_from_settings(store, NIM, {}, phone, "heap")
    for challenge in (run, daily, design):
        play(store, phone, challenge, 1, 1, 1, 1, 1)
        play(store, "ben", challenge, 2, 2, 1)
    store.challenges.choose_daily_boards("ben", True)
    link(store, "phone", "ben")
    assert board(store, run) == [("ann", 4), ("ben", 5)]
    assert board(store, daily) == [("ben", 5)]
    assert board(store, design) == [("ben", 3), ("ben", 5)]
    assert store.challenges.get(design.id).host_id == "ben"


def test_pruning_keeps_every_row_and_a_run_that_people_still_race(store):
    def pruned():
        plan = plan_pruning(store.database, 1, lambda *_: None)
        prune(store.database, plan)
        free_pictures(store.database, plan)
        return plan.table_ids

    run, picture = furnish(store), f"{'a' * 32}.webp"
    store.pictures.add("ann", {picture: b"picture"}, 100)
    store.challenges.create(replace(run, id="pictured", origin=None, setup={"art": picture}))
    with store.database.writing() as connection:
        connection.execute(tables.update().values(updated_at=0))
        connection.execute(uploads.delete())
    assert run.origin not in pruned()
    assert store.pictures.missing([picture]) == set()
    play(store, "dan", run, 2, 2, 1)  # His first try can never be finished now, and is still his first.
    with store.database.writing() as connection:
        connection.execute(challenges.update().values(visited_at=0))
    assert pruned() == [run.origin]
    assert board(store, run) == [("ben", 3), ("ann", 4), ("dan", None)]


def test_boards_cross_in_an_export_and_a_later_one_carries_them_on(store, tmp_path):
    def cross():
        export_all(source.database, tmp_path / "export")
        import_all(store.database, tmp_path / "export")
        assert contents(store) | {"installation": []} == contents(source) | {"installation": []}

    with closing(open_store(tmp_path / "source")) as source:
        run, plain = furnish(source), play(source, "eve", None, 2, 2, 1)
        cross()
        play(source, "dan", run, 2, 1)
        from_run(source, "eve", plain)
        cross()
    assert board(store, run) == [("ben", 3), ("dan", 3), ("ann", 4)]


def test_a_row_outlives_its_damaged_game_and_a_game_its_damaged_challenge(store, tmp_path):
    with closing(open_store(tmp_path / "source")) as source:
        run, lost = furnish(source), run_of(source, "eve")
        with source.database.writing() as connection:
            connection.execute(events.delete().where(events.c.seq == 2, events.c.table_id != lost.origin))
            connection.exec_driver_sql(f"UPDATE challenges SET setup = '{{' WHERE id = '{lost.id}'")
        assert export_all(source.database, tmp_path / "export").lost == {"game": 6, "challenge": 1}
    import_all(store.database, tmp_path / "export")
    assert board(store, run) == [("ben", 3), ("ann", 4), ("dan", None)]
    assert read_history(store, GAMES, lost.origin, "eve").state.left == 0


def test_an_export_of_version_4_opens_whole(store):
    import_all(store.database, Path(__file__).parents[1] / "fixtures" / "exports" / "version-4.manors")
    design, run = store.challenges.hosted_by("ann")
    assert (run.notes, design.origin, board(store, design)) == ({"best": 3}, "heap", [("ben", 3)] * 2)
    play(store, "dan", run, 1, 2)
    assert board(store, run) == [("ben", 3), ("dan", 3), ("ann", 4)]
    assert store.challenges.row_of(run.id, "ben").name == AWKWARD
    assert store.challenges.row_of(run.id, "cat").hidden
    assert store.challenges.on_daily_boards("ben")
    assert store.shares.token(run.origin, "ann", "review")
    assert [each.name for each in store.designs.list("ann", "nim")] == ["Heap"]


def test_a_try_that_begins_once_its_day_is_over_stays_off_the_board(store):
    daily = today(store)
    late = opening.prepare_try(store, NIM, daily, "ann")
    store.challenges.close_at(daily.id, time.time() - 1)
    game = type("Late", (Nim,), {"prepare": lambda *_: late})()
    take(store, open_table(store, {"nim": game}, "ann", TableRequest(game="nim", start=True)).id, 2, 2, 1)
    assert store.challenges.row_of(daily.id, "ann") is None


def test_the_days_of_a_streak_are_those_of_the_daily_records(store):
    table = new_table(store, "ann", records=[record("ann", "daily:2028-03-01"), record("ann", "solo:1")])
    assert days_played(store.database, "ann", table.game) == {date(2028, 3, 1)}
