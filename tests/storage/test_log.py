import pytest
from sqlalchemy import exc

from manors.storage import Conflict, codes, log
from manors.storage.records import LATER_TRY
from tests.storage.samples import AWKWARD, commit, new_table, record


def texts(store, table_id):
    return [event.body["text"] for event in store.log.read(table_id)[1]]


def test_a_table_reads_back_as_it_was_written(store):
    head = new_table(store, "ann", "ben")
    store.log.append(head, commit("two", "three", blobs={"replay": b"\x00\x01"}))
    assert texts(store, head.id) == [AWKWARD, "two", "three"]
    assert store.log.head(head.id, "ben").players == {0: "ann", 1: "ben"}
    assert store.log.blob(head.id, "replay") == b"\x00\x01"
    assert store.log.unfinished("ben")[0].summary == AWKWARD


def test_an_id_from_a_url_finds_nothing_rather_than_failing(store):
    assert (
        store.log.head(AWKWARD, "ann")
        is store.log.read(AWKWARD)
        is store.designs.get("ann", "deepwail", AWKWARD)
        is None
    )


def test_a_damaged_summary_spoils_no_list(store):
    new_table(store, "ann")
    with store.database.writing() as connection:
        connection.exec_driver_sql("UPDATE tables SET summary = '{'")
    new_table(store, "ann")
    assert [listed.summary for listed in store.log.unfinished("ann")] == [AWKWARD, None]


def test_the_second_writer_of_one_position_conflicts(store):
    head = new_table(store, "ann")
    store.log.append(head, commit("first"))
    with pytest.raises(Conflict):
        store.log.append(head, commit("second", records=[record("ann")]))
    assert texts(store, head.id) == [AWKWARD, "first"]
    assert store.records.recent("ann", "nim") == []


def test_a_move_is_stored_whole_or_not_at_all(store):
    head = new_table(store, "ann")
    with pytest.raises(exc.IntegrityError):
        store.log.append(head, commit("half", records=[record("ann"), record(None)]))
    assert texts(store, head.id) == [AWKWARD]
    assert store.records.recent("ann", "nim") == []


def test_a_code_is_one_tables_until_that_has_been_silent_for_a_day(store, monkeypatch):
    first = new_table(store, "ann", code="BCDF")
    with pytest.raises(Conflict):
        new_table(store, "ben", code="BCDF")
    with monkeypatch.context() as a_day_later:
        for module in (log, codes):
            a_day_later.setattr(module, "CODE_LIFETIME", -1)
        assert store.log.find("BCDF") is None  # Or guessing would open old games, of which there are many.
        second = new_table(store, "ben", code="BCDF")
    assert store.log.find("BCDF") == second.id
    assert store.log.head(first.id, "ann").code is None


def test_a_former_owner_cannot_write(store):
    head = new_table(store, "ann")
    former = store.leases.acquire(head.id, "first", "http://first", seconds=60)
    assert store.leases.acquire(head.id, "second", "http://second") == former
    assert store.leases.renew("first", [head.id], seconds=-1) == {head.id}
    assert store.leases.holder(head.id) is None
    owner = store.leases.acquire(head.id, "second", "http://second", seconds=60)
    assert (owner.address, owner.epoch) == ("http://second", former.epoch + 1)
    assert store.leases.renew("first", [head.id]) == set()
    with pytest.raises(Conflict):
        store.log.append(head, commit("from the past"), former.epoch)
    store.log.append(head, commit("from the owner"), owner.epoch)
    store.leases.release("second")
    assert store.leases.acquire(head.id, "first", "http://first").node == "first"


def test_records_give_the_best_of_each_category(store):
    for category, score in [("a:1", 3), ("a:1", 9), ("a:1", None), ("a:2", 4), ("a1", 7), ("b", None)]:
        new_table(store, "ann", records=[record("ann", category, score), record("ben", category, 99)])
    assert [best.score for best in store.records.bests("ann", "nim", prefix="a:")] == [9, 4]
    assert [best.score for best in store.records.bests("ann", "nim", lowest=True)] == [7, 3, 4]
    assert [each.category for each in store.records.recent("ann", "nim", limit=2)] == ["b", "a1"]


def test_only_the_first_try_is_kept_and_its_own_table_may_finish_it(store):
    first = new_table(store, "ann", records=[record("ann", "daily", None, first_try_only=True)])
    new_table(store, "ann", records=[record("ann", "daily", 90, first_try_only=True)])
    store.log.append(first, commit("end", records=[record("ann", "daily", 20, first_try_only=True)]))
    store.records.annotate(first.id, {"mistakes": 2})
    kept, later = store.records.recent("ann", "nim")
    assert (later.category, later.score) == (LATER_TRY, None)
    assert (kept.score, kept.detail) == (20, {"note": AWKWARD, "mistakes": 2})
