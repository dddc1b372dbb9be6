"""Time trials on the real server. Earlier runs are put into its database through the adapter."""

import pytest
from playwright.sync_api import expect

from tests.adapters.shaky.test_trial import run, trial
from tests.browser.shaky.page import Table
from tests.support.browser import assert_accessible

PICTURE = "() => document.querySelector('#boxes canvas').toDataURL()"


def newcomer(visit, store):
    """A blank page, and the id of its player."""
    player = Table.arrive(visit, "about:blank", "")
    player.page.request.get("/api/tables")
    [cookie] = player.page.context.cookies()
    return player, store.players.identify(cookie["value"])


def test_a_finished_trial_leaves_a_ghost_to_race(visit, server_store):
    player, player_id = newcomer(visit, server_store)
    page, best = player.page, trial(server_store, player_id, ghost=False)
    best.until("race")
    for _ in range(120):  # The first card's ghost rattles about for a minute.
        best.steer(0, shake=1000)
        best.tick(15)
    best.win(0, after=29)
    for _ in range(4):
        best.win(0, after=59)
    page.goto(f"/t/{best.until('over').id}")
    expect(page.locator(".ending")).to_contain_text("Its ghost will race you next")

    player.button("Race your best").click()
    expect(page.locator("#notes")).to_contain_text("Ghost 1:09.0")
    player.flip()
    assert player.view["game"]["challenge"]["room"] == best.state.stages[0].challenge.room
    still = player.box().poses
    for _ in range(3):
        page.wait_for_function(f"(before) => ({PICTURE})() !== before", arg=page.evaluate(PICTURE))
    assert abs(player.box().poses - still).max() < 0.1


@pytest.mark.slow
def test_the_daily_set_is_the_same_for_everyone_and_has_a_best_of_its_own(visit, server_store):
    ada, ada_id = newcomer(visit, server_store)
    run(trial(server_store, ada_id), 1)
    run(trial(server_store, ada_id, daily=True), 4)
    better = run(trial(server_store, ada_id, daily=True), 2)
    ada.page.goto(f"/t/{better.id}")
    expect(ada.page.locator(".ending")).to_contain_text("10.0 s faster than your best of 20.0 s")
    expect(ada.page.locator(".splits .is-ahead")).to_have_text(["−2.0"] * 5)
    ada.button("Race your best").click()
    expect(ada.page.locator("#notes")).to_contain_text("Ghost 10.0 s")

    bo = Table.arrive(visit, "/", "")
    bo.page.get_by_role("region", name="Shaky Manor").get_by_role("button", name="Today").click()
    bo.page.get_by_role("dialog").get_by_role("button", name="Treasure hunt").click()
    expect(bo.page.locator("#notes")).to_contain_text("Today’s cards")
    expect(bo.page.locator("#notes")).not_to_contain_text("Ghost")
    assert abs(bo.box().poses - ada.box().poses).max() < 0.1


def test_a_manor_is_picked_from_its_picture_on_the_home_page_and_again_in_the_lobby(visit):
    host = Table.arrive(visit, "/", "")
    page = host.page
    page.get_by_role("region", name="Shaky Manor").get_by_role("button", name="Together").click()
    picker = page.get_by_role("button", name="Which manor")
    picker.click()
    page.get_by_role("button", name="The Tower").click()
    page.get_by_role("button", name="With friends").click()
    page.wait_for_selector("#lobby")
    expect(picker).to_contain_text("The Tower")
    picker.click()
    expect(page.get_by_role("button", name="The Tower", pressed=True)).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="The Cottage").click()
    page.wait_for_function("() => heard.view.table.settings.plan.rooms.length === 4")
