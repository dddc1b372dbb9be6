"""What every game shares: joining, the lobby, finding the way back, and a player's own things."""

import random
import re
import shutil
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.client import Visitor
from tests.support.proxy import Proxy
from tests.support.server import running_server, wait_for
from tests.support.trials import random_move

LONG_NAME = "<i>Wolfeschlegel</i>山田花子"
LOST_CONNECTION = ("WebSocket", "ERR_", "EventSource")


def host_a_table(page, game="deepwail"):
    base = page.url.rstrip("/")
    table = page.request.post(f"{base}/api/tables", data={"game": game}).json()
    page.goto(base + table["url"])
    expect(page.locator(".join-code")).to_have_text(table["code"])
    return table["code"]


def button(page, name):
    return page.get_by_role("button", name=name)


def assert_lobby_accessible(page):
    """At its end, where the bar with the main button has come to rest and covers nothing."""
    page.locator(".lobby").evaluate("(lobby) => lobby.scrollIntoView(false)")
    assert_accessible(page)


def test_a_friend_joins_by_code_gets_ready_and_is_removed(visit):
    host = visit("/")
    code = host_a_table(host)
    friend = visit("/join", size={"width": 320, "height": 640})
    assert_accessible(friend)
    friend.get_by_label("four letters").focus()
    friend.keyboard.insert_text(f" {code.lower()}")  # As pasted.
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
    button(host, "Free the seat").click()
    expect(friend.get_by_text("The host has removed you")).to_be_visible()
    assert_accessible(friend)


@pytest.mark.slow
def test_a_page_finds_its_way_back_after_a_stall_and_a_crash_and_makes_each_move_once(visit, tmp_path):
    with running_server(tmp_path) as server, Proxy(server.url) as proxy:
        page = visit(proxy.url, expected_errors=LOST_CONNECTION)
        host_a_table(page, "shaky")
        seats, banner = page.locator(".lobby-seat"), page.locator(".reconnecting")
        for count, (harm, mend) in enumerate([(proxy.stall, proxy.resume), (server.kill, server.start)], 2):
            harm()
            button(page, "easy bot").click()
            expect(banner).to_be_visible()
            assert_lobby_accessible(page)
            mend()
            expect(banner).to_be_hidden()
            button(page, "Player on this screen").click()
            expect(page.get_by_role("link", name="Rename")).to_have_count(count)
            assert seats.count() == 2 * count - 1
        page.close()


def join(visit, code, name, **options):
    page = visit(f"/j/{code}", size=PHONE, **options)
    page.locator("#name").fill(name)
    button(page, "Join the table").click()
    expect(button(page, "Ready")).to_be_visible()
    return page


def test_the_lobby_asks_before_a_lone_start_and_keeps_every_change_on_a_slow_network(visit, server):
    with Proxy(server.url) as proxy:
        page = visit(proxy.url, size=PHONE)
        host_a_table(page, "shaky")
        button(page, "Start the game").click()
        assert_lobby_accessible(page)
        button(page, "Keep waiting").click()

        bot = button(page, "Add easy bot")
        bot.click()
        place = bot.evaluate("(button) => button.offsetTop")
        expect(page.locator(".lobby-seat")).to_have_count(2)
        assert bot.evaluate("(button) => button.offsetTop") == place

        page.locator(".lobby-seat summary").first.click()
        boxes = page.locator(".lobby-seat").first.get_by_role("checkbox")
        proxy.stall()
        for control in (button(page, "More points"), button(page, "More points"), boxes.nth(0), boxes.nth(1)):
            control.dispatch_event("click")
        proxy.resume()
        bot.click()  # Its answer follows the others'.
        expect(page.locator(".lobby-seat")).to_have_count(3)
        page.reload()
        expect(page.get_by_text("First to 7")).to_be_visible()
        expect(page.locator(".lobby-seat input:checked")).to_have_count(2)
        page.close()


@pytest.mark.slow
def test_a_watcher_takes_a_freed_seat_and_its_former_holder_is_told(visit, server):
    host = Visitor(server.url)
    table = host.open("shaky")
    ben = join(visit, table["code"], "Ben", expected_errors=["403"])
    with host.connect(table["id"]) as connection:
        connection.command("start")
        watcher = visit(f"/j/{table['code']}", size=PHONE)
        button(watcher, "Watch").click()
        connection.until(lambda view: view["table"]["spectators"])
        connection.command("remove", seat=1)
        expect(ben.get_by_text("The host has freed your seat")).to_be_visible()
        expect(ben.get_by_role("link", name="Back to the table")).to_be_visible()
        assert_accessible(ben)
        expect(button(watcher, "Take the seat")).to_be_visible()
        assert_accessible(watcher)
        button(watcher, "Take the seat").click()
        connection.until(lambda view: not view["table"]["seats"][1]["vacant"])
        expect(button(watcher, "Take the seat")).to_be_hidden()
    ben.reload()
    expect(ben.get_by_text("The host has freed your seat")).to_be_visible()
    assert_accessible(ben)


