"""A class on one board, its host's page, and a pupil's phone."""

import csv
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from manors.deepwail.game import ROUNDS
from tests.support.browser import PHONE, assert_accessible, assert_fits, assert_translated, resize
from tests.support.client import Visitor
from tests.support.pseudo_language import PSEUDO, pseudo
from tests.support.trials import random_move

PUPILS = [f"Pupil {number}" for number in range(28)] + ["Maximiliane Oberhausener", "<b>Zoë</b>"]

# The smallest name, as a share of the screen's height, and the parts that are cut off or off the screen.
LEGIBILITY = """() => {
  const parts = [...document.querySelectorAll("#board li, #board li > *, .join-code, .qr-code")];
  const isLost = (part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const isOut = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    return isOut || part.scrollWidth > part.clientWidth + 1;
  };
  const sizes = [...document.querySelectorAll(".screen-name")].map((name) => getComputedStyle(name).fontSize);
  const smallest = Math.min(...sizes.map(parseFloat));
  return [smallest / innerHeight, parts.filter(isLost).map((part) => part.textContent)];
}"""


class Pupil:
    """A program that joins by code, and leaves each round after a card or two."""

    def __init__(self, url, code, name):
        self.visitor, self.name, self.chance = Visitor(url), name, random.Random(name)
        challenge = self.visitor.join(code)["challenge"]
        self.table = self.visitor.open("deepwail", challenge=challenge, seats=[{"name": name}])["id"]

    def play_to(self, rounds):
        with self.visitor.connect(self.table) as line:
            while len(scores := line.view["game"].get("board", {}).get("scores", ())) < rounds:
                offers = [offer["move"] for offer in line.view["game"].get("offers", ())]
                wish = "leave" if self.chance.random() < 0.4 else "reveal"
                wished = [move for move in offers if move.get("action", {}).get("kind") == wish]
                assert line.move(0, wished[0] if wished else random_move(line.view, self.chance))["ok"]
        return sum(scores)


@pytest.fixture
def host(server):
    visitor = Visitor(server.url)
    visitor.made = visitor.request("POST", "/api/challenges", json={"game": "deepwail"}).json()
    return visitor


@pytest.mark.slow
def test_a_board_of_thirty_programs_fills_on_the_big_screen(server, host, visit):
    screen = visit(f"{host.made['url']}/screen", {"width": 1920, "height": 1080})
    expect(screen.get_by_text("Nobody is on the board yet.")).to_be_visible()
    code = screen.locator(".join-code").inner_text()
    with ThreadPoolExecutor(len(PUPILS)) as pool:
        pupils = list(pool.map(lambda name: Pupil(server.url, code, name), PUPILS))
        expect(screen.get_by_role("listitem")).to_have_count(30)
        list(pool.map(lambda pupil: pupil.play_to(1), pupils))
        expect(screen.locator(".screen-rounds b")).to_have_count(30)
        expect(screen.get_by_text("Finished: 0 of 30")).to_be_visible()
        totals = dict(zip(PUPILS, pool.map(lambda pupil: pupil.play_to(ROUNDS), pupils), strict=True))
    expect(screen.get_by_text("Finished: 30 of 30")).to_be_visible()
    names, scores = (screen.locator(f".screen-{part}").all_inner_texts() for part in ("name", "score"))
    assert dict(zip(names, map(int, scores), strict=True)) == totals
    assert list(map(int, scores)) == sorted(totals.values(), reverse=True)
    assert_accessible(screen)
    for size in ({"width": 1920, "height": 1080}, {"width": 1280, "height": 720}):
        resize(screen, size)
        smallest, lost = screen.evaluate(LEGIBILITY)
        assert smallest > 1 / 40
        assert lost == []


@pytest.mark.slow
def test_a_pupil_joins_by_code_and_the_host_strikes_closes_and_downloads(server, host, visit):
    Pupil(server.url, host.made["code"], "=Ada").play_to(ROUNDS)
    phone = visit(f"/join?code={host.made['code'].lower()}", PHONE, locale=PSEUDO)
    expect(phone.get_by_role("row", name="=Ada")).to_be_visible()
    assert_translated(phone)
    phone.locator("#name").fill("Ben")
    phone.get_by_role("button", name=pseudo("Take the challenge")).click()
    phone.wait_for_url("**/t/*")

    page = visit("about:blank", PHONE)
    page.context.add_cookies(
        [{"name": "manors", "value": host.cookie.removeprefix("manors="), "url": server.url}]
    )
    page.goto("/records")
    page.get_by_role("link", name="Group challenge").click()
    expect(page.get_by_role("row", name="Ben")).to_contain_text("Under way")
    expect(page.get_by_text("a second browser is a second try")).to_be_visible()
    page.get_by_role("button", name="Strike from the board: Ben").click()
    expect(page.get_by_role("button", name="Put back on the board: Ben")).to_be_visible()
    assert_accessible(page)
    assert_fits(page)
    page.get_by_role("button", name="Close the challenge").click()
    expect(page.get_by_text("This challenge is closed.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the results").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["Name"] for row in rows] == ["'=Ada"]

    phone.goto(f"{host.made['url']}/screen")
    expect(phone.get_by_role("listitem")).to_have_count(1)
    assert_translated(phone)
