import random
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from manors.storage import open_store
from tests.support.client import Closed, Visitor
from tests.support.pseudo_language import PSEUDO, pseudo
from tests.support.server import running_server
from tests.support.trials import failover_trial, random_move, running_cluster

pytestmark = pytest.mark.slow


def test_a_table_has_one_history_when_its_owner_is_killed_frozen_and_stopped(tmp_path, cluster_url):
    waits, found = failover_trial(tmp_path, cluster_url, ["kill", "freeze", "stop"], streams=2)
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

        with visitor.stream(table, other.url) as streamed:
            path = f"/api/tables/{table}/stream/{streamed.heard[0]['connection']}"
            move = {"type": "move", "id": "a", "seat": 0, "move": random_move(streamed.view, chance)}
            for _ in range(2):  # nginx gives each node its turn.
                assert visitor.request("POST", path, json=move).status_code == 204
                assert streamed.result("a")["ok"]

        for connect in (visitor.connect, visitor.stream):
            with connect(table, other.url, **{"accept-language": PSEUDO}) as foreign:
                assert foreign.command("again")["reason"] == pseudo("This game is not over yet.")

    assert visitor.request("GET", "/api/invitation").json()["base_url"] == public_url
    assert visitor.request("POST", "/api/me/link", headers={"origin": public_url}).status_code == 200
    assert visitor.request("GET", "/metrics").status_code == 404
    assert visitor.cookie.removeprefix("manors=") not in owner.output + other.output


@pytest.mark.parametrize("way", [Visitor.connect, Visitor.stream])
def test_a_node_takes_the_table_of_a_silent_owner_once_its_lease_is_over(tmp_path, postgres, way):
    url = postgres.new_database()
    with (
        running_server(tmp_path, "--db", url) as node,
        closing(open_store(tmp_path, url)) as store,
        socket.create_server(("127.0.0.1", 0)) as silent,
        ThreadPoolExecutor(1) as player,
    ):
        silent.settimeout(60)
        visitor = Visitor(node.url)
        table = visitor.open("deepwail", start=True)["id"]
        store.leases.acquire(table, "silent", f"http://127.0.0.1:{silent.getsockname()[1]}", seconds=600)

        arriving = player.submit(way, visitor, table)
        with silent.accept()[0], pytest.raises(Closed, match="reconnect"):
            arriving.result()

        arriving = player.submit(way, visitor, table)
        with silent.accept()[0]:
            store.leases.release("silent")
            with arriving.result() as line:
                assert line.move(0, random_move(line.view, random.Random(1)))["ok"]


def test_a_frozen_node_keeps_nobody_from_a_page_or_a_new_table(cluster):
    public_url, (frozen, _) = cluster
    visitor = Visitor(public_url)
    frozen.process.send_signal(signal.SIGSTOP)
    try:
        with ThreadPoolExecutor(8) as visitors:  # Enough of each that some go to the frozen node first.
            pages = [visitors.submit(visitor.request, "GET", "/") for _ in range(4)]
            tables = [visitors.submit(visitor.open, "deepwail", start=True) for _ in range(4)]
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
