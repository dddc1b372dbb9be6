"""Any manor on any screen: how large its boxes are, and what stands around them."""

import itertools

from playwright.sync_api import expect

from manors.shaky.built_in import built_in_manor
from tests.browser.shaky.scenes import open_stage, racing, show, show_status, table_of
from tests.support.browser import PHONE, TELEVISION, assert_accessible, resize

PHONE_ON_ITS_SIDE = {"width": PHONE["height"], "height": PHONE["width"]}

PLACES = """(selector) => [...document.querySelectorAll(selector)].map((part) => {
  const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
  return { left, top, right, bottom, width, height };
})"""


def places(page, selector):
    return page.evaluate(PLACES, selector)


def assert_in_view_and_apart(page, selector):
    parts, size = places(page, selector), page.viewport_size
    for part in parts:
        assert (
            min(part["left"], part["top"], size["width"] - part["right"], size["height"] - part["bottom"])
            > -1
        )
    for one, other in itertools.combinations(parts, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) < 1, (one, other)


def test_boxes_fill_the_big_screen_and_the_code_stays_in_view(visit):
    page = open_stage(visit, "?screen=big", size=TELEVISION)
    for seats, manor, least in [
        (1, "maze", 0.55),
        (2, "rulebook", 0.4),
        (4, "tower", 0.6),
        (7, "rulebook", 0.55),
    ]:
        show(page, racing(table_of(seats, manor=manor), 1), [])
        filled = sum(box["width"] * box["height"] for box in places(page, "#boxes canvas"))
        assert filled > least * TELEVISION["width"] * TELEVISION["height"], (seats, manor)
        assert_in_view_and_apart(page, ".seat-box, .card-place, .invitation, .headline, #pinned-code")

    show(page, table_of(8, start=False), [])
    page.locator("#lobby").evaluate("(lobby) => lobby.scrollTo(0, lobby.scrollHeight)")
    expect(page.locator("#pinned-code")).to_be_in_viewport(ratio=1)
    expect(page.locator("#pinned-code")).to_contain_text("WMWM")


def test_a_phone_shows_any_manor_large_its_rivals_as_progress_and_the_right_card(visit):
    page = open_stage(visit, size=PHONE, has_touch=True)
    # The least length of the box's longer side, upright and on its side.
    for manor, lengths in [("cottage", (330, 260)), ("tower", (380, 380)), ("maze", (380, 340))]:
        table = racing(table_of(4, manor=manor), 1)
        show(page, table)
        room = built_in_manor(manor).rooms[table.state.race.challenge.room]
        expect(page.locator(".is-room text")).to_have_text(room.name)
        for size, least in zip((PHONE, PHONE_ON_ITS_SIDE), lengths, strict=True):
            resize(page, size)
            [box] = places(page, "#boxes canvas")
            assert max(box["width"], box["height"]) > least, (manor, size)
            assert_in_view_and_apart(page, ".seat-box, .card-place")

    resize(page, PHONE)
    show_status(page, closeness=[5, 0, 3, 5], lag=[90, None, 250, 90])
    expect(page.locator("#rivals canvas:visible")).to_have_count(0)
    bars = page.get_by_role("meter").evaluate_all("(bars) => bars.map((bar) => bar.ariaValueNow)")
    assert bars == ["0", "3", "5"], "the player's own is not among them"
    expect(page.locator("#rivals").get_by_role("img", name="Lag: 250")).to_be_visible()
    expect(page.locator(".nameplate .badge:visible")).to_have_count(4)
    assert_accessible(page)


def test_keys_tilt_a_turned_manor_the_way_that_it_is_seen(visit):
    hear_inputs = "WebSocket.prototype.send = (data) => { if (data.length === 9) window.input = data; };"
    page = open_stage(visit, size=PHONE, script=hear_inputs)
    show(page, racing(table_of(1, manor="tower"), 1))
    page.keyboard.down("ArrowRight")
    tilt = (
        "() => window.input && [3, 5].map((at) => Math.sign(new DataView(input.buffer).getInt16(at, true)))"
    )
    page.wait_for_function(f"() => String(({tilt})()) === '1,0'")
    resize(page, PHONE_ON_ITS_SIDE)  # The tower now lies with its top to the right.
    page.wait_for_function(f"() => String(({tilt})()) === '0,-1'")
