"""A party's evening: a cup played to its podium, and a host in control."""

import re

import pytest
from playwright.sync_api import expect

from manors.shaky.events import Phase
from manors.tables.adapter import Decision
from tests.adapters.shaky.bench import Bench, StoredBench
from tests.browser.shaky.page import Table
from tests.support.browser import PHONE, assert_accessible, assert_translated
from tests.support.client import Visitor
from tests.support.pseudo_language import PSEUDO, pseudo

UNITS = ["ms"]  # Of a seat's lag, as the browser writes it.


def win_in_the_database(store, table_id, seat):
    """A whole match without the waiting. The server reads it when someone next connects."""
    table = StoredBench(store, table_id)
    match = Bench(game=table.context.settings["game"], points=1).win(seat).until(Phase.OVER)
    table.commit(Decision(match.events))


@pytest.mark.slow
def test_a_cup_is_played_to_its_podium(visit, server, server_store):
    screen = Table.arrive(visit, "about:blank", "")
    table = screen.page.request.post(
        "/api/tables", data={"game": "shaky", "seats": [], "settings": {"points": 1}}
    ).json()
    screen.page.goto(f"{table['url']}?screen=big")
    screen.button("Cup").click()
    code = table["code"]
    phone = Table.arrive(visit, f"/j/{code}", "", size=PHONE, locale=PSEUDO)
    phone.page.fill("#name", "Ada")
    phone.button(pseudo("Join the table")).click()
    phone.page.locator(".lobby-own .badge-button").click()
    phone.button(pseudo("Teapot")).click()
    phone.button(pseudo("Red")).click()
    teapot = "[data-badge='red teapot']"
    expect(screen.page.locator(f".lobby-seat {teapot}")).to_be_visible()
    # Playwright scrolls to a sticky button, as a finger does not, and may leave another half under it.
    phone.page.locator("#table").evaluate("(table) => table.scrollTo(0, 0)")
    assert_translated(phone.page, UNITS)
    assert_accessible(phone.page)

    bo = Visitor(server.url)
    with bo.connect(bo.join(code)["id"]) as connection:
        connection.command("sit", name="Bo")
    for game, (title, winner) in enumerate(
        [("Treasure hunt", 1), ("Match the card", 0), ("What’s missing?", 0)]
    ):
        expect(screen.page.locator(".lobby-cup [aria-current]")).to_have_text(title)
        expect(phone.page.locator(".lobby-cup .good")).to_have_count(game)  # It came along by itself.
        table_id = screen.view["table"]["id"]
        win_in_the_database(server_store, table_id, winner)
        bo.connect(table_id).socket.close()
        if game < 2:
            expect(screen.page.locator(".evening")).to_contain_text(f"after game {game + 1} of 3")
            phone.page.locator(".evening").wait_for()
            screen.button("Next game").click()

    podium = screen.page.get_by_role("dialog", name="Podium")
    expect(podium.get_by_role("heading", name=re.compile("Ada. wins the cup!"))).to_be_visible()
    expect(podium.locator(f"[data-place='1'] {teapot}")).to_be_visible()
    expect(podium.locator("[data-place='2']")).to_contain_text("Bo21 win 1 point")
    expect(podium.locator(".award").first).to_contain_text("Fastest round")
    expect(phone.page.locator(".podium .award").first).to_be_visible()
    assert_translated(phone.page, UNITS)
    assert_accessible(phone.page)

    podium.get_by_role("button", name="Play again").click()
    expect(screen.page.locator(".lobby-seat .win-count")).to_have_text(["2", "1"])


@pytest.mark.slow
def test_the_host_renames_a_player_in_mid_game_and_then_keeps_them_out(visit):
    host = Table.open(visit, table={"seats": [{"name": "Ada"}]}, size=PHONE, locale=PSEUDO)
    code = host.view["table"]["code"]
    pest = Table.join(visit, code, "Rude", expected_errors=["403"])
    host.button(pseudo("Start the game")).click()
    host.page.locator("#pause").click()
    host.page.locator("#menu").click()
    host.button(pseudo("Host’s controls")).click()
    tools = host.page.locator(".host-seats li").nth(1).get_by_role("button")

    tools.last.click()
    host.page.get_by_label(pseudo("New name")).fill("Bo")
    assert_translated(host.page, UNITS)
    host.button(pseudo("Rename")).click()
    expect(host.page.locator(".host-seats bdi")).to_have_text(["Ada", "Bo"])

    tools.first.click()
    host.button(pseudo("Remove and keep out")).click()
    expect(pest.page.get_by_role("dialog")).to_contain_text("The host is keeping you out")
    expect(host.button(pseudo("Let them back in"))).to_be_visible()
    assert_translated(host.page, UNITS)
    assert_accessible(host.page)
    for path in (pest.page.url, f"/j/{code}"):
        pest.page.goto(path)
        expect(pest.page.get_by_text("The host is keeping you out")).to_be_visible()
