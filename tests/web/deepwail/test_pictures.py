import re
import socket
from urllib.parse import urlsplit

import pytest

from manors.adapters.deepwail.saved_decks import DECKS as SAVED
from manors.deepwail.decks.archive import zipped
from manors.tables.adapter import Refused
from manors.tables.limits import Limits
from tests.deepwail.decks.files import read
from tests.deepwail.strategies import sample_deck
from tests.support.client import Visitor
from tests.support.pictures import GREEN, QUARTERS, opened, photo, quarters, station_files, station_zip
from tests.support.server import running_server, wait_for

DECKS, FILES = "/api/deepwail/decks", "/api/deepwail/files"


def test_a_zip_goes_in_and_out_and_its_game_outlives_the_deck(client, store, run_cli, tmp_path):
    deck = read(station_zip(), "a.zip")
    answer = client.post(f"{FILES}/archive?filename=a.zip", content=station_zip()).json()
    address = f"{DECKS}/{answer['id']}"
    again = read(client.get(f"{address}/zip").content, "b.zip")
    assert (again, again.pictures) == (deck, deck.pictures)
    assert "87 dpi" in client.get(f"{address}/print-warnings").text
    assert client.get(f"{address}/pdf?format=tts").headers["content-type"] == "application/zip"
    assert f"/pictures/{deck.locations[0].art}" in client.get("/decks").text

    table = {"game": "deepwail", "settings": {"deck": answer["id"]}, "seats": [{"name": "A"}], "start": True}
    assert client.post("/api/tables", json=table).is_success
    client.delete(address)
    store.players.delete("someone")
    assert {name: client.get(f"/pictures/{name}").content for name in deck.pictures} == deck.pictures

    assert (
        "Removed 3 pictures"
        in run_cli("prune", "--older-than", 0, "--yes", "--data-dir", tmp_path / "data")[1]
    )
    assert client.get(f"/pictures/{deck.look.back}").status_code == 404
    assert 'of "Bridge" is not on this server' in client.post(DECKS, json=answer["draft"]).json()["reason"]


def test_a_picture_is_turned_cropped_and_shown_and_a_faulty_zip_keeps_its_good_ones(client):
    upright = client.post(f"{FILES}/upright", content=photo(orientation=8) + bytes(2_000_000)).content
    assert quarters(opened(upright)) == QUARTERS
    name = client.post(f"{FILES}/picture?left=0.5&height=0.5", content=upright).json()["name"]
    shown = client.get(f"/pictures/{name}")
    assert (shown.headers["content-type"], quarters(opened(shown.content))) == ("image/webp", [GREEN] * 4)
    assert '"a.heic" is not' in client.post(f"{FILES}/upright?filename=a.heic", content=b"x").json()["reason"]
    for query in ("left=nan", "width=0", "top=1"):
        assert client.post(f"{FILES}/picture?{query}", content=upright).status_code == 422

    faulty = zipped((station_files() | {"art/ann.webp": b"x"}).items())
    answer = client.post(f"{FILES}/archive?filename=a.zip", content=faulty).json()
    assert answer["id"] is None
    assert client.get(f"/pictures/{answer['draft']['look']['back']}").is_success
    [problem] = client.post(f"{DECKS}/proof", json=answer["draft"]).json()["problems"]
    assert (problem["column"], problem["reason"][:18]) == ("terrified_art", '"art/ann.webp" is ')


def test_each_picture_in_a_zip_counts_as_a_save(client):
    client.app.state.services.saves._per_hour = 3
    assert "saves-per-hour" in client.post(f"{FILES}/archive?filename=a.zip", content=station_zip()).text


def test_a_players_total_is_a_named_limit(store):
    with pytest.raises(Refused, match="picture-bytes-per-player = 1000"):
        SAVED.add(store, "ann", read(station_zip(), "a.zip"), Limits(picture_bytes_per_player=1000))
    assert store.designs.list("ann", "deepwail") == []


@pytest.mark.parametrize(("name", "version"), [("small", 1), ("long", 1), ("hoard", 3), ("tricks", 3)])
def test_a_deck_is_stored_in_the_oldest_format_that_holds_it(store, name, version):
    assert (
        store.designs.get("ann", "deepwail", SAVED.add(store, "ann", sample_deck(name), Limits())).body[
            "version"
        ]
        == version
    )


def test_only_so_many_large_files_arrive_at_once(tmp_path):
    limits = ("upload-bytes=100", "file-bytes=1000", "files-at-once=1", "saves-per-hour=1000000")
    with running_server(tmp_path, *(part for limit in limits for part in ("--limit", limit))) as server:
        visitor, url = Visitor(server.url), urlsplit(server.url)

        def limit_met(size):
            reason = visitor.request("POST", f"{FILES}/upright", content=bytes(size)).json()["reason"]
            return "".join(re.findall(r"limit: (\S+)", reason))

        assert limit_met(1001) == "file-bytes"
        with socket.create_connection((url.hostname, url.port)) as slow:
            head = f"POST {FILES}/upright HTTP/1.1\r\nHost: {url.netloc}\r\nContent-Length: 900\r\n\r\n"
            slow.sendall(head.encode() + bytes(500))
            wait_for(lambda: limit_met(500) == "files-at-once")
            assert limit_met(50) == ""
        wait_for(lambda: limit_met(500) == "")
