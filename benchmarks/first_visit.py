"""What a first visit to each page loads, beside the same files uncompressed.

Run with `python -m benchmarks.first_visit`.
"""

import tempfile
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from tests.support.browser import PHONE, launch
from tests.support.server import running_server

# A path, or the game of a new table; and something that shows once the page has all that it needs.
PAGES = {
    "home": ("/", ".game"),
    "Shaky Manor's rules": ("/rules/shaky", ".challenge svg"),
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
}
FILES = """() => performance.getEntries()
  .filter((entry) => "transferSize" in entry)
  .map((entry) => [entry.transferSize, entry.decodedBodySize])"""


class Weight(NamedTuple):
    files: int
    sent: int
    uncompressed: int


def weigh(browser: Browser, url: str, name: str) -> Weight:
    """Bytes, with an empty cache. What is sent includes the browser's allowance for headers."""
    path, sign = PAGES[name]
    with browser.new_context(viewport=PHONE, base_url=url) as context:
        if not path.startswith("/"):
            game = path.partition("?")[0]
            table = context.request.post("/api/tables", data={"game": game, "start": True}).json()
            path = path.replace(game, table["url"])
        page = context.new_page()
        page.goto(path)
        page.locator(sign).first.wait_for()
        page.wait_for_load_state("networkidle")
        sent, uncompressed = zip(*page.evaluate(FILES), strict=True)
    return Weight(len(sent), sum(sent), sum(uncompressed))


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        running_server(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        print(f"{'page':<22}{'files':>6}{'sent':>10}{'uncompressed':>14}")
        for name in PAGES:
            files, sent, uncompressed = weigh(browser, server.url, name)
            print(f"{name:<22}{files:>6}{sent // 1000:>7} kB{uncompressed // 1000:>11} kB")


if __name__ == "__main__":
    main()
