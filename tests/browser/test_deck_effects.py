"""The editor's menus for numbers, conditions and sets."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_room_for_text


def test_a_card_with_a_cost_a_set_a_condition_and_numbers_is_made_with_the_menus(visit):
    page = visit("/decks/new", PHONE)
    page.locator("#field-ep").fill("-3")
    page.get_by_label("Set bonus").fill("4")
    page.get_by_label("step 1", exact=True).select_option("gain")
    page.get_by_label("How many EP").fill("")
    expect(page.locator("#problem-effect")).to_contain_text("needs a whole number")
    page.get_by_label("How many EP").press_sequentially("12")
    page.get_by_label("When step 1 happens").select_option("if terrified")
    page.get_by_role("button", name="Or: add a choice to step 1").click()
    page.get_by_label("step 1, option 2", exact=True).select_option("peek")
    page.get_by_label("How many cards").fill("3")
    preview = page.locator("#preview")
    expect(preview).to_contain_text("If anyone is TERRIFIED: Gain 12 EP or peek at the next 3 cards.")
    expect(preview).to_contain_text("Each copy scores +4 EP for every other copy.")
    expect(preview.locator(".card-ep")).to_contain_text("−3")
    assert_room_for_text(page)
    assert_accessible(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#status")).to_have_text("Saved")
    sheet = page.request.get(f"/api/deepwail{page.evaluate('() => location.pathname')}/csv").text()
    assert "Long Gallery,5,-3,4,if terrified: gain 12 or peek 3," in sheet
