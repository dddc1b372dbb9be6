"""The ladder, from its map to a medal."""

import re

import pytest
from playwright.sync_api import expect

from tests.adapters.shaky.test_ladder import FIRST, SECOND
from tests.browser.shaky.page import Table
from tests.support.browser import PHONE, assert_accessible, assert_translated, press_when_live
from tests.support.pseudo_language import PSEUDO, pseudo


@pytest.mark.slow
def test_a_medal_is_earned_and_is_there_after_a_restart(visit, server):
    player = Table.arrive(visit, "/shaky/ladder", "", size=PHONE, locale=PSEUDO)
    page = player.page
    first, second = (page.locator(f"[data-level={level.id}]") for level in (FIRST, SECOND))
    expect(second).to_be_disabled()
    first.click()
    player.button(pseudo("Start")).click()
    player.reach("race")
    page.keyboard.press("r")
    expect(page.locator("#notes")).to_contain_text(pseudo("Expert")[:3])
    page.keyboard.down("ArrowRight")
    player.reach("over")
    page.keyboard.up("ArrowRight")
    medal = player.view["game"]["trial"]["medal"]
    expect(page.locator(".ending-picture")).to_have_attribute("src", re.compile(medal))
    assert_translated(page)
    assert_accessible(page)

    press_when_live(page)
    expect(page.locator("#headline")).to_contain_text("2 · ")
    page.goto("about:blank")
    server.kill()
    server.start()
    page.goto("/shaky/ladder")
    expect(first.locator(".medal")).to_have_attribute("src", re.compile(medal))
    expect(second).to_be_focused()
    assert_translated(page)
    assert_accessible(page)
