"""No button appears, moves or takes the focus under a finger or a key, and is live at once."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, press_when_live

# Each press of a button is noted, and then runs `after`.
BUTTONS = """async () => {
  const { h, patch } = await import("/static/dom.js");
  window.pressed = [];
  window.after = () => {};
  window.show = (...keys) => patch(main, keys.map((key) => h("button", {
    id: key, "data-key": key, class: "button wide", "data-instant": key === "instant",
    onclick: () => { pressed.push(key); after(key); },
  }, key)));
}"""


@pytest.fixture
def buttons(visit):
    def buttons(setup, **options):
        page = visit("/join", PHONE, reduced_motion="reduce", **options)
        # Time stands still until the test moves it, so a busy machine changes nothing.
        page.clock.install(time=0)
        page.clock.pause_at(60)
        page.evaluate(BUTTONS)
        page.evaluate(f"() => {{ {setup} }}")
        page.clock.run_for(1000)
        return page

    return buttons


def centre(page, key):
    box = page.locator(f"#{key}").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("finger", [False, True])
@pytest.mark.parametrize(
    ("change", "second", "waits"),
    [
        ("show('new', 'b')", "new", True),
        ("show('b', 'a')", "b", True),
        (
            "a.disabled = true; setTimeout(() => { a.disabled = false; }, 50)",
            "a",
            True,
        ),
        ("show('a', 'b', 'c')", "a", False),
        ("show('instant')", "instant", False),
    ],
)
def test_a_second_tap_waits_only_for_a_button_that_was_not_there(buttons, finger, change, second, waits):
    page = buttons(f"show('a', 'b'); after = () => {{ after = () => {{}}; {change} }}", has_touch=finger)
    place, tap = centre(page, "a"), page.touchscreen.tap if finger else page.mouse.click
    tap(*place)
    page.clock.run_for(150)
    assert page.locator(f"#{second}").is_disabled() == waits
    tap(*place)
    assert page.evaluate("pressed") == ["a"] + [second] * (not waits)
    page.clock.run_for(300)
    tap(*place)
    assert page.evaluate("pressed") == ["a"] + [second] * (2 - waits)


@pytest.mark.parametrize("finger", [False, True])
def test_a_finger_may_be_over_any_new_button_but_a_mouse_is_where_it_is(buttons, finger):
    page = buttons("show('a')", has_touch=finger)
    page.evaluate("show('a', 'b')")
    page.clock.run_for(100)
    (page.touchscreen.tap if finger else page.mouse.click)(*centre(page, "b"))
    assert page.evaluate("pressed") == ["b"] * (not finger)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_waits_for_a_focus_that_the_page_moved_and_never_repeats(buttons, key):
    page = buttons("show('a'); a.focus(); after = (key) => key === 'a' && show('a', 'b', 'c') && b.focus()")
    page.keyboard.press(key)
    page.keyboard.press(key)
    assert page.evaluate("pressed") == ["a"]
    page.keyboard.press("Tab")
    for _ in range(3):
        page.keyboard.down(key)
    page.keyboard.up(key)
    assert page.evaluate("pressed") == ["a", "c"]


def test_a_double_tap_neither_closes_the_sheet_that_it_opens_nor_answers_it(visit):
    page = visit("/join", PHONE, reduced_motion="reduce")
    page.locator("#language").dblclick()
    expect(page.get_by_role("dialog")).to_be_visible()
    with page.expect_navigation():
        press_when_live(page)


def test_an_invalid_field_is_brought_into_view_or_named(visit):
    page = visit("/join")
    page.evaluate("""() => {
      main.innerHTML = `<form><details><summary>More</summary><p hidden><label>Seed
        <input id="seed" value="abc" pattern="[0-9]*"></label></p></details><button>Go</button></form>`;
    }""")
    page.get_by_role("button", name="Go").click()
    expect(page.locator("#seed")).to_be_focused()
    named = page.evaluate("""() => {
      seed.style.display = "none";
      seed.checkValidity();
      return toasts.textContent;
    }""")
    assert named.startswith("Seed: ")


def test_a_tick_box_that_is_pushed_under_a_finger_waits_too(buttons):
    boxes = "['a', 'b'].map((id) => `<label class=check id=${id}><input type=checkbox>${id}</label>`)"
    page = buttons(f"main.innerHTML = {boxes}.join('<br>')", has_touch=True)
    place = centre(page, "b")
    page.evaluate("() => a.before(b, document.querySelector('main br'))")
    for wait, is_ticked in ((150, False), (300, True)):
        page.clock.run_for(wait)
        page.touchscreen.tap(*place)
        assert page.locator("#a input").is_checked() == is_ticked
