"""A challenge, from the run that makes it to the two runs side by side."""

import pytest
from playwright.sync_api import expect

from tests.adapters.shaky.test_ladder import finish, level
from tests.browser.shaky.page import Table
from tests.browser.shaky.test_trial import newcomer
from tests.support.browser import PHONE, assert_accessible, assert_translated
from tests.support.pseudo_language import PSEUDO, pseudo


@pytest.mark.slow
def test_a_second_browser_races_the_ghost_and_then_each_sees_both_runs(visit, server_store):
    ada, ada_id = newcomer(visit, server_store)
    server_store.players.remember_name(ada_id, "Ada")
    ada.page.goto(f"/t/{finish(level(server_store, player=ada_id), 60).id}")
    ada.button("Beat my run").click()
    ada.page.wait_for_url("**/c/*")

    bo = Table.arrive(visit, ada.page.url, "", size=PHONE, locale=PSEUDO)
    bo.page.fill("#name", "Bo")
    with bo.page.expect_response("**/ghost/1") as ghost:
        bo.button(pseudo("Take the challenge")).click()
    assert ghost.value.ok
    bo.button(pseudo("Start")).click()
    bo.page.keyboard.down("ArrowRight")
    bo.page.get_by_role("link", name=pseudo("See the board")).click()
    bo.page.keyboard.up("ArrowRight")

    expect(bo.page.locator("#board tbody tr").first).to_be_in_viewport()
    for player, other in ((bo, "Ada"), (ada, "Bo")):
        expect(player.page.locator("#board tbody bdi")).to_have_text(["Bo", "Ada"])
        player.page.locator("a[href*=beside]").click()
        expect(player.page.locator(".beside-run canvas")).to_have_count(2)
        expect(player.page.locator(".beside-run bdi").last).to_have_text(other)
    expect(ada.page.locator(".beside-run h2").first).to_contain_text("1:00.0")
    assert_translated(bo.page)
    assert_accessible(bo.page)
