"""A small child's game: help, head starts, gestures, and reading aloud."""

import pytest
from playwright.sync_api import expect

from manors.tables.adapter import Seat
from tests.adapters.shaky.bench import Bench
from tests.browser.shaky.scenes import moments, open_stage, racing, show, table_of
from tests.browser.shaky.test_devices import GAMEPADS
from tests.support.browser import DESKTOP, PHONE

CHILD = Seat("Ada", options={"auto_call": True, "marked": True, "lead": True})

VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [{ lang: "en-GB", localService: true }],
  speak: ({ text }) => spoken.push(text),
  cancel() {},
} });
"""

HELD_FLAT = """setInterval(() => {
  if (location.host) dispatchEvent(new DeviceOrientationEvent("deviceorientation", { beta: 0, gamma: 0 }));
}, 50);"""

WITHOUT_A_PICTURE = """() => {
  const shown = (root, selector) => [...root.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  return shown(document, ":is(#overlay, .control-bar, #skip) :is(button, .button)")
    .filter((button) => shown(button, "svg").length === 0)
    .map((button) => button.textContent);
}"""


def test_a_child_whose_done_is_called_for_them_is_not_told_to_call_and_cannot(visit):
    page = open_stage(visit)
    show(page, racing(Bench([CHILD, Seat("Bo")])))
    expect(page.locator("#headline")).to_contain_text("Only the meeple and the chests.")
    assert "Done" not in page.locator("#table").inner_text()
    page.keyboard.press("Enter")
    assert page.evaluate("said") == []


def test_done_waits_through_anothers_head_start(visit):
    page = open_stage(visit)
    table, done = racing(Bench([CHILD, Seat("Bo")]), 5), page.get_by_role("button", name="Done!").last
    show(page, table, [1])
    expect(done).to_be_disabled()
    expect(page.locator("#overlay")).to_be_empty()
    page.keyboard.press("Enter")
    assert page.evaluate("said") == []
    show(page, racing(table, 300), [1])
    expect(done).to_be_enabled()
    expect(page.locator("#overlay")).to_have_text("Go!")


@pytest.mark.parametrize(
    ("options", "script", "sign"),
    [
        ({"size": DESKTOP}, "", ".is-pressed"),
        ({"size": PHONE, "has_touch": True}, "", ".is-dragged"),
        ({"size": DESKTOP}, GAMEPADS + "plugIn(0);", ".is-pushed"),
        (
            {"size": PHONE, "has_touch": True},
            HELD_FLAT,
            ".is-tipped",
        ),
    ],
    ids=["keys", "touch", "pad", "phone"],
)
def test_each_lesson_shows_a_gesture_of_its_own_for_the_device(visit, options, script, sign):
    page, tutorial, pictures = (
        open_stage(visit, script=script, **options),
        table_of(1, mode="tutorial"),
        set(),
    )
    for lesson in range(4):
        if lesson == 3:
            tutorial.until("flip").move(0, "flip")
        show(page, racing(tutorial, 1))
        expect(page.locator(f"#gesture {sign}").first).to_be_visible()
        pictures.add(page.locator(".gesture").screenshot())
        tutorial.solve(0)
        if lesson < 3:
            tutorial.until("won")
    assert len(pictures) == 4


def test_a_child_is_shown_how_to_mix_and_how_to_tilt_until_they_do(visit):
    page, table = open_stage(visit), Bench([CHILD, Seat("Bo")])
    show(page, table)
    expect(page.locator(".gesture")).to_have_attribute("data-key", "shake keys")
    show(page, racing(table))
    expect(page.locator(".gesture")).to_have_attribute("data-key", "tilt keys")
    page.keyboard.down("ArrowLeft")
    expect(page.locator(".gesture")).to_be_hidden()


@pytest.mark.slow
def test_every_button_of_a_game_has_a_picture(visit, store):
    page = open_stage(visit, size=PHONE, has_touch=True)
    for name, table in moments(store):
        show(page, table)
        assert page.evaluate(WITHOUT_A_PICTURE) == [], name


def test_the_switch_reads_the_prompt_and_the_card_aloud(visit):
    page = open_stage(visit, script=VOICE, size=PHONE, has_touch=True)
    table = table_of(1, game="2").until("flip")
    show(page, table)
    assert page.evaluate("spoken") == []
    page.locator("#menu").tap()
    switch = page.get_by_role("dialog").get_by_role("button", name="Read aloud")
    switch.tap()
    expect(switch).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    show(page, racing(table))
    show(page, racing(table))
    page.get_by_role("button", name="In this room").tap()
    flip, race, card = page.evaluate("spoken")
    assert flip.startswith("Your turn to flip")
    assert race.startswith("Into the ")
    assert "Only these: " in race
    assert card.endswith("An object in a doorway does not count.")
