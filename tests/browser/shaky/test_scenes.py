"""Every moment of the page, held still."""

import re

import pytest
from playwright.sync_api import expect

from manors.shaky import ROOMS
from tests.adapters.shaky.test_trial import trial
from tests.browser.shaky.scenes import moments, open_stage, racing, serve_replays, show, table_of
from tests.support.browser import (
    DESKTOP,
    PHONE,
    TELEVISION,
    assert_accessible,
    assert_fits,
    assert_translated,
    press_when_live,
    resize,
)
from tests.support.pseudo_language import PSEUDO, pseudo

SMALLEST_PHONE = {"width": 320, "height": 568}
ZOOMED_DESKTOP = {"width": 640, "height": 360}

HEADLINES = {
    "lobby": "Try your box",
    "mixing": "Shake up",
    "flip": "Your turn to flip",
    "countdown": "Get ready",
    "race": "Into the",
    "wrong call": "Not yet!",
    "paused": "Paused",
    "won": "the card!",
    "adding": "You pick an object",
    "over": "the game!",
    "passing": "Pass the box",
    "crowded race": "All but",
    "skipped": "Card skipped",
    "trial": "Into the",
    "trial over": "A gold medal!",
    "practice": "Practice box",
    "lesson": "Meeple to the",
    "lessons over": "Ready for a race?",
}

# Unless the page scrolls by design, as the lobby and the ending do.
OFF_THE_SCREEN = """() => [...document.querySelectorAll("canvas, button")]
  .filter((element) => !element.closest("[data-phase=lobby], .ending"))
  .filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  })
  .map((element) => element.outerHTML.slice(0, 100))"""

RIVALS_FIT = """() => {
  const rail = document.getElementById("rivals").getBoundingClientRect();
  return [...document.querySelectorAll("#rivals .seat-box")]
    .map((station) => station.getBoundingClientRect())
    .every(({ top, bottom, width }) => top >= rail.top - 1 && bottom <= rail.bottom + 1 && width >= 40);
}"""

# The least gap between a rival's name and their points, which stand beside it or under it.
NAME_TO_POINTS = """() => Math.min(...[...document.querySelectorAll("#rivals .nameplate")].map((plate) => {
  const place = (part) => plate.querySelector(part).getBoundingClientRect();
  const [name, points] = [place(".name"), place(".points")];
  return Math.max(points.left - name.right, points.top - name.bottom);
}))"""


def last_move(page):
    message = page.evaluate("said.pop()")
    return message["seat"], message["move"]


@pytest.mark.slow
def test_every_moment_is_accessible_and_fits_small_screens(visit, store):
    phone = open_stage(visit, size=SMALLEST_PHONE, has_touch=True)
    zoomed = open_stage(visit, size=ZOOMED_DESKTOP)
    for name, table in moments(store):
        for page in (phone, zoomed):
            show(page, table)
            expect(page.locator(".prompt")).to_contain_text(HEADLINES[name])
            assert_fits(page)
            assert page.evaluate(OFF_THE_SCREEN) == [], name
        # Half way down the lobby, axe would take what is passing under the Start button for a small target.
        phone.locator("#legend").scroll_into_view_if_needed()
        assert_accessible(phone)


@pytest.mark.slow
def test_every_moment_is_translated_and_has_room_for_longer_words(visit, store):
    phone = open_stage(visit, size=PHONE, has_touch=True, locale=PSEUDO)
    laptop = open_stage(visit, size=DESKTOP, locale=PSEUDO)
    for name, table in moments(store):
        for page in (phone, laptop):
            show(page, table)
            assert_translated(page, allowed=["WMWM"])
            assert page.locator("#table").evaluate("(table) => table.scrollWidth <= table.clientWidth"), name
    tutorial = table_of(1, mode="tutorial")
    for _ in range(2):
        tutorial.tick()
        tutorial.solve(0)
        show(phone, racing(tutorial.until("won")))
        assert_translated(phone)
    for shared in (table_of(2, start=False), racing(table_of(2))):
        show(phone, shared, [0, 1])
        assert_translated(phone, allowed=["WMWM"])
    show(phone, racing(table_of(4)))
    for button in ("#menu", ".card-place", ".help-mark"):
        phone.locator(button).first.click()
        expect(phone.get_by_role("dialog")).to_be_visible()
        assert_translated(phone, allowed=["WMWM"])
        phone.keyboard.press("Escape")
    expect(phone.locator(".is-room text")).to_have_text(
        re.compile("|".join(re.escape(pseudo(room.name)) for room in ROOMS))
    )


def test_the_big_screen_shows_all_boxes_and_the_code_and_replays_the_winning_moment(visit):
    page = open_stage(visit, "?screen=big", size=DESKTOP)
    show(page, table_of(3, start=False), [])
    assert_accessible(page)

    table = racing(table_of(3))
    serve_replays(page, table)
    show(page, table, [])
    expect(page.locator("#boxes canvas")).to_have_count(3)
    expect(page.locator("#notes .join-code")).to_have_text("WMWM")
    expect(page.get_by_role("img", name="0 of 5 points")).to_have_count(3)
    expect(page.locator("#cards button")).to_have_count(2)
    assert_accessible(page)

    show(page, table.win(2), [])
    expect(page.get_by_role("img", name="Replay of")).to_be_visible()
    assert_accessible(page)


