import pytest
from playwright.sync_api import expect

from tests.browser.test_review import upload
from tests.support.browser import PHONE, assert_accessible, assert_fits, assert_translated
from tests.support.client import Visitor
from tests.support.coaching import BY_HAND, LOPSIDED, play
from tests.support.pseudo_language import PSEUDO, pseudo

READY = {"timeout": 180_000}


@pytest.mark.slow
def test_a_balance_report_shows_its_progress_then_charts_warnings_and_testers(visit, server):
    page = visit("/records", PHONE)
    page.goto(f"/decks/{upload(page, LOPSIDED.replace('12', '11'))}/balance")
    expect(page.get_by_role("heading", level=1)).to_have_text("<Lopsided>")
    expect(page.locator("#waiting-words")).to_contain_text("of 3")
    assert_accessible(page)
    expect(page.locator("#warnings")).to_contain_text("Manor Master is out of reach", **READY)
    expect(page.get_by_role("table", name="Expected score")).to_contain_text("Jo and Kit33.0 EP")
    expect(page.get_by_role("progressbar")).to_be_hidden(**READY)
    chances = page.locator("#chances").get_by_role("table", name="Wonderful Wanderer").get_by_role("row")
    expect(chances).to_have_text(["Ida and Jo100%", "Ida and Kit100%", "Jo and Kit0%"])
    expect(page.locator("#suggested").get_by_role("row").last).to_contain_text("8666")
    widths = {round(bar.bounding_box()["width"]) for bar in page.locator("#chances td svg").all()}
    assert len(widths) == 1
    assert_accessible(page)
    assert_fits(page)

    report = page.url
    page.get_by_role("button", name="Share with testers").click()
    page.wait_for_url("**/c/*")
    tester = Visitor(server.url)
    challenge = page.url.rpartition("/")[2]
    scores = []
    for pair in (["Jo", "Kit"], ["Ida", "Jo"]):
        table = tester.open("deepwail", challenge=challenge)["id"]
        with tester.connect(table) as line:
            assert line.move(0, {"type": "choose", "characters": pair})["ok"]
        scores.append(play(tester, table))
    page.goto(report)
    expect(page.locator("#testers tbody tr")).to_have_count(2)
    expect(page.locator("#testers tbody tr").first).to_contain_text(str(max(scores)))
    assert_fits(page)

    page.goto(f"/decks/{upload(page, BY_HAND)}/balance")
    expect(page.get_by_role("main")).to_contain_text("by hand (Trapdoor)")
    assert_accessible(page)


@pytest.mark.slow
def test_a_report_is_translated_and_marks_estimates_and_pairs_without_games(visit):
    page = visit("/records", PHONE, locale=PSEUDO)
    path = f"/decks/{upload(page, LOPSIDED)}/balance"

    def as_if_the_deck_were_huge(route):
        report = route.fetch().json()
        for figure in (*report["pairs"], *(each for rank in report["ranks"] for each in rank["chances"])):
            figure["exact"] = False
        for pair in report["pairs"][:1]:
            pair["games"] = 0
        route.fulfill(json=report)

    page.route(f"**/api/deepwail{path}*", as_if_the_deck_were_huge)
    page.goto(path)
    expect(page.locator("#waiting")).to_be_hidden(**READY)
    expect(page.locator("#estimated")).to_be_visible()
    expect(page.locator("#unplayed")).to_be_visible()
    title = pseudo("{title} (estimate)").format(title=pseudo("Best chance of each rank"))
    expect(page.locator("#chances h2")).to_have_text(title)
    expect(page.get_by_role("table", name=pseudo("Expected score")).get_by_role("row")).to_have_count(3)
    expect(page.get_by_role("table", name=pseudo("Rounds lost to PANIC")).get_by_role("row")).to_have_count(2)
    page.locator(".chart summary").click()
    assert_translated(page, allowed=["Ida", "Jo", "Kit", "Lopsided"])
