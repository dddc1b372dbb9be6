from contextlib import closing

import pytest
from sqlalchemy import event

from manors.storage import open_store
from tests.storage.samples import commit, new_table


@pytest.fixture
def database_url(postgres):
    return postgres.new_database()


def test_a_frozen_node_cannot_hold_a_lock(store):
    head = new_table(store, "ann")
    store.leases.acquire(head.id, "frozen", "http://frozen", seconds=-1)
    with closing(store.database.engine.connect()) as frozen:
        frozen.exec_driver_sql("SELECT * FROM leases FOR SHARE")
        assert store.leases.acquire(head.id, "next", "http://next").node == "next"
        frozen.invalidate()


def test_no_write_is_a_pipeline_in_which_a_frozen_node_would_never_be_timed_out(store):
    pipelines = []
    event.listen(store.database.engine, "do_executemany", lambda _, sql, *__: pipelines.append(sql))
    store.log.append(new_table(store, "ann", "ben"), commit("one", "two"))
    assert pipelines == []


def test_the_options_of_a_url_are_kept_beside_ours(tmp_path, database_url):
    with (
        closing(open_store(tmp_path, f"{database_url}?options=-cwork_mem%3D7MB")) as store,
        store.database.reading() as connection,
    ):
        shown = [
            connection.exec_driver_sql(f"SHOW {name}").scalar() for name in ("work_mem", "statement_timeout")
        ]
    assert shown == ["7MB", "10s"]
