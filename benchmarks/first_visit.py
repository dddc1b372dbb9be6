"""What a first visit to each page loads in German, beside English and the same files uncompressed.

Run with `python -m benchmarks.first_visit`.
"""

import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from manors.adapters.shaky import wire
from tests.support.browser import PHONE, launch
from tests.support.client import Visitor
from tests.support.server import running_server
from tests.support.trials import random_move

# A path, or the game of a new table; and something that shows once the page has all that it needs.
PAGES = {
    "home": ("/", ".game"),
    "Shaky Manor's rules": ("/rules/shaky", ".example-cards svg"),
    "Deepwail's rules": ("/rules/deepwail", ".gallery .card"),
    "a Shaky Manor table": ("shaky", "#boxes canvas"),
    "the big screen": ("shaky?screen=big", "#boxes canvas"),
    "a Deepwail table": ("deepwail", ".candidate"),
    "a new Deepwail game": ("/deepwail/new", "h1"),
    "joining": ("/join", "h1"),
    "moving one's records": ("/me", "h1"),
    "the decks": ("/decks", "h1"),
    "records": ("/records", "h1"),
    "the deck editor": ("/decks/starter", ".card"),
    "a balance report": ("/decks/{deck}/balance", "#warnings"),
    "a review": ("/t/{game}/review", "#account h2"),
    "a replay": ("/t/{match}/replay/1", "#stage canvas"),
    "the ladder": ("/shaky/ladder", "[data-level]"),
    "the manors": ("/manors", "[data-id]"),
    "the manor editor": ("/manors/maze", "#grid button"),
    "a challenge": ("/c/{challenge}", "#actions .button"),
    "a challenge's screen": ("/c/{challenge}/screen", "#board :not(.loading)"),
}
SMALL_DECK = Path(__file__).parents[1] / "tests" / "fixtures" / "decks" / "small.toml"
SOLVE_MS = 100_000
FILES = """() => performance.getEntries()
  .filter((entry) => "transferSize" in entry)
  .map((entry) => [entry.transferSize, entry.decodedBodySize])"""


class Weight(NamedTuple):
    files: int
    sent: int
    uncompressed: int


class Player(NamedTuple):
    """A player with a deck, a challenge and a finished game of each kind, and the ids of those."""

    cookie: str
    ids: dict[str, str]


def play_both_games(url: str) -> Player:
    """With a small deck, which is soon solved; and the first lesson, which a tilt to the right wins."""
    player, chance = Visitor(url), random.Random(1)
    upload = "/api/deepwail/decks/upload?filename=small.toml"
    deck = player.request("POST", upload, content=SMALL_DECK.read_bytes()).json()["id"]
    game = player.open("deepwail", settings={"deck": deck, "seed": 1}, start=True)["id"]
    with player.connect(game) as line:
        while line.view["table"]["status"] != "over":
            line.move(0, random_move(line.view, chance))
    match = player.open("shaky", settings={"mode": "tutorial"}, start=True)["id"]
    with player.connect(match) as line:
        while not line.view["game"]["replays"]:
            line.socket.send(b"\0" + wire.INPUT.pack(1, wire.FULL, 0, 0))
            line.receive()
    challenge = player.request("POST", "/api/challenges", json={"game": "shaky"}).json()["id"]
    return Player(player.cookie, {"deck": deck, "game": game, "match": match, "challenge": challenge})


@contextmanager
def opened(
    browser: Browser, url: str, name: str, language: str, player: Player | None = None
) -> Iterator[Page]:
    """One of `PAGES` on a phone with an empty cache, once it has all that it needs."""
    path, sign = PAGES[name]
    with browser.new_context(viewport=PHONE, base_url=url, locale=language) as context:
        if player and ("{" in path or path == "/records"):
            cookie, value = player.cookie.split("=")
            context.add_cookies([{"name": cookie, "value": value, "url": url}])
            path = path.format(**player.ids)
        elif not path.startswith("/"):
            game = path.partition("?")[0]
            table = context.request.post("/api/tables", data={"game": game, "start": True}).json()
            path = path.replace(game, table["url"])
        page = context.new_page()
        page.goto(path)
        page.locator(sign).first.wait_for(timeout=SOLVE_MS)
        yield page


def weigh(browser: Browser, url: str, name: str, language: str, player: Player | None = None) -> Weight:
    """In bytes. What is sent includes the browser's allowance for headers."""
    with opened(browser, url, name, language, player) as page:
        page.wait_for_load_state("networkidle")
        sent, uncompressed = zip(*page.evaluate(FILES), strict=True)
    return Weight(len(sent), sum(sent), sum(uncompressed))


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        running_server(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        browser, player = launch(playwright), play_both_games(server.url)
        print(f"{'page':<22}{'files':>6}{'English':>10}{'German':>10}{'uncompressed':>14}")
        for name in PAGES:
            english, german = (weigh(browser, server.url, name, each, player) for each in ("en", "de"))
            sizes = (
                f"{english.sent // 1000:>7} kB{german.sent // 1000:>7} kB{german.uncompressed // 1000:>11} kB"
            )
            print(f"{name:<22}{german.files:>6}{sizes}")


if __name__ == "__main__":
    main()
