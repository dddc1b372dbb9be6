"""The home page, the rules and the error pages."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits, assert_translated, resize
from tests.support.pseudo_language import PSEUDO

SHAKY, DEEPWAIL = "Shaky Manor", "A Night in Deepwail Manor"
SIZES = [(320, 568), (740, 360), (640, 360), (3840, 2160)]  # 640 × 360 is a laptop at 200% zoom.

# Words within a sentence are exempt.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input")]
  .filter((each) => each.getClientRects().length && !each.matches("p *, dd *, .term, .skip-link"))
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)"""

# The clicks, and the game, settings, seats and start that they ask for.
CHILD = "Play with a small child"
HELP = dict.fromkeys(["auto_call", "marked", "no_added", "ignore_strays", "lead"], True)
WAYS = [
    (SHAKY, ["Play", "Easy"], {"game": "1"}, [{}, {"bot": "easy"}], True),
    (SHAKY, ["Play", "Normal"], {"game": "1"}, [{}, {"bot": "normal"}], True),
    (SHAKY, ["Play", "Expert"], {"game": "1"}, [{}, {"bot": "expert"}], True),
    (SHAKY, ["Play", "No rival"], {"game": "1"}, [{}], True),
    (SHAKY, ["Play", "Choose seats"], {"game": "1"}, [{}], False),
    (SHAKY, ["Today", "Treasure hunt"], {"game": "1", "mode": "trial", "daily": True}, [{}], True),
    (SHAKY, ["Together", "With friends"], {"game": "1"}, [{}], False),
    (SHAKY, ["Together", "Big screen"], {"game": "1"}, [], False),
    (SHAKY, ["Together", "Share a screen"], {"game": "1"}, [{}, {}], False),
    (SHAKY, ["More", "Time trial"], {"game": "1", "mode": "trial", "ghost": False}, [{}], True),
    (SHAKY, ["More", "Race your ghost"], {"game": "1", "mode": "trial"}, [{}], True),
    (SHAKY, ["More", "Practice box"], {"game": "1", "mode": "practice"}, [{}], True),
    (SHAKY, ["More", "Learn to play"], {"mode": "tutorial"}, [{}], True),
    (DEEPWAIL, ["Play", "Enter the manor"], {}, [{}], True),
    (DEEPWAIL, ["Today"], {"mode": "daily"}, [{}], True),
    (DEEPWAIL, ["Together", "With a friend"], {}, [{}], False),
    (DEEPWAIL, ["Together", "Share a screen"], {}, [{}, {}], True),
    (DEEPWAIL, ["More", "Kitchen table"], {"mode": "kitchen"}, [{}], True),
    (DEEPWAIL, ["More", "Learn to play"], {"mode": "tutorial"}, [{}], True),
]


def button(page, game, name):
    return page.get_by_role("region", name=game).get_by_role("button", name=name)


def stay_at_home(page):
    """Tables are really opened, but the page stays where it is: a browser does not leave it for a 204."""
    page.route("**/t/*", lambda route: route.fulfill(status=204))


def come_back(page):
    """What a page that the browser kept hears after the Back button."""
    with page.expect_response("**/api/tables"):
        page.evaluate("() => dispatchEvent(new Event('pageshow'))")


def opens_a_table(response):
    """The list of unfinished games has the same path, and may still be on its way."""
    return response.url.endswith("/api/tables") and response.request.method == "POST"


def opened_by(page, last_click):
    with page.expect_response("**/t/*") as going, page.expect_response(opens_a_table) as answer:
        last_click.click()
    assert answer.value.ok
    return answer.value.request.post_data_json, going.value.url


def assert_holds_at_every_size(page):
    assert page.evaluate(SMALL_TARGETS) == []
    for width, height in SIZES:
        resize(page, {"width": width, "height": height})
        assert_fits(page)


@pytest.mark.slow
def test_every_way_to_play_starts_within_two_clicks(visit):
    page = visit("/", reduced_motion="reduce")
    stay_at_home(page)
    for game, clicks, settings, seats, start in WAYS:
        target = button(page, game, clicks[0])
        if clicks[1:]:
            target.click()
            target = page.get_by_role("dialog").get_by_role("button", name=clicks[1])
        asked, url = opened_by(page, target)
        name = "shaky" if game == SHAKY else "deepwail"
        assert asked == {"game": name, "settings": settings, "seats": seats, "start": start}
        assert url.endswith("?screen=big") == (seats == [])
        page.keyboard.press("Escape")
        come_back(page)


def test_the_game_chosen_in_a_sheet_is_explained_and_played(visit):
    page = visit("/", PHONE)
    stay_at_home(page)
    button(page, SHAKY, "Play").click()
    page.get_by_label("Variation").check()
    expect(page.get_by_role("dialog")).to_contain_text("not on the card")
    assert_accessible(page)
    asked, _ = opened_by(page, page.get_by_role("button", name="Easy"))
    assert asked["settings"] == {"game": "variation"}


def test_each_game_shows_four_choices(visit):
    page = visit("/", PHONE)
    for game in (SHAKY, DEEPWAIL):
        choices = page.get_by_role("region", name=game).locator("a, button")
        expect(choices).to_have_text(["Play", "Today", "Together", "More"])
    assert_accessible(page)