def test_an_object_is_picked_with_the_arrow_keys(visit):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    show(page, table_of(2).win(1).until("adding"))
    page.keyboard.press("ArrowRight")
    press_when_live(page)
    assert last_move(page) == (0, {"type": "add", "kind": "eye", "round": 1, "phase": "adding"})
    assert page.evaluate("said") == []


def test_a_shake_that_is_still_held_does_not_undo_a_pause(visit):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    table = racing(table_of(1))
    show(page, table)
    page.keyboard.down("Space")
    table.move(0, "pause")
    show(page, table)
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    page.keyboard.down("Space")  # It repeats.
    page.keyboard.up("Space")
    assert page.evaluate("said") == []
    press_when_live(page, "Space")
    assert last_move(page)[1]["type"] == "resume"


def test_the_host_is_offered_a_skip_only_after_two_minutes(visit):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    table = racing(table_of(1), 3590)
    skip = page.get_by_role("button", name="Skip", exact=True)
    show(page, table)
    expect(page.locator("#clock")).to_have_text("1:59")
    expect(skip).to_be_hidden()
    show(page, racing(table, 100))
    skip.click()
    assert last_move(page) == (None, {"type": "skip", "round": 1, "phase": "race"})


def test_cards_terms_and_controls_explain_themselves_and_the_keys_come_back(visit):
    page = open_stage(visit, size=DESKTOP)
    show(page, racing(table_of(1, game="variation")))
    for button, words in [("All but these", "not on the card"), ("Controls and table", "Gamepad")]:
        page.get_by_role("button", name=button).click()
        expect(page.get_by_role("dialog")).to_contain_text(words)
        assert_accessible(page)
        page.get_by_role("button", name="Close").click()
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Enter")
        assert last_move(page)[1]["type"] == "call"


def test_on_an_upright_phone_a_rivals_box_stands_as_ones_own_does(visit):
    page = open_stage(visit, size=PHONE)
    show(page, racing(table_of(2)))
    own, rival = (page.locator(f"#{grid} canvas").bounding_box() for grid in ("boxes", "rivals"))
    assert own["height"] > own["width"] > rival["width"] < rival["height"]


def test_after_practice_the_bot_is_raced_at_the_game_that_was_chosen(visit):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    practice = table_of(1, mode="practice", game="variation")
    practice.move(0, "finish")
    show(page, practice)
    with page.expect_request("**/api/tables") as asked:
        page.get_by_role("button", name="Race a bot").click()
    assert asked.value.post_data_json["settings"] == {"game": "variation", "manor": "rulebook"}


def test_seven_rivals_keep_to_their_rail_as_the_window_changes(visit):
    page = open_stage(visit, size=DESKTOP)
    show(page, racing(table_of(8)))
    for size in (TELEVISION, PHONE):
        resize(page, size)
        page.wait_for_function(RIVALS_FIT)
        assert page.evaluate(NAME_TO_POINTS) >= 2


def test_a_rivals_help_is_named_on_a_tap_and_in_the_menu(visit):
    page = open_stage(visit, size=PHONE, has_touch=True)
    show(page, racing(table_of(4)))
    page.locator("#rivals .help-mark").tap()
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(
        ["“Done!” is called for them", "The wanted objects are marked"]
    )
    page.get_by_role("button", name="Close").tap()
    show(page, racing(table_of(8)))
    page.locator("#menu").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Help: Calls itself and Marked")


def test_the_clock_keeps_clear_of_the_header_when_a_small_phone_is_turned(visit):
    page = open_stage(visit, size=SMALLEST_PHONE, has_touch=True)
    show(page, racing(table_of(2)))
    resize(page, {"width": 568, "height": 320})
    clock, button = (page.locator(part).bounding_box() for part in ("#clock", "#phone-tilt"))
    assert clock["x"] + clock["width"] <= button["x"]


def test_the_race_clock_keeps_its_icon_from_second_to_second(visit):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    table = racing(table_of(1))
    show(page, table)
    icon = page.locator("#clock use").element_handle()
    show(page, racing(table, 30))
    expect(page.locator("#clock")).to_have_text("0:01")
    assert icon.evaluate("(icon) => icon.isConnected")


def test_an_enlarged_card_closes_when_its_round_is_over(visit):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    table = racing(table_of(1))
    show(page, table)
    page.get_by_role("button", name="In this room").click()
    show(page, racing(table))
    expect(page.get_by_role("dialog")).to_be_visible()
    show(page, table.win(0).until("mixing"))
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_call_that_comes_as_the_game_is_paused_does_not_resume_it(visit):
    # The page's clock stands, so the new button stays new however slow the test is.
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    table = racing(table_of(2))
    show(page, table)
    page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    table.move(1, "pause")
    show(page, table)
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    for key in ("Enter", "KeyE", "Space"):
        page.keyboard.press(key)
    assert page.evaluate("said") == []


def test_a_trial_that_was_left_goes_on_from_its_time(visit, store):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    table = racing(trial(store), 300)
    table.move(0, "pause")
    table.load()
    table.tick()
    table.move(0, "resume")
    show(page, racing(table, 30))
    expect(page.locator("#clock")).to_have_text("11.0 s")
    show(page, table.win(0, after=29))
    expect(page.locator("#headline")).to_have_text(
        "Done in 12.0 sThat includes 10.0 s from before the break."
    )
    expect(page.locator(".splits li").first).to_contain_text("12.0 s")
    expect(page.locator("#clock")).to_have_text("12.0 s")
