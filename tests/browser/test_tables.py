"""What every game shares: joining, the lobby, finding the way back, and a player's own things."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.proxy import Proxy
from tests.support.server import running_server

LONG_NAME = "<i>Wolfeschlegel</i>山田花子"
LOST_LINE = ("WebSocket", "ERR_", "EventSource")


def host_a_table(page, game="deepwail"):
    base = page.url.rstrip("/")
    table = page.request.post(f"{base}/api/tables", data={"game": game}).json()
    page.goto(base + table["url"])
    expect(page.locator(".join-code")).to_have_text(table["code"])
    return table["code"]


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_friend_joins_by_code_gets_ready_and_is_removed(visit):
    host = visit("/")
    code = host_a_table(host)
    friend = visit("/join", size={"width": 320, "height": 640})
    assert_accessible(friend)
    friend.get_by_label("four letters").fill(code.lower())
    friend.keyboard.press("Enter")
    expect(friend.locator("#name")).to_have_value(re.compile(r"\w+ \w+"))
    assert_accessible(friend)
    friend.locator("#name").fill(LONG_NAME)
    button(friend, "Join the table").click()
    button(friend, "Ready").click()
    expect(host.locator(".lobby-seat").nth(1)).to_contain_text(f"{LONG_NAME}Ready")
    friend.reload()
    expect(button(friend, "Ready")).to_have_attribute("aria-pressed", "true")
    for page in (host, friend):
        assert_accessible(page)
        assert_fits(page)

    late = visit(f"/j/{code}", size=PHONE)
    expect(late.get_by_role("heading", name="This table is full")).to_be_visible()
    assert_accessible(late)
    button(late, "Watch").click()
    expect(host.get_by_text("1 watching")).to_be_visible()

    host.get_by_role("link", name="Rename").click()
    host.wait_for_url("**/name?*")  # Until its script has run the page is not shown, but a test could type.
    host.locator("#name").fill("Gran")
    host.keyboard.press("Enter")
    expect(friend.locator(".lobby-name").first).to_have_text("Gran")
    button(host, "Remove").click()
    expect(friend.get_by_text("The host has removed you")).to_be_visible()
    assert_accessible(friend)


def test_a_page_finds_its_way_back_after_a_stall_and_a_crash_and_makes_each_move_once(visit, tmp_path):
    with running_server(tmp_path) as server, Proxy(server.url) as proxy:
        page = visit(proxy.url, expected_errors=LOST_LINE)
        host_a_table(page, "shaky")
        seats, banner = page.locator(".lobby-seat"), page.locator(".reconnecting")
        for count, (harm, mend) in enumerate([(proxy.stall, proxy.resume), (server.kill, server.start)], 2):
            harm()
            button(page, "easy bot").click()
            expect(banner).to_be_visible()
            assert_accessible(page)
            mend()
            expect(banner).to_be_hidden()
            button(page, "Player on this screen").click()
            expect(page.get_by_role("link", name="Rename")).to_have_count(count)
            assert seats.count() == 2 * count - 1
        page.close()


def test_records_move_to_another_browser_by_a_private_link_and_can_be_deleted(visit):
    first = visit("/")
    host_a_table(first)
    first.goto("/me")
    button(first, "Make a private link").click()
    expect(first.locator("#link")).to_have_value(re.compile("#"))
    link = first.locator("#link").input_value()
    assert_accessible(first)

    second = visit(link, size=PHONE)
    expect(button(second, "Yes, that is me")).to_be_visible()
    assert_accessible(second)
    button(second, "Yes, that is me").click()
    second.wait_for_url("/")
    assert len(second.request.get("/api/tables").json()["tables"]) == 1
    expect(visit(link, expected_errors=["409"]).get_by_text("This link has been used")).to_be_visible()

    button(first, "Delete everything").click()
    button(first, "Delete it all").click()
    expect(first.get_by_text("All gone")).to_be_visible()
    assert second.request.get("/api/tables").json()["tables"] == []