def test_one_tap_sets_either_game_up_for_a_small_child(visit):
    page = visit("/", PHONE)
    stay_at_home(page)
    asked, _ = opened_by(page, button(page, CHILD, "Shaky Manor"))
    assert (asked["settings"]["points"], asked["seats"]) == (3, [{"options": HELP}, {"bot": "easy"}])
    come_back(page)
    asked, url = opened_by(page, button(page, CHILD, "Deepwail"))
    assert (asked["settings"]["deck"], asked["start"]) == ("little", True)
    assert url.endswith("?aloud")


def test_a_newcomer_is_offered_each_lesson_until_they_play_that_game(visit):
    page = visit("/")
    stay_at_home(page)
    offer = page.get_by_role("button", name="New here?")
    button(page, DEEPWAIL, "Play").click()
    assert_accessible(page)
    asked, _ = opened_by(page, offer)
    assert (asked["game"], asked["settings"]) == ("deepwail", {"mode": "tutorial"})
    page = page.context.new_page()  # A reload could be aborted with the navigation that got the 204.
    page.goto("/")
    offer = page.get_by_role("button", name="New here?")
    for game, offers in [(DEEPWAIL, 0), (SHAKY, 1)]:
        button(page, game, "Play").click()
        expect(page.get_by_role("dialog")).to_be_visible()
        expect(offer).to_have_count(offers)
        page.keyboard.press("Escape")


def test_all_text_at_home_and_in_the_rules_is_translated_and_fits(visit):
    page = visit("/", PHONE, locale=PSEUDO)
    assert_translated(page)
    for opener in page.locator("[data-sheet]").all():
        opener.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_translated(page)
        page.keyboard.press("Escape")
    for game, picture in [("shaky", ".example-cards svg"), ("deepwail", ".gallery .card")]:
        page.goto(f"/rules/{game}")
        expect(page.locator(picture).first).to_be_visible()
        assert_translated(page)


def test_an_unfinished_game_is_listed_and_can_be_put_away(visit):
    page = visit("/", PHONE)
    button(page, DEEPWAIL, "Today").click()
    page.wait_for_url("**/t/*")
    table = re.compile(page.url.rpartition("/")[2])
    page.go_back()
    unfinished = page.get_by_role("region", name="Unfinished games")
    expect(unfinished.get_by_role("link", name=DEEPWAIL)).to_have_attribute("href", table)
    expect(page.get_by_role("link", name="Carry on")).to_have_attribute("href", table)
    assert_accessible(page)
    assert_holds_at_every_size(page)
    resize(page, PHONE)
    unfinished.get_by_role("button", name="Put away").click()
    page.get_by_role("button", name="Put it away").click()
    expect(unfinished).to_be_hidden()


def test_a_start_that_fails_says_why_and_can_be_tried_again(visit):
    page = visit("/", expected_errors=["ERR_INTERNET_DISCONNECTED"])
    page.context.set_offline(True)
    button(page, DEEPWAIL, "Today").click()
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    page.context.set_offline(False)
    button(page, DEEPWAIL, "Today").click()
    page.wait_for_url("**/t/*")


def test_a_wrong_code_offers_another_try_and_the_right_one_joins(visit):
    page = visit("/", PHONE, expected_errors=["404"])
    code = page.request.post("/api/tables", data={"game": "deepwail"}).json()["code"]
    guest = visit("/", PHONE, expected_errors=["404"])
    guest.get_by_label("Got a code?").fill("aaaa")
    guest.keyboard.press("Enter")
    expect(guest.get_by_role("heading", name="That key doesn’t fit")).to_be_visible()
    assert_accessible(guest)
    guest.get_by_label("Try another code").fill(code.lower())
    guest.keyboard.press("Enter")
    guest.wait_for_url(f"**/j/{code}")


def test_a_missing_page_leads_back_home(visit):
    page = visit("/no/such/page", expected_errors=["404"])
    expect(page.get_by_role("heading", name="This corridor leads nowhere")).to_be_visible()
    assert_accessible(page)
    assert_holds_at_every_size(page)
    resize(page, DESKTOP)
    page.get_by_role("link", name="Back to the games").click()
    expect(page.get_by_text("unofficial edition")).to_contain_text("original to this project")


@pytest.mark.parametrize(
    ("game", "pictures", "count"),
    [("shaky", ".example-cards > span > svg", 5), ("deepwail", ".gallery .card", 21)],
)
def test_the_rules_are_illustrated_and_accessible(visit, game, pictures, count):
    page = visit(f"/rules/{game}", PHONE)
    expect(page.locator(pictures)).to_have_count(count)
    assert_accessible(page)
    assert_holds_at_every_size(page)


def test_a_browser_without_script_is_told_so(visit):
    page = visit("/", java_script_enabled=False)
    expect(page.locator("noscript .banner")).to_be_visible()


def test_only_an_old_browser_is_told_that_it_is_old(visit):
    expect(visit("/").get_by_text("too old")).to_be_hidden()
    expect(visit("/", script="CSS.supports = () => false").get_by_text("too old")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "button", "outcome"),
    [
        ("/", "Play", "Expert"),
        ("/deepwail/new", "Begin", "Mabel"),
        ("/decks", "Print", "Download the PDF"),
        ("/decks/new", "Add a card", "New encounter"),
    ],
)
def test_a_button_works_as_soon_as_it_shows_however_late_its_script_is(visit, path, button, outcome):
    def dawdle(route):
        time.sleep(0.5)
        route.continue_()

    page = visit("about:blank")
    page.route("**/api.js", dawdle, times=1)
    page.goto(path, wait_until="commit")
    page.get_by_role("button", name=button).first.click()
    expect(page.get_by_role("button", name=outcome).first).to_be_visible()
