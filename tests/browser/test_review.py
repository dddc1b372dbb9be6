import re
from decimal import Decimal

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.coaching import BY_HAND, LOPSIDED

# Leaving after one card is a mistake in each round, whichever card it is.
SAFE = """
name = "AnOverlongNameWithoutAnySpaceInItThatMustStillFitOnAPhone"
entrance = {}
location = [{ name = "Hall", copies = 2, ep = 3 }, { name = "Attic", ep = 8 }]
character = [{ name = "Ida" }, { name = "Jo" }]
"""


def upload(page, toml):
    return page.evaluate(
        """async (toml) => {
          const { api } = await import("/static/api.js");
          return (await api("POST", "/api/deepwail/decks/upload?filename=deck.toml", new Blob([toml]))).id;
        }""",
        toml,
    )


def answer(page, label):
    page.locator("#answers").get_by_role("button", name=label).click()


def test_a_game_is_played_its_review_read_and_a_mistake_tried_again(visit):
    page = visit("/records", PHONE, reduced_motion="reduce")
    table = {"game": "deepwail", "settings": {"deck": upload(page, SAFE), "seed": 1}, "start": True}
    page.evaluate("(table) => import('/static/api.js').then((api) => api.openTable(table))", table)
    for _ in range(3):
        answer(page, "Reveal a card")
        answer(page, "Leave with 0 EP")
    page.locator("a[href$='/review']").click()

    expect(page.locator("#account h2")).to_have_text("No rank")
    terms = page.locator(".sum dd").all_inner_texts()
    expectation, luck, mistakes, score = (Decimal(term.replace("−", "-").strip("=")) for term in terms)
    assert (expectation, expectation + luck + mistakes, score) == (28, 0, 0)
    expect(page.locator("#mistakes li")).to_have_count(3)
    expect(page.locator("#chart .chart-bad")).to_have_count(3)
    page.get_by_role("button", name="Next move").click()
    expect(page.locator("#step")).to_contain_text(
        re.compile("Round 1, move 2.*Mistake.*Go on: the next card")
    )
    page.get_by_role("slider").press("End")
    expect(page.locator("#step")).to_contain_text("You scored 0 EP.")
    page.locator("#mistakes .moment").first.click()
    assert_accessible(page)
    assert_fits(page)

    page.locator("#mistakes").get_by_role("button", name="Try again").first.click()
    answer(page, "Leave with 0 EP")
    expect(page.locator("#lesson")).to_contain_text("Try another move.")
    answer(page, "Go on")
    page.get_by_role("link", name="Back to the review").click()
    expect(page.locator("#retried")).to_contain_text("You found the best move. 2 to go.")
    expect(page.locator("#mistakes li").first).to_contain_text("Found")
    assert_accessible(page)
    page.get_by_role("button", name="Try the next mistake").click()
    expect(page.locator("#answers")).to_contain_text("Go on")


def test_a_balance_report_shows_its_progress_then_charts_and_warnings(visit):
    page = visit("/records", PHONE)
    page.goto(f"/decks/{upload(page, LOPSIDED.replace('12', '11'))}/balance")
    expect(page.get_by_role("heading", level=1)).to_have_text("<Lopsided>")
    expect(page.locator("#waiting-words")).to_contain_text("of 3")
    assert_accessible(page)
    expect(page.locator("#warnings")).to_contain_text("Manor Master is out of reach", timeout=180_000)
    expect(page.get_by_role("table", name="Expected score")).to_contain_text("Jo and Kit33.0 EP")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert_accessible(page)
    assert_fits(page)

    page.goto(f"/decks/{upload(page, BY_HAND)}/balance")
    expect(page.get_by_role("main")).to_contain_text("by hand (Trapdoor)")
    assert_accessible(page)
