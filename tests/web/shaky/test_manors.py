import json
import re

from manors.adapters.shaky.plan import plan_view
from manors.shaky.bots.difficulty import RULEBOOK_SECONDS
from manors.shaky.built_in import BUILT_IN
from manors.shaky.files import read_file
from manors.shaky.manor import Manor

MANORS = "/api/shaky/manors"
HUT = Manor('<b>Łódź/"2"', [["Kitchen", "Library"], ["Cellar", "Attic"]], pillar=["Attic"]).to_json()
CUT_OFF = HUT | {"shut": [["Library", "Attic"], ["Cellar", "Attic"]]}


def own_manors(client):
    return [
        each for each in re.findall(r'data-id="([^"]+)"', client.get("/manors").text) if each not in BUILT_IN
    ]


def test_a_manor_is_saved_changed_downloaded_uploaded_and_deleted_by_its_maker_alone(client):
    added = client.post(MANORS, params={"key": "k1"}, json=HUT).json()
    assert client.post(MANORS, params={"key": "k1"}, json=HUT).json() == added  # Its answer was lost.
    address, began = f"{MANORS}/{added['id']}", {"revision": added["revision"]}
    assert client.put(address, params=began, json=HUT | {"ice": ["Cellar"]}).is_success
    assert client.put(address, params=began, json=HUT | {"rug": ["Cellar"]}).json()["code"] == "stale"
    assert "cannot be reached" in client.put(address, json=CUT_OFF).json()["reason"]
    assert client.put(f"{MANORS}/cottage", json=HUT).status_code == 403
    pages = ("/manors", f"/manors/{added['id']}", f"/manors/new?copy={added['id']}")
    for page in pages:
        assert "&lt;b&gt;Łódź" in (text := client.get(page).text)
        assert "<b>" not in text

    download = client.get(f"{address}/toml")
    assert download.headers["content-disposition"].endswith("''_b_%C5%81%C3%B3d%C5%BA__2_.toml")
    assert Manor.from_json(read_file(download.content).document).to_json() == HUT | {"ice": ["Cellar"]}
    uploaded = client.post(f"{MANORS}/upload", content=download.content).json()["id"]
    assert own_manors(client) == [uploaded, added["id"]]
    assert "not valid TOML" in client.post(f"{MANORS}/upload", content="Dear Mabel,").json()["reason"]
    assert client.delete(f"{MANORS}/{uploaded}").status_code == 204
    assert own_manors(client) == [added["id"]]

    client.cookies.clear()
    answers = [*map(client.get, (*pages[1:], f"{address}/toml")), client.put(address, json=HUT)]
    assert {answer.status_code for answer in [*answers, client.delete(address)]} == {404}


def test_the_expert_tries_a_manor_that_is_not_saved_and_can_be_watched(client):
    verdict = client.post(f"{MANORS}/verdict", json=HUT).json()
    assert (verdict["unfinished"], verdict["rulebook_seconds"]) == (0, RULEBOOK_SECONDS)
    assert verdict["rating"] in ("easy", "medium")
    assert 1 < verdict["seconds"] < 2 * RULEBOOK_SECONDS
    assert "cannot be reached" in client.post(f"{MANORS}/verdict", json=CUT_OFF).json()["reason"]

    def watch(number, manor):
        return client.get(f"{MANORS}/expert/replays/{number}", params={"manor": manor})

    replay = watch(2, json.dumps(HUT)).json()
    assert (replay["round"], replay["winner"], replay["names"]) == (2, 0, ["Expert"])
    assert replay["plan"]["rooms"] == plan_view(Manor.from_json(HUT))["rooms"]
    refused = [watch(99, json.dumps(HUT)), watch(1, "{"), watch(1, json.dumps(CUT_OFF))]
    assert [answer.json()["code"] for answer in refused] == ["malformed"] * 3
