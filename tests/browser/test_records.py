import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from manors.storage import open_store
from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits, assert_translated, resize
from tests.support.pseudo_language import PSEUDO
from tests.support.records import a_long_career, deepwail_game

NARROWEST = {"width": 320, "height": 568}


@pytest.fixture
def veteran(visit, server):
    page = visit("/records", locale="en-GB", timezone_id="America/Los_Angeles")
    (cookie,) = page.context.cookies()
    with closing(open_store(server.data_dir)) as store:
        a_long_career(store, store.players.identify(cookie["value"]))
    page.reload()
    return page


def test_the_empty_page_is_accessible_and_starts_a_game(visit):
    page = visit("/records", PHONE)
    expect(page.locator("#pieces svg")).to_have_count(6)
    assert_accessible(page)
    assert_fits(page)
    page.get_by_role("button", name="Start a time trial").click()
    expect(page).to_have_url(re.compile("/t/"))


def test_a_full_page_is_accessible_and_fits_any_width(veteran):
    expect(veteran.get_by_role("img", name="Points lost to mistakes")).to_be_visible()
    for summary in veteran.locator("summary").all():
        summary.click()
    for size in (DESKTOP, NARROWEST):
        resize(veteran, size)
        assert_fits(veteran)
        assert_accessible(veteran)


def test_the_chart_can_be_read_as_a_table_that_owns_up_to_estimates(veteran):
    veteran.get_by_text("Show as a table").click()
    rows = veteran.get_by_role("table", name="Points lost to mistakes").locator("tbody tr")
    expect(rows).to_have_count(12)
    expect(rows.nth(4).locator("th")).to_contain_text("estimated")
    # The mean of 20, 10.98, 19.92, 14.9 and 7.92.
    expect(rows.nth(4).locator("td")).to_have_text(["7.9", "14.7"])


def test_a_daily_games_day_does_not_move_with_the_time_zone(veteran):
    expect(veteran.locator("time[datetime='2026-03-02']")).to_have_text("2 Mar 2026")


def test_the_chart_fills_in_once_the_coach_has_caught_up(visit, server):
    page = visit("/records")
    (cookie,) = page.context.cookies()
    with closing(open_store(server.data_dir)) as store:
        table = deepwail_game(store, store.players.identify(cookie["value"]), 40)
        answer = {"pending": 1}
        page.route("**/api/deepwail/reviews", lambda route: route.fulfill(json=answer))
        page.reload()
        expect(page.get_by_role("status")).to_have_text("The coach is reviewing 1 game…")
        store.records.annotate(table, {"mistakes": 6.5, "exact": True})
    answer["pending"] = 0
    expect(page.get_by_role("img", name="Points lost to mistakes: from 6.5")).to_be_visible()
    expect(page.get_by_role("status")).to_have_count(0)


def test_all_text_is_translated_and_fits(visit, server):
    page = visit("/records", PHONE, locale=PSEUDO)
    assert_translated(page)
    (cookie,) = page.context.cookies()
    with closing(open_store(server.data_dir)) as store:
        a_long_career(store, store.players.identify(cookie["value"]))
    page.reload()
    expect(page.locator("#mistakes .chart")).to_be_visible()
    assert_translated(page)
