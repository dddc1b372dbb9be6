import re

import pytest
from playwright.sync_api import expect

from manors.storage.schema import tables
from tests.browser.shaky.page import Table
from tests.browser.shaky.typist import race_by_keys
from tests.support.browser import DESKTOP, assert_accessible, press_when_live

# A table's secret fixes its deal and its mixing. This one leaves the first seat one object to bring in.
SHORT_RACE = b"428"

# Twenty frames a second. For each, `rivalsDrawn` has the small boxes that were drawn in it.
SLOW_SCREEN = """
window.rivalsDrawn = [];
let drawn = null;
window.requestAnimationFrame = (draw) => setTimeout(() => {
  drawn = [];
  draw(performance.now());
  if (drawn.length) rivalsDrawn.push(drawn);
  drawn = null;
}, 50);
const { clearRect } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.clearRect = function (...area) {
  if (this.canvas.closest("#rivals")) drawn?.push(this.canvas);
  clearRect.apply(this, area);
};
"""


def test_a_whole_match_in_two_browsers_is_won_through_key_presses_alone(visit, server_store):
    def rig(table_id):
        with server_store.database.writing() as connection:
            connection.execute(tables.update().where(tables.c.id == table_id).values(secret=SHORT_RACE))

    table = {"seats": [{"name": "Ada"}], "settings": {"game": "2", "points": 2}}
    ada = Table.open(visit, table=table, rig=rig)
    bo = Table.join(visit, ada.view["table"]["code"], "<b>Bo</b>")
    ada.button("Treasure hunt Game 1").click()
    expect(bo.page.locator("#lobby")).to_contain_text("Treasure hunt, first to 2")
    ada.button("Fewer points").click()
    ada.page.locator(".seat-help summary").nth(1).click()
    ada.page.get_by_label("The wanted objects are marked").nth(1).click()
    expect(bo.page.locator("#lobby")).to_contain_text("Help: Marked")
    bo.button("Ready").click()
    expect(ada.page.locator("#lobby .chip.good")).to_have_text("Ready")
    ada.button("Start the game").click()

    ada.flip()
    expect(ada.page.locator("#rivals")).to_contain_text("<b>Bo</b>")
    expect(ada.page.get_by_role("button", name="Help: Marked")).to_be_visible()

    bo.race()
    bo.page.keyboard.press("Enter")
    expect(bo.page.locator("#announcements")).to_contain_text("You call too soon.")

    bo.page.keyboard.press("p")
    ada.button("Resume").wait_for()
    press_when_live(ada.page)
    expect(ada.button("Resume")).to_be_hidden()

    race_by_keys(ada)
    expect(ada.page.locator(".ending h2")).to_have_text("You win the game!")
    expect(bo.page.locator(".ending h2")).to_contain_text(re.compile("Ada. wins the game!"))
    replay = bo.page.locator(".ending .replays a").last.get_attribute("href")
    assert bo.page.request.get(replay).ok

    expect(bo.page.locator(".ending h2")).to_be_focused()  # So a stray Enter starts no new game.
    finished = ada.page.url
    ada.button("Play again").click()
    ada.page.wait_for_url(lambda url: url != finished)
    bo.page.reload()
    bo.page.get_by_text("Go to the next game").click()
    bo.page.wait_for_url(ada.page.url)
    expect(bo.page.locator(".seat-box.is-steered")).to_be_visible()


def test_a_reload_returns_to_the_same_box_and_a_latecomer_watches(visit):
    host = Table.open(visit, table={"seats": [{"name": "Ada"}, {"bot": "easy"}], "settings": {"game": "2"}})
    host.button("Start the game").click()
    host.button("Pause").click()
    host.button("Resume").wait_for()
    host.page.reload()
    expect(host.page.locator(".is-steered .name")).to_contain_text("Ada")

    guest = Table.arrive(visit, f"/j/{host.view['table']['code']}", "")
    guest.button("Watch").click()
    expect(guest.page.locator("#legend")).to_have_text("You are watching.")
    expect(guest.page.locator("#boxes canvas")).to_have_count(2)
    expect(guest.button("Resume")).to_be_hidden()
    host.button("Resume").click()
    assert len(guest.box(1).kinds) == 12


