import json
import socket
import sys
from contextlib import closing

import httpx
import pytest

from manors.cli import serve
from manors.cli.instance import InstanceLock
from tests.support.client import Visitor
from tests.support.desktop import Desktop, follow
from tests.support.pseudo_language import PSEUDO, pseudo
from tests.support.server import wait_for


@pytest.fixture
def desktop(tmp_path):
    with closing(Desktop(tmp_path)) as desktop:
        yield desktop


@pytest.fixture
def pages_shown(monkeypatch):
    """What a browser that reads the pseudo-language gets from each address that is opened."""
    pages = []

    def browse(url):
        pages.append(httpx.get(url, headers={"Accept-Language": f"tlh,{PSEUDO};q=0.9"}).text)
        return True

    monkeypatch.setattr("webbrowser.open", browse)
    return pages


def test_a_second_start_opens_the_first_and_only_the_local_player_can_quit_it(desktop):
    first, link = desktop.double_click("--port=0")
    player = follow(link)
    second, second_link = desktop.double_click()
    assert second.wait(60) == 0
    assert follow(second_link).url == player.url

    guest = Visitor(player.url)
    assert guest.request("GET", "/quit").status_code == guest.request("POST", "/api/quit").status_code == 403
    for headers in ({"origin": "http://example.org"}, {"x-forwarded-for": "192.0.2.1"}):
        assert player.request("POST", "/api/quit", headers).status_code == 403
    assert 'href="/quit"' not in guest.request("GET", "/").text
    assert 'href="/quit"' in player.request("GET", "/").text
    assert player.request("POST", "/api/quit").status_code == 204
    assert first.wait(60) == 0


def test_after_a_crash_two_hasty_starts_make_one_server(desktop):
    crashed, _ = desktop.double_click("--port=0")
    wait_for((desktop.data_dir / "server.json").exists)
    crashed.kill()
    crashed.wait()
    both = [desktop.start(), desktop.start()]
    wait_for(lambda: len(desktop.opened) == 3 and any(each.poll() == 0 for each in both))
    assert {each.poll() for each in both} == {0, None}
    urls = [each["url"] for each in desktop.opened[1:]]
    assert len({url.partition("/me/link")[0] for url in urls}) == 1
    assert httpx.get(urls[0]).status_code == 200


def test_only_a_plain_start_moves_off_a_taken_default_port(run_cli, monkeypatch):
    ports = []
    monkeypatch.setattr("manors.web.server.serve", lambda _, at, *rest: ports.append(at.getsockname()[1]))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(serve, "DEFAULT_PORT", taken.getsockname()[1])
        assert "is taken" in run_cli("--no-browser")[2]
        assert run_cli()[0] == 0
    assert len(ports) == 1
    assert ports[0] != serve.DEFAULT_PORT


def test_a_new_release_leaves_the_database_alone_while_an_old_one_runs(run_cli, tmp_path):
    with closing(InstanceLock(tmp_path)) as lock:
        assert lock.take()
        (tmp_path / "server.json").write_text(json.dumps({"url": "http://127.0.0.1:1", "version": "0.0.1"}))
        code, _, error = run_cli("--data-dir", tmp_path)
    assert (code, "Manors 0.0.1 is still running" in error) == (2, True)
    assert not (tmp_path / "manors.db").exists()


def test_the_app_shows_a_failure_to_start_in_the_browser(run_cli, tmp_path, monkeypatch, pages_shown):
    (tmp_path / "manors.db").write_text("My shopping list. " * 50)
    flags = ("--port=0", "--data-dir", tmp_path)
    assert (run_cli(*flags)[0], pages_shown) == (2, [])
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert (run_cli(*flags, "--no-browser")[0], pages_shown) == (2, [])
    assert run_cli(*flags)[0] == 2
    assert "not a database" in pages_shown[0]
    assert pseudo("Manors could not start") in pages_shown[0]


def test_the_app_shows_even_a_failure_that_nobody_foresaw(run_cli, monkeypatch, pages_shown):
    def fail(*_):
        raise ImportError("No module named <pymunk>")

    monkeypatch.setattr("manors.web.server.serve", fail)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(ImportError):
        run_cli("--port=0")
    assert "ImportError: No module named &lt;pymunk&gt;" in pages_shown[0]