def test_only_the_page_that_asks_to_play_again_leaves_the_ending(visit, server):
    host, chance = Visitor(server.url), random.Random(1)
    table = host.open("deepwail", start=True)
    with host.connect(table["id"]) as connection:
        while connection.view["table"]["status"] != "over":
            connection.move(0, random_move(connection.view, chance))
    first = visit("/join", size=PHONE)
    first.context.add_cookies([{"name": "manors", "value": host.cookie.partition("=")[2], "url": server.url}])
    second = first.context.new_page()
    for page in (first, second):
        page.goto(table["url"])
        expect(button(page, "Play again")).to_be_visible()
    button(first, "Play again").click()
    expect(first).not_to_have_url(table["url"])
    for _ in ("left open", "opened again"):
        expect(button(second, "Go to the next game")).to_be_visible()
        expect(second).to_have_url(table["url"])
        assert_accessible(second)
        second.reload()
    button(second, "Go to the next game").click()
    expect(second).to_have_url(first.url)


def test_a_hidden_tab_lets_go_of_its_stream(visit, server):
    def hide(is_hidden):
        page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )

    page = visit("/", script="delete window.WebSocket")
    watcher = Visitor(server.url)
    with watcher.connect(watcher.join(host_a_table(page))["id"]) as connection:
        for is_hidden in (False, True, False):
            hide(is_hidden)
            connection.until(lambda view, is_hidden=is_hidden: view["table"]["seats"][0]["here"] != is_hidden)


def test_with_cookies_blocked_a_new_game_says_that_they_are_needed(visit, server):
    def without_cookies(route):
        answer = httpx.request(
            route.request.method,
            route.request.url,
            headers={name: value for name, value in route.request.headers.items() if name != "cookie"},
            content=route.request.post_data_buffer,
        )
        route.fulfill(status=answer.status_code, json=answer.json())

    page = visit("/", expected_errors=["403"])
    page.route("**/api/**", without_cookies)
    page.locator("[data-table]").first.dispatch_event("click")
    expect(page.get_by_text("Manors needs cookies")).to_be_visible()


@pytest.mark.slow
def test_guests_reach_https_where_its_cookies_are_kept_apart(browser, tmp_path):
    with running_server(tmp_path, "--lan", "--host", "127.0.0.1") as server:
        host = Visitor(server.url)
        table = host.open("shaky", seats=[])
        strict = browser.browser_type.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--enable-features=EnablePortBoundCookies,EnableSchemeBoundCookies"],
        )
        with closing(strict), host.connect(table["id"]) as connection:
            for name, ways in [("Ann", ["Join and tilt"]), ("Ben", ["Play by touch", "Join and tilt"])]:
                page = strict.new_context(viewport=PHONE, ignore_https_errors=True).new_page()
                for way in ways:
                    page.goto(f"{server.url}/j/{table['code']}")
                    page.locator("#name").fill(name)
                    button(page, way).click()
                    if way != ways[0]:
                        button(page, "Yes, that is me").click()
                    expect(button(page, "Ready")).to_be_visible()
                assert page.url.startswith(server.secure_url)
                page.close()
            connection.command("configure", settings={})
            assert [seat["name"] for seat in connection.view["table"]["seats"]] == ["Ann", "Ben"]


def test_records_move_to_another_browser_by_a_private_link_and_can_be_deleted(visit):
    first = visit("/", permissions=["clipboard-read"])
    host_a_table(first)
    first.goto("/me")
    button(first, "Make a private link").click()
    button(first, "Copy link").click()
    link = first.evaluate("navigator.clipboard.readText()")
    assert link == first.locator("#link").input_value()
    assert_accessible(first)
    first.goto(link)
    expect(first.get_by_text("The link is still good")).to_be_visible()
    assert_accessible(first)

    second = visit("/me/link#old", size=PHONE, expected_errors=["409", "ERR_"])
    expect(second.get_by_text("This link has been used")).to_be_visible()
    second.goto(link)  # Only the fragment changes, so no page is loaded.
    expect(button(second, "Yes, that is me")).to_be_visible()
    second.reload()
    expect(button(second, "Yes, that is me")).to_be_visible()
    assert_accessible(second)
    # The link is followed, and the answer is lost.
    second.route("**/follow", lambda route: route.fetch() and route.abort(), times=1)
    button(second, "Yes, that is me").click()
    expect(second.get_by_text("The server cannot be reached")).to_be_visible()
    assert_accessible(second)
    button(second, "Try again").click()
    second.wait_for_url("/")
    assert len(second.request.get("/api/tables").json()["tables"]) == 1
    expect(visit(link, expected_errors=["409"]).get_by_text("This link has been used")).to_be_visible()

    second.evaluate("localStorage.setItem('a draft', 'Secret')")
    first.goto("/me")
    button(first, "Delete everything").click()
    button(first, "Delete it all").click()
    expect(first.get_by_text("All gone")).to_be_visible()
    assert second.request.get("/api/tables").json()["tables"] == []
    second.goto("/decks")
    wait_for(lambda: second.evaluate("!localStorage.getItem('a draft')"), 20, "the draft to go")