@pytest.mark.slow
def test_the_host_frees_a_seat_in_mid_match_and_a_latecomer_takes_it(visit):
    host = Table.open(visit, table={"seats": [{"name": "Ada"}]})
    code = host.view["table"]["code"]
    Table.join(visit, code, "Bo").page.goto("about:blank")
    host.page.locator(".seat-help summary").nth(1).click()
    host.page.get_by_label("The wanted objects are marked").nth(1).click()
    host.button("Start the game").click()
    host.button("Pause").click()
    host.page.locator("#menu").click()
    assert_accessible(host.page)
    host.button("Host’s controls").click()
    host.page.get_by_role("button", name=re.compile("Remove .Bo.")).click()
    host.page.get_by_role("button", name="Free the seat").click()
    host.page.wait_for_function("() => heard.view.table.seats[1].vacant")
    host.page.get_by_role("dialog", name="Host’s controls").get_by_role("button", name="Close").click()
    expect(host.page.locator("#rivals .notice")).to_have_text("Free seat")
    cy = Table.join(visit, code, "Cy")
    assert (cy.view["you"]["seats"], cy.view["table"]["seats"][1]["name"]) == ([1], "Cy")
    assert cy.view["game"]["seats"][1]["help"] == []
    expect(cy.button("Done!")).to_be_visible()

    seat = host.page.get_by_role("dialog").get_by_role("listitem").filter(has_text="Cy")
    seat.get_by_text("Help for a small child").click()
    seat.get_by_label("is called for them").click()
    expect(cy.button("Done!")).to_be_hidden()
    assert cy.view["game"]["seats"][1]["help"] == ["auto_call"]


@pytest.mark.slow
def test_a_new_name_finds_its_seat_after_the_seats_have_moved_up(visit):
    host = Table.open(visit, table={"seats": [{"name": "Ada"}, {"bot": "easy"}]})
    guest = Table.join(visit, host.view["table"]["code"], "Bo")
    guest.page.get_by_role("link", name=re.compile("Rename .Bo")).click()
    guest.page.fill("#name", "Cy")
    host.page.get_by_role("button", name="Remove").first.click()
    expect(host.page.locator(".lobby-name")).to_have_text(["Ada", "Bo"])
    guest.page.keyboard.press("Enter")
    expect(host.page.locator(".lobby-name")).to_have_text(["Ada", "Cy"])


@pytest.mark.slow
def test_the_tutorial_teaches_one_control_at_a_time(visit):
    pupil = Table.open(visit, table={"settings": {"mode": "tutorial"}, "start": True})
    words, keyboard = pupil.page.locator("#headline"), pupil.page.keyboard

    for lesson, advice, keys in [
        (1, "Hold an arrow key", ["ArrowRight"]),
        (2, "Hold Shift", ["Shift", "ArrowRight"]),
        (3, "Hold Space", ["ArrowRight", "Space"]),
    ]:
        expect(words).to_contain_text(advice)
        for key in keys:
            keyboard.down(key)
        # Watched in the page, so that the keys are let go before the next lesson begins.
        pupil.page.wait_for_function(f"() => heard.view.game.result || heard.view.game.round > {lesson}")
        for key in keys:
            keyboard.up(key)

    pupil.button("Flip the card").wait_for()
    press_when_live(pupil.page)
    expect(words).to_contain_text("press Enter to call")
    race_by_keys(pupil)
    pupil.button("Race a bot").click()
    expect(pupil.page.get_by_role("img", name="easy bot").first).to_be_attached()


def test_the_tutorial_can_be_skipped(visit):
    pupil = Table.open(visit, table={"settings": {"mode": "tutorial"}, "start": True})
    expect(pupil.page.locator("#legend")).to_have_text(re.compile("shake$"))
    pupil.button("Skip").click()
    expect(pupil.button("Race a bot")).to_be_focused()


def test_on_a_slow_screen_the_rivals_boxes_take_turns(visit):
    seats = [{}, {"bot": "easy"}, {"bot": "easy"}]
    player = Table.open(visit, script=SLOW_SCREEN, size=DESKTOP, table={"seats": seats, "start": True})
    player.page.wait_for_function("() => new Set(rivalsDrawn.slice(10).flat()).size === 2")
    assert player.page.evaluate("() => Math.max(...rivalsDrawn.slice(10).map((frame) => frame.length))") == 1
    player.page.close()
