import base64

import pytest

from manors.adapters.shaky.wire import unpack_frame
from manors.shaky.objects import FULL_SET
from tests.adapters.shaky.bench import StoredBench
from tests.adapters.shaky.test_trial import run
from tests.support.pseudo_language import PSEUDO, pseudo


@pytest.fixture
def table(client, store):
    """A match whose first round Bo has won."""
    request = {"game": "shaky", "seats": [{"name": "Ada"}, {"name": "Bo"}], "start": True}
    return StoredBench(store, client.post("/api/tables", json=request).json()["id"]).win(1, after=29)


def test_the_plan_names_the_objects_in_the_order_of_a_frames_bits(client):
    plan = client.get("/api/shaky/plan").json()
    assert (plan["set"], len(plan["rooms"]), len(plan["doorways"])) == (list(FULL_SET), 8, 10)


def test_any_finished_round_can_be_replayed(client, table):
    (listed,) = table.view()["replays"]
    replay = client.get(listed["url"]).json()
    assert (replay["names"], replay["winner"], replay["seconds"]) == (["Ada", "Bo"], 1, 1)
    assert unpack_frame(base64.b64decode(replay["frames"][-1])).clock == 30
    assert listed["url"] in client.get(listed["page"]).text


def test_the_plan_names_the_games_in_the_readers_language_and_keeps_the_rooms_identifiers(client):
    plan = client.get("/api/shaky/plan", headers={"Accept-Language": PSEUDO}).json()
    assert plan["games"]["1"]["name"] == pseudo("Treasure hunt")
    assert plan["rooms"][0]["name"] == "Kitchen"


def test_a_replay_is_compressed_only_for_a_client_that_takes_gzip(client, table):
    url = table.view()["replays"][0]["url"]
    packed, plain = (client.get(url, headers={"accept-encoding": taken}) for taken in ("gzip", "identity"))
    assert packed.json() == plain.json()
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded


@pytest.mark.parametrize("number", [0, -1, 2, 10**30])
def test_a_round_that_has_not_finished_has_no_replay(client, table, number):
    table.until("race")
    assert client.get(f"/api/shaky/tables/{table.id}/replays/{number}").json()["code"] == "missing"
    assert client.get(f"/t/{table.id}/replay/{number}").status_code == 404


def test_a_table_in_its_lobby_has_no_replay(client):
    lobby = client.post("/api/tables", json={"game": "shaky"}).json()
    assert client.get(f"/api/shaky/tables/{lobby['id']}/replays/1").status_code == 404


def test_matches_and_trials_are_listed_as_unfinished_but_not_practice_or_the_tutorial(client):
    for mode in ("match", "trial", "practice", "tutorial"):
        client.post("/api/tables", json={"game": "shaky", "settings": {"mode": mode}, "start": True})
    summaries = {table["summary"] for table in client.get("/api/tables").json()["tables"]}
    assert summaries == {"Treasure hunt · round 1, points 0", "Treasure hunt · time trial, card 1 of 5"}


def test_a_stranger_cannot_read_a_replay(client, table):
    client.cookies.clear()
    assert client.get(f"/api/shaky/tables/{table.id}/replays/1").status_code == 404


def test_a_challenger_gets_each_ghost_at_its_flip_and_the_whole_run_only_after_their_own(client, store):
    def opened(**request):
        return StoredBench(store, client.post("/api/tables", json={"game": "shaky", **request}).json()["id"])

    def readable(route):
        return [number for number in range(7) if client.get(f"/api/shaky/tables/{route}/{number}").is_success]

    ada = run(opened(settings={"mode": "trial", "manor": "cottage"}, start=True), 1)
    challenge = client.post("/api/challenges", json={"table": ada.id}).json()
    client.cookies.clear()
    bo = opened(challenge=challenge["id"]).until("countdown")
    assert readable(f"{bo.id}/ghost") == []
    bo.win(0).until("flip").until("race")
    assert readable(f"{bo.id}/ghost") == [1, 2]
    assert readable(f"{ada.id}/cards") == readable(f"{ada.id}/replays") == readable(f"{ada.id}/ghost") == []
    for _ in range(4):
        bo.win(0)
    assert (readable(f"{ada.id}/cards"), readable(f"{ada.id}/replays")) == ([1, 2, 3, 4, 5], [])
    assert "names" not in client.get(f"/api/shaky/tables/{ada.id}/cards/1").json()


def test_the_expert_has_a_ghost_for_each_level_on_the_map(client):
    first, second, *_ = client.get("/api/shaky/ladder").json()["groups"][0]["levels"]
    assert (first["open"], second["open"]) == (True, False)
    ghost = client.get(f"/api/shaky/ladder/{first['id']}/ghost").json()
    assert (ghost["challenge"]["room"], ghost["winner"]) == (first["room"], 0)
    assert client.get("/api/shaky/ladder/nowhere/ghost").status_code == 404
