"""A game that only the tests know gets a home card, a page, rules and records."""

import socket
import threading

import pytest
import uvicorn
from playwright.sync_api import expect

from manors.adapters import all_adapters
from manors.web.app import create_app
from manors.web.games import GAMES
from manors.web.options import Options
from tests.support.nim import Nim
from tests.support.nim_site import NIM
from tests.support.server import wait_for


@pytest.fixture
def url(tmp_path, store):
    app = create_app(Options(tmp_path / "data"), store, {**all_adapters(), "nim": Nim()}, [*GAMES, NIM])
    config = uvicorn.Config(app, ws="websockets-sansio", log_config=None, timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listening:
        serving = threading.Thread(target=server.run, args=([listening],))
        serving.start()
        try:
            wait_for(lambda: server.started)
            yield f"http://127.0.0.1:{listening.getsockname()[1]}"
        finally:
            server.should_exit = True
            serving.join()


def test_nim_is_found_at_home_played_and_recorded(url, visit):
    page = visit(url)
    page.get_by_role("link", name="Nim rules").click()
    expect(page.get_by_text("The last stick wins.")).to_be_visible()
    page.go_back()
    page.get_by_role("region", name="Nim").get_by_role("button", name="Play").click()
    for take, left in [(2, 3), (2, 1), (1, 0)]:
        page.get_by_role("button", name=f"Take {take}").click()
        expect(page.get_by_text(f"{left} left")).to_be_visible()
    page.goto(f"{url}/records")
    expect(page.get_by_role("region", name="Nim")).to_contain_text("Games of Nim won: 1")
