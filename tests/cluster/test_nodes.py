import json
import random
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.client import Visitor
from tests.support.trials import failover_trial, random_move, running_cluster


def test_a_table_has_one_history_when_its_owner_is_killed_frozen_and_stopped(tmp_path, cluster_url):
    waits, found = failover_trial(tmp_path, cluster_url, ["kill", "freeze", "stop"])
    assert len(waits) == 3
    assert found.moves > 10
    assert found.faults == 0


@pytest.fixture
def cluster(tmp_path, cluster_url):
    with running_cluster(tmp_path, cluster_url) as cluster:
        yield cluster


def test_other_nodes_relay_sockets_and_streams_to_the_owner(cluster):
    public_url, (owner, other) = cluster
    visitor, chance = Visitor(public_url), random.Random(1)
    table = visitor.open("deepwail", start=True)["id"]
    with visitor.connect(table, owner.url) as direct, visitor.connect(table, other.url) as relayed:
        assert relayed.move(0, random_move(relayed.view, chance))["ok"]
        direct.until(lambda view: view == relayed.view)
        assert (owner.metric("manors_tables"), other.metric("manors_tables")) == (1, 0)

        path = f"/api/tables/{table}/stream"
        with httpx.stream("GET", other.url + path, headers={"cookie": visitor.cookie}, timeout=30) as stream:
            messages = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
            connection = next(messages)["connection"]
            move = {"type": "move", "id": "a", "seat": 0, "move": random_move(next(messages), chance)}
            for _ in range(2):  # nginx gives each node its turn.
                assert visitor.request("POST", f"{path}/{connection}", json=move).status_code == 204
                assert next(each for each in messages if each["type"] == "result")["ok"]

    assert visitor.request("GET", "/api/invitation").json()["base_url"] == public_url
    assert visitor.request("POST", "/api/me/link", headers={"origin": public_url}).status_code == 200
    assert visitor.request("GET", "/metrics").status_code == 404
    assert visitor.cookie.removeprefix("manors=") not in owner.output + other.output


def test_a_frozen_node_keeps_nobody_from_a_page_or_a_new_table(cluster):
    public_url, (frozen, _) = cluster
    visitor = Visitor(public_url)
    frozen.process.send_signal(signal.SIGSTOP)
    try:
        with ThreadPoolExecutor(8) as crowd:  # Enough of each that some go to the frozen node first.
            pages = [crowd.submit(visitor.request, "GET", "/") for _ in range(4)]
            tables = [crowd.submit(visitor.open, "deepwail", start=True) for _ in range(4)]
    finally:
        frozen.process.send_signal(signal.SIGCONT)
    assert [page.result().status_code for page in pages] == [200] * 4
    assert len({table.result()["id"] for table in tables}) == 4


def test_nodes_that_are_restarted_in_turn_keep_nobody_out(cluster):
    public_url, (first, second) = cluster
    visitor = Visitor(public_url)

    def statuses():
        return {visitor.request("GET", "/").status_code for _ in range(4)}

    first.stop()
    assert statuses() == {200}
    first.start()
    second.stop()
    assert statuses() == {200}
    second.start()
