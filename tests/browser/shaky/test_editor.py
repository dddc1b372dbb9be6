import json
import re

import pytest
from playwright.sync_api import expect

from manors.adapters.shaky.plan import floor_plan
from manors.shaky.built_in import built_in_manor
from manors.shaky.files import load_manor
from manors.shaky.manor import Manor
from tests.browser.shaky.page import Table
from tests.support.browser import PHONE, assert_accessible, assert_fits, assert_translated
from tests.support.client import Visitor
from tests.support.pseudo_language import PSEUDO, pseudo

BUILT = Manor(
    "<b>Hut",
    [["Kitchen", "Library", "Gallery"], ["Cellar", "Attic", ""]],
    mousehole=[["Kitchen", "Library"]],
    ice=["Gallery"],
)


def spot(page, name):
    return page.locator("#grid").get_by_role("button", name=name)


@pytest.mark.slow
def test_a_manor_is_built_by_touch_a_bot_is_raced_in_it_and_the_replay_is_watched(visit):
    player = Table.arrive(visit, "/manors/new", "", size=PHONE, has_touch=True)
    page = player.page
    page.get_by_label("Name of the manor").fill(BUILT.name)
    spot(page, "Add a room, row 2, column 4").click()
    page.get_by_label("Room", exact=True).select_option("Gallery")
    spot(page, "Gallery, Plain").tap()
    spot(page, "Wall: Library and Gallery").click()
    expect(spot(page, "Gallery, Ice")).to_have_accessible_description(
        re.compile("cannot be reached.*Gallery")
    )
    player.button("Race a bot").click()
    expect(page.locator("#faults")).to_be_focused()
    assert_accessible(page)
    assert_fits(page)
    player.button("Undo").click()
    spot(page, "Wall: Kitchen and Library, Doorway").click()
    spot(page, "Wall: Kitchen and Library, Shut").click()

    player.button("Race a bot").click()
    player.button("Expert").click()
    page.locator("button.top-card").click()
    page.wait_for_function("() => heard.view.game.replays.length", timeout=120_000)
    page.goto(player.view["game"]["replays"][0]["page"])
    expect(page.locator("#result")).to_contain_text("finished in")
    replay = page.request.get(page.locator("#replay").get_attribute("data-url")).json()
    assert (Manor.from_json(replay["manor"]), replay["winner"]) == (BUILT, 1)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("slider")).not_to_have_value("0")

    page.goto("/manors")
    page.get_by_role("link", name="Carry on").click()
    with page.expect_download() as download:
        player.button("Download").click()
    assert load_manor(download.value.path()) == BUILT


@pytest.mark.slow
def test_the_editor_draws_as_the_server_does_and_is_translated_and_used_by_keyboard(visit, server):
    page = visit("/manors", size=PHONE, locale=PSEUDO, reduced_motion="reduce")
    assert_translated(page)
    assert_accessible(page)
    page.locator("[data-id=maze] a[href*=copy]").click()
    maze = built_in_manor("maze")
    drawn = page.locator("#editor").evaluate("""async (editor) => {
      const { floorPlan } = await import("/static/shaky/editor/grid.js");
      const { design, parts } = JSON.parse(editor.dataset.opening);
      return JSON.stringify(floorPlan(design, parts));
    }""")
    laid_out = json.loads(json.dumps(floor_plan(maze)), parse_int=float)
    drawn = json.loads(drawn, parse_int=float)
    assert (drawn["width"], drawn["rooms"]) == (laid_out["width"], laid_out["rooms"])
    for key in ("walls", "doorways", "shut"):
        assert _in_any_order(drawn[key]) == _in_any_order(laid_out[key])

    page.goto("/manors/new")
    page.locator("#grid [aria-current]").focus()
    for key in ("Enter", "Enter", "ArrowRight", "Enter"):  # A rug in the Kitchen, and a shut wall beside it.
        page.keyboard.press(key)
    assert_translated(page)
    for key in ("ArrowRight", "ArrowRight", "Enter", "Delete", "Control+z", "Control+s"):
        page.keyboard.press(key)
    page.wait_for_url(re.compile(r"/manors/(?!new)"))
    assert_translated(page)
    page.locator("#choices select").select_option("Kitchen")  # It changes places with the new Ballroom.
    with page.expect_download() as download:
        page.locator("#download").click()
    saved = load_manor(download.value.path())
    rooms = [["Ballroom", "Library", "Kitchen"], ["Cellar", "Attic", ""]]
    assert saved == Manor(saved.name, rooms, shut=[["Ballroom", "Library"]], rug=["Ballroom"])

    verdict = {"rating": "hard", "seconds": 20, "rulebook_seconds": 7, "unfinished": 2, "limit": 60}
    page.route("**/verdict", lambda route: route.fulfill(json=verdict))
    page.locator("#expert").click()
    expect(page.locator("#verdict .rating")).to_have_text(pseudo("Hard"))
    assert_translated(page)

    editor = page.url
    page.locator("#choices [type=checkbox]").check()
    expect(page.locator("#verdict .rating")).to_have_count(0)  # It was the verdict on another manor.
    page.locator("#testers button").click()  # It shares what is on the screen, saved or not.
    page.wait_for_url("**/c/*")
    tester = Visitor(server.url)
    with tester.connect(tester.open("shaky", challenge=page.url.rpartition("/")[2])["id"]) as line:
        plan = line.view["table"]["settings"]["plan"]
    assert [room["name"] for room in plan["rooms"] if room["pillar"]] == ["Kitchen"]
    page.goto(editor)
    expect(page.locator("#testers a[href^='/c/']")).to_be_visible()


def _in_any_order(parts):
    return sorted(json.dumps(part, sort_keys=True) for part in parts)
