"""Every moment of the page, held still."""

from playwright.sync_api import expect

from tests.browser.shaky.scenes import Rehearsal, moments, open_stage
from tests.support.browser import DESKTOP, assert_accessible, assert_fits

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
    "trial over": "Time trial finished",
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


def last_move(page):
    message = page.evaluate("said.pop()")
    return message["seat"], message["move"]


def test_every_moment_is_accessible_and_fits_small_screens(visit, store):
    phone = open_stage(visit, size=SMALLEST_PHONE, has_touch=True)
    zoomed = open_stage(visit, size=ZOOMED_DESKTOP)
    for name, table, seat in moments(store):
        for page in (phone, zoomed):
            table.show(page, [seat])
            expect(page.locator(".prompt")).to_contain_text(HEADLINES[name])
            assert_fits(page)
            assert page.evaluate(OFF_THE_SCREEN) == [], name
        # Half way down the lobby, axe would take what is passing under the Start button for a small target.
        phone.locator("#legend").scroll_into_view_if_needed()
        assert_accessible(phone)


def test_the_big_screen_shows_all_boxes_and_the_code_and_replays_the_winning_moment(visit, store):
    page = open_stage(visit, "?screen=big", size=DESKTOP)
    table = Rehearsal(store, 3)
    table.serve_replays(page)
    table.show(page, [])
    assert_accessible(page)

    table.start().until("race").show(page, [])
    expect(page.locator("#boxes canvas")).to_have_count(3)
    expect(page.locator("#notes .join-code")).to_have_text("WMWM")
    expect(page.get_by_role("img", name="0 of 5 points")).to_have_count(3)
    expect(page.locator("#challenge button")).to_have_count(2)
    assert_accessible(page)

    table.until("won").show(page, [])
    expect(page.get_by_role("img", name="Replay of")).to_be_visible()
    assert_accessible(page)


def test_an_object_is_picked_with_the_arrow_keys(visit, store):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    table = Rehearsal(store, 2).start().until("adding")
    table.show(page, [table.state.picker])
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    assert last_move(page) == (
        table.state.picker,
        {"type": "add", "kind": "eye", "round": 1, "phase": "adding"},
    )
    assert page.evaluate("said") == []


def test_a_shake_that_is_still_held_does_not_undo_a_pause(visit, store):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    table = Rehearsal(store, idle=True).start().until("race")
    table.show(page)
    page.keyboard.down("Space")
    table.move("pause").show(page)
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    page.keyboard.down("Space")  # It repeats.
    page.keyboard.up("Space")
    assert page.evaluate("said") == []
    page.keyboard.press("Space")
    assert last_move(page)[1]["type"] == "resume"


def test_the_host_is_offered_a_skip_only_after_two_minutes(visit, store):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    table = Rehearsal(store, idle=True).start().until("race")
    skip = page.get_by_role("button", name="Skip", exact=True)
    table.tick(3590).show(page)
    expect(page.locator("#clock")).to_have_text("1:59")
    expect(skip).to_be_hidden()
    table.tick(100).show(page)
    skip.click()
    assert last_move(page) == (None, {"type": "skip", "round": 1, "phase": "race"})


def test_cards_terms_and_controls_explain_themselves_and_the_keys_come_back(visit, store):
    page = open_stage(visit, size=DESKTOP)
    Rehearsal(store, idle=True, game="variation").start().until("race").tick(30).show(page)
    for button, words in [("All but these", "not on the card"), ("Controls and table", "Gamepad")]:
        page.get_by_role("button", name=button).click()
        expect(page.get_by_role("dialog")).to_contain_text(words)
        assert_accessible(page)
        page.get_by_role("button", name="Close").click()
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Enter")
        assert last_move(page)[1]["type"] == "call"


def test_a_trial_shows_its_ghost_and_the_splits_against_it(visit, store):
    page = open_stage(visit, size=ZOOMED_DESKTOP)
    table = Rehearsal(store, mode="trial").start().until("won")
    table.serve_replays(page)
    table.replays *= 2
    table.until("race").tick(30).show(page)
    without_ghost = page.locator("#boxes canvas").evaluate("(canvas) => canvas.toDataURL()")

    [first] = table.state.splits
    ghost = {"table": "best", "splits": [first + 2, 9, 9, 9, 9]}
    table.people.settings["trial"] |= {"best": first + 38, "ghost": ghost}
    table.show(page)
    expect(page.locator(".splits .is-ahead")).to_have_text("−2.0")
    page.wait_for_function(
        "(before) => document.querySelector('#boxes canvas').toDataURL() !== before", arg=without_ghost
    )
