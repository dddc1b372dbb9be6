import random
import resource

import psutil
import pytest

from tests.support.client import Visitor
from tests.support.server import running_server
from tests.support.trials import kill_trial, random_move

pytestmark = pytest.mark.slow


def test_no_acknowledged_move_is_lost_or_doubled_when_the_server_is_killed(tmp_path, database_url):
    found = kill_trial(tmp_path, database_url, kills=2, seed=1)
    assert found.moves > 5
    assert found.faults == 0


def refuses_a_move_and_then_goes_on(server, break_storage, mend_storage):
    visitor, chance = Visitor(server.url), random.Random(1)
    with visitor.connect(visitor.open("deepwail", start=True)["id"]) as line:
        assert line.move(0, random_move(line.view, chance))["ok"]
        before, move = line.view, random_move(line.view, chance)
        break_storage()
        try:
            refusal = line.move(0, move)
        finally:
            mend_storage()
        assert (refusal["code"], line.view) == ("unavailable", before)
        assert "try again" in refusal["reason"]
        assert line.move(0, move)["ok"]
        assert line.view["game"]["state"] > before["game"]["state"]


def test_with_a_full_disk_a_move_is_refused_and_play_goes_on_later(tmp_path):
    with running_server(tmp_path) as server:
        process = psutil.Process(server.process.pid)
        _, most = process.rlimit(resource.RLIMIT_FSIZE)
        refuses_a_move_and_then_goes_on(
            server,
            lambda: process.rlimit(resource.RLIMIT_FSIZE, (4096, most)),  # No file can grow.
            lambda: process.rlimit(resource.RLIMIT_FSIZE, (most, most)),
        )


def test_with_the_database_lost_a_move_is_refused_and_play_goes_on_later(tmp_path, postgres):
    with running_server(tmp_path, "--db", postgres.new_database()) as server:

        def lose():
            postgres.stop()
            assert Visitor(server.url).request("GET", "/healthz").status_code == 503

        refuses_a_move_and_then_goes_on(server, lose, postgres.start)
        assert Visitor(server.url).request("GET", "/healthz").status_code == 200
