"""A Deepwail challenge, today's result and a shared review, each between two browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_review import SAFE, begin, play_on, upload
from tests.support.browser import PHONE, assert_accessible, assert_translated
from tests.support.pseudo_language import PSEUDO, pseudo

USERS_WORDS = ["Ada", "Bo", "Ida", "Jo", "Hall", "Attic"]


def cards_of(page, column):
    pictures = page.locator(f"#beside td:nth-child({column}) .beside-cards img")
    return [each.get_attribute("alt") for each in pictures.all()]


@pytest.mark.slow
def test_a_second_browser_takes_a_challenge_and_each_sees_the_others_game(visit):
    ada = visit("/records", PHONE, reduced_motion="reduce")
    table = {"game": "deepwail", "settings": {"deck": upload(ada, SAFE)}, "seats": [{"name": "Ada"}]}
    ada.goto(ada.request.post("/api/tables", data=table | {"start": True}).json()["url"])
    play_on(ada, "leave", "reveal")
    ada.get_by_role("button", name="Beat my run").click()
    ada.wait_for_url("**/c/*")

    bo = visit(ada.url, PHONE, reduced_motion="reduce", locale=PSEUDO)
    bo.locator("#name").fill("Bo")
    bo.get_by_role("button", name=pseudo("Take the challenge")).click()
    bo.wait_for_url("**/t/*")
    expect(bo.locator("#standing")).to_contain_text(pseudo("Challenge"))
    play_on(bo, "reveal", "leave")
    assert_translated(bo, USERS_WORDS)
    bo.get_by_role("link", name=pseudo("See the board")).click()
    bo.locator("a[href*='/beside/'][title$=Ada]").click()
    expect(bo.locator("#account h2")).to_be_visible(timeout=120_000)
    whole_rounds, first_cards = cards_of(bo, 1), cards_of(bo, 2)
    assert (len(whole_rounds), whole_rounds[::3]) == (9, first_cards)
    assert_translated(bo, USERS_WORDS)
    assert_accessible(bo)

    ada.get_by_role("link", name="Compare games: Bo").click()
    expect(ada.locator("#beside thead th")).to_have_text([re.compile("You0 EP"), re.compile(r"Bo\d+ EP")])
    ada.goto("/records")
    expect(ada.locator("#challenges").get_by_role("link")).to_contain_text("2 tries")


@pytest.mark.slow
def test_a_review_is_shared_with_a_visitor_who_gets_no_retries_and_then_taken_back(visit):
    owner = visit("/records", PHONE, reduced_motion="reduce", locale=PSEUDO)
    begin(owner, deck=upload(owner, SAFE))
    play_on(owner, "leave", "reveal")
    owner.locator("a[href$='/review']").click()
    owner.locator("#share").click()
    owner.get_by_role("button", name=pseudo("Make a link")).click()
    link = owner.get_by_role("textbox").input_value()
    assert_translated(owner, [*USERS_WORDS, link])
    assert_accessible(owner)

    visitor = visit(link, PHONE, expected_errors=["404"])
    expect(visitor.locator("#mistakes li")).to_have_count(1, timeout=120_000)
    visitor.locator("#mistakes .moment").click()
    expect(visitor.locator("#step")).to_contain_text("Mistake")
    expect(visitor.get_by_role("button", name=re.compile("Try again|Share"))).to_have_count(0)

    owner.get_by_role("button", name=pseudo("Stop sharing")).click()
    expect(owner.get_by_role("textbox")).to_have_count(0)
    visitor.reload()
    expect(visitor.get_by_text("This link is not shared any more.")).to_be_visible()


@pytest.mark.slow
def test_todays_result_is_on_the_home_page_and_is_copied_without_the_clipboard_api(visit):
    page = visit(
        "/records",
        PHONE,
        reduced_motion="reduce",
        locale=PSEUDO,
        script="delete Navigator.prototype.clipboard",
    )
    begin(page, mode="daily")
    for name in ("Mabel", "Otis"):
        page.locator(f'.candidate[data-key="{name}"]').dispatch_event("click")
    page.locator("[data-key=enter]").dispatch_event("click")
    play_on(page, "leave", "reveal")
    total = page.locator(".ending-sum strong").inner_text()
    page.goto("/")
    expect(page.locator(".daily-note")).to_contain_text(total)
    assert_translated(page)
    page.locator(".daily-note").click()
    assert_accessible(page)
    page.locator("[data-result]").click()
    assert total in page.locator("textarea").input_value()
    page.get_by_role("button", name=pseudo("Copy")).click()
    expect(page.locator("#toasts")).to_have_text(pseudo("Copied."))
