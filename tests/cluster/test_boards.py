import random
from concurrent.futures import ThreadPoolExecutor

from tests.support.client import Visitor
from tests.support.server import running_server
from tests.support.trials import random_move


def test_two_nodes_keep_one_board_and_one_first_try(tmp_path, postgres):
    flags = ("--db", postgres.new_database())
    with running_server(tmp_path / "a", *flags) as one, running_server(tmp_path / "b", *flags) as other:
        host, here, there = Visitor(one.url), Visitor(one.url), Visitor(other.url)
        there.cookie = here.cookie
        made = host.request("POST", "/api/challenges", json={"game": "deepwail"}).json()
        challenge = there.join(made["code"])["challenge"]
        with ThreadPoolExecutor(6) as pool:
            [table] = set(
                pool.map(lambda each: each.open("deepwail", challenge=challenge)["id"], [here, there] * 3)
            )
        chance = random.Random(1)
        with there.connect(table) as line:
            while line.view["table"]["status"] != "over":
                assert line.move(0, random_move(line.view, chance))["ok"]
                [row] = host.request("GET", f"/api/challenges/{challenge}").json()["board"]
                assert row["rounds"] == line.view["game"]["board"]["scores"]
        assert (row["place"], row["score"]) == (1, line.view["game"]["result"]["total"])
