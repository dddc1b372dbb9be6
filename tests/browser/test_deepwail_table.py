"""The Deepwail table under a hasty finger, on a small screen, in another language and without reading."""

import re

import pytest
from playwright.sync_api import expect

from manors.deepwail.decks import BUILT_IN, built_in_deck
from tests.browser.test_review import SAFE, begin, upload
from tests.deepwail.strategies import SAMPLES
from tests.support.browser import PHONE, assert_accessible, assert_translated, press_when_live, resize
from tests.support.pseudo_language import PSEUDO, pseudo

SMALL_PHONE = {"width": 320, "height": 568}
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [
    { name: "far away", lang: "en-GB", localService: false, default: true },
    { name: "German", lang: "de-DE", localService: true },
    { name: "English", lang: "en_US", localService: true },
  ],
  speak: ({ text, voice }) => said.push(`${voice.name}: ${text}`),
  cancel() {},
} });
"""
LEAVE_SOON = """() => (document.querySelector('#answers [data-kind=leave]')
  ?? document.querySelector('#answers button:not([data-kind=ability], [data-kind=take_back])'))?.click()"""
SMALLEST_CARD_TEXT = """() => Math.min(...[...document.querySelectorAll('.card *')]
  .filter((each) => [...each.childNodes].some((node) => node instanceof Text) && each.checkVisibility())
  .map((each) => parseFloat(getComputedStyle(each).fontSize)).filter(Boolean))"""
CUT_SHORT = """() => [...document.querySelectorAll('.answer-words > *')]
  .filter((words) => words.scrollHeight > words.clientHeight + 2).map((words) => words.textContent)"""
COVERED_WORDS = """() => [...document.querySelectorAll('#answers .worth')].flatMap((badge) => {
  const cover = badge.getBoundingClientRect();
  return [...document.querySelectorAll('#answers .answer-words')].filter((words) => {
    const box = words.getBoundingClientRect();
    return box.top < cover.bottom - 1 && cover.top < box.bottom - 1
      && box.left < cover.right && cover.left < box.right;
  }).map((words) => words.textContent);
})"""


@pytest.fixture
def table(visit):
    """A page at a new table with these settings."""

    def table(settings, query="", start=True, **options):
        page = visit("/deepwail/new", PHONE, reduced_motion="reduce", **options)
        request = {"game": "deepwail", "settings": settings, "start": start, "seats": [{"name": "Ada"}]}
        page.goto(page.request.post("/api/tables", data=request).json()["url"] + query)
        return page

    return table


@pytest.fixture
def partners(table, visit):
    """A host, and a guest who has just joined the lobby."""

    def partners(**options):
        host = table({"seed": 1}, start=False)
        guest = visit(
            f"/j/{host.locator('.join-code').inner_text()}", PHONE, reduced_motion="reduce", **options
        )
        guest.locator("#name").fill("Bo")
        guest.locator("#name").press("Enter")
        expect(host.get_by_text("Bo", exact=True)).to_be_visible()
        return host, guest

    return partners


def choose(page, *places):
    for place in places:
        page.locator(".candidate").nth(place).dispatch_event("click")
    page.locator("[data-key=enter]").dispatch_event("click")


def start(host, guest):
    host.get_by_role("button", name="Start the game").click()
    choose(host, 0)
    choose(guest, 1)


def answer(page, kind):
    return page.locator(f"#answers [data-kind='{kind}']").first


def press(page, *kinds):
    for kind in kinds:
        answer(page, kind).dispatch_event("click")
        page.wait_for_function("() => !document.querySelector('[data-sending]')")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.slow
def test_on_two_screens_nothing_is_done_that_was_not_meant(partners):
    host, guest = partners()
    expect(guest.locator("#lobby")).to_contain_text("This game sets no record. The seed was chosen.")
    start(host, guest)
    press(host, "reveal")
    expect(answer(guest, "ability")).to_be_visible()
    expect(guest.locator(".spot-character .badge")).to_have_count(2)
    expect(guest.locator("#question")).to_be_focused()

    press(host, "leave")
    expect(answer(guest, "pass")).to_be_visible()
    expect(host.locator("#question")).to_be_focused()
    host.get_by_role("button", name="Take it back").click()
    expect(guest.locator("#question")).to_have_text("Ada is choosing…")

    answer(guest, "ability").focus()
    press(host, "reveal")
    expect(answer(guest, "reveal")).to_be_focused()
    host.locator(".spot-encounters").click()
    expect(host.get_by_role("dialog")).to_contain_text("No encounter yet")
    press_when_live(guest)
    expect(host.get_by_role("dialog")).to_contain_text("Music Box")

    press(guest, "leave")
    press(host, "pass")
    expect(host.get_by_role("dialog")).to_have_count(0)


def test_with_reduced_motion_a_double_tap_reveals_one_card(table):
    page = table({"seed": 1}, has_touch=True)
    choose(page, 0, 1)
    press(page, "reveal")
    answer(page, "reveal").tap(trial=True)
    place = centre(answer(page, "reveal"))
    # The second tap lands just after the next question has arrived, however slow the machine is.
    page.evaluate("() => { window.setTimeout = () => 0; }")
    page.touchscreen.tap(*place)
    expect(page.locator(".spot-deck")).to_have_accessible_name("Deck: 28 cards left.")
    page.touchscreen.tap(*place)
    page.wait_for_function("() => !document.querySelector('[data-sending]')")
    expect(page.locator(".spot-deck")).to_have_accessible_name("Deck: 28 cards left.")


@pytest.mark.slow
def test_at_the_kitchen_table_undo_keeps_its_place_and_no_badge_covers_a_word(table):
    page = table({"mode": "kitchen", "deck": "little"})
    resize(page, {"width": 390, "height": 664})
    choose(page, 0, 1)
    places = set()
    for kind in ("reveal", "draw", "reveal", "draw", "undo", "undo"):
        press(page, kind)
        places.add(centre(answer(page, "undo")))
    assert len(places) == 1
    expect(page.locator("#answers .worth")).to_have_count(4, timeout=120_000)
    for size in (SMALL_PHONE, PHONE, {"width": 740, "height": 360}):
        resize(page, size)
        assert page.evaluate(COVERED_WORDS) == []
        assert page.evaluate(SMALLEST_CARD_TEXT) >= 9


def test_the_longest_abilities_are_whole_on_a_phones_buttons(visit):
    page = visit("/deepwail/new", PHONE, reduced_motion="reduce", locale="de")
    abilities = [each.terrified for deck in BUILT_IN for each in built_in_deck(deck).characters]
    longest = sorted(filter(None, abilities), key=lambda ability: -len(ability.sentence))[:2]
    characters = [
        f'{{ name = "{name}", calm = "{ability}" }}' for name, ability in zip("AB", longest, strict=True)
    ]
    cards = SAFE.replace('{ name = "Ida" }, { name = "Jo" }', ", ".join(characters))
    begin(page, deck=upload(page, cards))
    press(page, "reveal")
    expect(page.locator("#answers [data-kind=ability]")).to_have_count(2)
    for size in (PHONE, SMALL_PHONE):
        resize(page, size)
        assert page.evaluate(CUT_SHORT) == []


def test_a_small_childs_game_is_read_aloud_and_played_by_its_pictures(table):
    page = table({"deck": "little", "seed": 3}, "?aloud", script=VOICES)
    switch = page.get_by_role("button", name="Read aloud")
    expect(switch).to_have_attribute("aria-pressed", "true")
    choose(page, 2, 1)
    press(page, "reveal")
    said = page.evaluate("() => said")
    assert said[0] == "English: Who goes in? Choose two characters."
    assert re.fullmatch(r"English: You reveal Cat: .*nobody is terrified.* Go on, or leave\?", said[-1], re.I)
    assert "TERRIFIED" not in said[-1]
    page.locator(".spot-encounters").click()
    assert page.evaluate("() => said.pop()").startswith("English: Cat. ")
    page.keyboard.press("Escape")
    assert_accessible(page)

    switch.click()
    page.evaluate("() => { said.length = 0; }")
    for symbol in ("leave", "reveal", "leave", "reveal", "leave"):
        page.locator(f"#answers button:has(img[src$='symbol-{symbol}.svg'])").click()
    portraits = page.locator(".ending-portrait")
    expect(portraits).to_have_count(2)
    assert [each.get_attribute("alt") for each in portraits.all()] == ["Felix", "Biscuit"]
    assert page.evaluate("() => said") == []


@pytest.mark.slow
def test_a_table_with_an_english_and_a_translated_phone(partners):
    host, guest = partners(locale=PSEUDO, script=VOICES)
    names = ["Ada", "Bo"]
    expect(guest.locator("#lobby")).to_contain_text(pseudo("Tonight"))
    expect(guest.locator("#speech")).to_be_hidden()  # No voice speaks this language.
    assert_translated(guest, names)
    host.get_by_role("button", name="Start the game").click()
    expect(host.locator("#choosing").get_by_role("button", name="Host’s controls")).to_be_visible()
    choose(host, 0)
    expect(guest.locator(".candidate .tag")).to_have_text("Ada")
    assert_translated(guest, names)
    choose(guest, 1)
    press(host, "reveal", "reveal")
    press(guest, "reveal")
    expect(host.locator("#recent")).to_contain_text("Bo reveals Music Box")
    expect(guest.locator("#recent")).to_contain_text(pseudo("Music Box"))
    assert_translated(guest, names)
    for opener in (".spot-deck", ".spot-locations", ".spot-character", "#open-log"):
        guest.locator(opener).last.dispatch_event("click")
        assert_translated(guest, names)
        guest.keyboard.press("Escape")
    while guest.locator("#question").text_content() != pseudo("The night is over."):
        for page in (host, guest):
            page.evaluate(LEAVE_SOON)
    expect(guest.locator(".ending-sum")).to_be_visible()
    assert_translated(guest, names)
    assert_accessible(guest)


def test_the_set_up_page_names_what_keeps_it_from_beginning(visit):
    page = visit("/deepwail/new?deck=gone", PHONE, locale=PSEUDO)
    begin = page.get_by_role("button", name=pseudo("Begin"))
    begin.click()
    expect(page.locator("#deck")).to_be_focused()
    page.locator("#deck").select_option("little")
    page.locator("summary").click()
    page.locator("[name=seed]").fill("abc")
    assert_translated(page)
    page.locator("summary").click()
    begin.click()
    expect(page.locator("[name=seed]")).to_be_focused()
    page.locator("[value=kitchen]").check()  # It has no seed.
    begin.click()
    page.wait_for_url("**/t/*")


def test_the_table_shows_what_is_banked_a_shield_the_known_cards_and_the_discards(visit):
    page = visit("/deepwail/new", PHONE, reduced_motion="reduce")
    cards = (
        (SAMPLES / "tricks.toml").read_text("utf-8").replace('"peek 2"', '"discard, peek 3, shield, bank"')
    )
    deck = page.request.post("/api/deepwail/decks/upload?filename=d.toml", data=cards.encode()).json()["id"]
    request = {"game": "deepwail", "settings": {"deck": deck, "mode": "kitchen"}, "start": True}
    page.goto(page.request.post("/api/tables", data=request).json()["url"])
    for name in ("Reveal a card", "Study", "Go on", "Chapel", "Use Gus", "Pedlar", "Wail", "Study", "Wail"):
        page.locator("#answers").get_by_role("button", name=name).dispatch_event("click")
        page.wait_for_function("() => !document.querySelector('[data-sending]')")
    expect(page.locator(".spot-deck")).to_have_accessible_name(
        "Deck: 6 cards left. The next cards are Wail, Study and Wail. 1 card is discarded."
    )
    expect(page.get_by_role("img", name="Banked: 3 EP.")).to_have_text("3")
    expect(page.get_by_role("img", name="A shield will stop the next PANIC.")).to_be_visible()
    assert_accessible(page)
    page.locator(".spot-deck").click()
    expect(page.get_by_role("dialog")).to_contain_text(
        re.compile(r"1\.Wail.*2\.Study.*3\.Wail.*Discarded1 ×Pedlar")
    )
