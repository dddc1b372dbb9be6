"""A short tour in the engines that the other browser tests never meet."""

import sys
from pathlib import Path

import pytest

from manors.adapters.shaky.wire import unpack_frame
from tests.platforms.browsers import firefox, webkit, window_of
from tests.support.server import running_server, wait_for

# Selenium's WebKit driver calls a deprecated part of Selenium.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

LIVE_ANSWER = "#answers:not([data-sending]) button"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    program = (sys.executable, "-P", str(Path(__file__).with_name("watched_server.py")))
    with running_server(tmp_path_factory.mktemp("tour"), program=program) as server:
        yield server.url


@pytest.fixture(scope="module", params=[firefox, webkit])
def _window(request, tmp_path_factory):
    with window_of(request.param, tmp_path_factory.mktemp("home")) as window:
        yield window


@pytest.fixture
def window(_window, url):
    _window.driver.get(url)
    yield _window
    assert _window.errors() == ""


def open_table(window, **table):
    window.run("import('/static/api.js').then((api) => api.openTable(arguments[0]))", table | {"start": True})


def test_the_home_page_shows_both_games_and_an_error_would_be_noticed(window):
    for name in ("Shaky Manor", "Deepwail"):
        window.wait_for("main h2", name)
    assert window.errors() == ""
    window.run("document.body.append(Object.assign(new Image(), { src: '/static/none.png' }))")
    assert "cannot load" in wait_for(window.errors)


def test_a_race_is_steered_by_keys(window):
    def box():
        return unpack_frame(bytes(wait_for(lambda: window.run("return window.lastFrame")))).boxes[0]

    open_table(window, game="shaky", settings={"mode": "trial"})
    window.wait_for("#table[data-phase=flip]")
    window.click("button", "Flip the card")
    window.wait_for("#table[data-phase=race]")
    for key, sign in (("Right", 1), ("Left", -1)):
        before = box().poses[:, 0].mean()
        window.xdotool("keydown", key)
        wait_for(lambda: sign * box().tilt[0] > 0.5, what=f"a tilt {key}")  # noqa: B023
        wait_for(lambda: sign * (box().poses[:, 0].mean() - before) > 3, what="the objects to slide")  # noqa: B023
        window.xdotool("keyup", key)
    colours = """const canvas = document.querySelector("#boxes canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size"""
    assert window.run(colours) > 100


def test_a_game_of_deepwail_is_played_and_reviewed(window):
    open_table(window, game="deepwail", settings={"seed": 1})
    for name in ("Mabel", "Wren"):
        window.click(f'.candidate[data-key="{name}"]')
    window.click("#choosing .primary")

    def play_on():
        window.run(
            """const answers = [...document.querySelectorAll(arguments[0])];
            (answers.find((each) => each.textContent.includes("Leave")) ?? answers[0])?.click()""",
            LIVE_ANSWER,
        )
        return window.find("a[href$='/review']")

    wait_for(play_on, 180, "the game to end")
    window.click("a[href$='/review']")
    window.wait_for("#chart svg", seconds=240)
    window.click("button[aria-label='Next move']")
    window.wait_for("#step", "move 2")


def test_a_deck_is_edited_and_saved(window, url):
    window.driver.get(f"{url}/decks/new")
    field = window.wait_for("main input[type=text], main input:not([type])")
    window.run("arguments[0].focus(); arguments[0].select()", field)
    window.xdotool("type", "Our house")
    wait_for(lambda: field.get_property("value") == "Our house")
    window.click("button", "Save")
    wait_for(lambda: "/decks/new" not in window.driver.current_url)
    window.driver.get(f"{url}/decks")
    window.wait_for("main li", "Our house")
