"""Each device at a table reads its own language, on every shared page."""

import re

import pytest
from playwright.sync_api import expect

from manors.messages import ENGLISH, catalogue, msg, pmsg, translate
from manors.tables.names import READY_MADE
from tests.support.browser import PHONE, assert_accessible, assert_room_for_text, assert_translated
from tests.support.client import Visitor
from tests.support.pseudo_language import PSEUDO
from tests.support.server import running_server, wait_for

# Leave with what there is, or else take the first answer that uses no ability.
ANSWER = """() => {
  const live = "#answers:not([data-sending]) button:not([data-kind=ability])";
  const answers = [...document.querySelectorAll(live)];
  (answers.find((each) => each.dataset.kind === "leave") ?? answers[0])?.click();
  return answers.length > 0;
}"""


def press(page, message, language):
    page.get_by_role("button", name=translate(message, language), exact=True).click()


def telltales(language):
    """Stretches of text that only English has, and those that only the language has."""
    translations = catalogue(language).translations
    english = pieces(key.rpartition("\x04")[2] for key in translations)
    foreign = pieces(form for forms in translations.values() for form in forms)
    return only_in(english, "\n".join(foreign)), only_in(foreign, "\n".join(english))


def pieces(wordings):
    return {piece.strip() for wording in wordings for piece in re.split(r"\{\w+\}|</?\w+>", wording)}


def only_in(own, other):
    return {piece for piece in own if len(piece) >= 12 and piece not in other}


@pytest.mark.parametrize("language", ["de", PSEUDO])
@pytest.mark.slow
def test_one_table_is_played_from_two_phones_each_in_its_own_language(visit, language):
    english = visit("/join", PHONE, locale="en-GB", reduced_motion="reduce")
    table = english.request.post("/api/tables", data={"game": "deepwail", "settings": {"seed": 1}}).json()
    english.goto(table["url"])
    foreign = visit(f"/j/{table['code']}", PHONE, locale=language, reduced_motion="reduce")
    unwanted = dict(zip((foreign, english), telltales(language), strict=True))
    assert all(len(texts) > 100 for texts in unwanted.values())

    def check():
        for page, texts in unwanted.items():
            shown = page.locator("body").inner_text()
            assert not [text for text in texts if text in shown]
        if language == PSEUDO:
            assert_translated(foreign)

    check()
    press(foreign, msg("Join the table"), language)
    press(foreign, pmsg("a player's button in the lobby", "Ready"), language)
    expect(english.get_by_text("Both are ready.")).to_be_visible()
    names = {str(name): translate(name, language) for name in READY_MADE.values()}
    seen = english.locator(".lobby-name").all_inner_texts()
    expect(foreign.locator(".lobby-name")).to_have_text([names[name] for name in seen])
    check()
    assert_accessible(foreign)
    assert_room_for_text(foreign)
    press(english, msg("Start the game"), ENGLISH)
    for number, page in enumerate(unwanted):
        page.locator(".candidate").nth(number).click()
        check()
        page.locator("[data-key=enter]").click()

    def has_ended_after_a_move():
        for page in unwanted:
            if page.evaluate(ANSWER):
                check()
        return all(page.locator("#over").is_visible() for page in unwanted)

    wait_for(has_ended_after_a_move, 180, "the ending")
    check()
    assert_accessible(foreign)
    assert_room_for_text(foreign)


@pytest.mark.slow
def test_the_shared_pages_are_marked_and_have_room(visit, tmp_path):
    with running_server(tmp_path, "--lan", "--host", "127.0.0.1") as server:
        host = Visitor(server.url)
        table = host.open("shaky", seats=[{}, {"bot": "easy"}])
        page = visit(f"{server.url}/join", PHONE, locale=PSEUDO, expected_errors=["404", "409"])
        for path in ("/join", "/nowhere", "/j/AAAA", "/t/none", f"/j/{table['code']}"):
            page.goto(server.url + path)
            assert_translated(page, allowed=["AAAA"])

        link = host.request("POST", "/api/me/link").json()["url"]
        for url, step in [(f"{server.url}/me/link#old", "#spent"), (link, "#asking")]:
            page.goto(url)
            expect(page.locator(step)).to_be_visible()
            assert_translated(page)
        page.locator("#follow").click()
        page.wait_for_url(f"{server.url}/")

        page.goto(f"{server.url}/me")
        page.locator("#make-link").click()
        expect(page.locator("#copy")).to_be_visible()
        assert_translated(page)
        page.goto(page.locator("#link").input_value())
        expect(page.locator("#own")).to_be_visible()
        assert_translated(page)

        page.goto(server.url + table["url"])
        expect(page.locator(".qr-code")).to_be_visible()
        assert_translated(page)
        page.close()
