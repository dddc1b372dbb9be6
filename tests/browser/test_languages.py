"""The language switch, messages in the browser, and the check that finds unmarked text."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.first_visit import PAGES, opened, play_both_games
from manors.messages import FOLDER, catalogue
from tests.support.browser import PHONE, assert_accessible, assert_room_for_text, assert_translated
from tests.support.pseudo_language import PSEUDO, pseudo

TRANSLATIONS = sorted(path.stem.replace("_", "-") for path in FOLDER.glob("*.po"))


def test_the_switch_needs_no_reading_and_is_remembered(visit):
    page = visit("/join", PHONE, locale=PSEUDO)
    page.locator("#language").click()
    expect(page.get_by_role("dialog")).to_have_accessible_name(pseudo("Language"))
    assert_accessible(page)
    page.get_by_role("button", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.goto("/")
    expect(page.locator("#language")).to_have_accessible_name("Language")


def test_a_message_in_the_browser_is_never_markup(visit):
    page = visit("/join", locale=PSEUDO)
    said = page.evaluate("""async () => {
      const { msg, nmsg, rich, listed, number } = await import("/static/ui/messages.js");
      const { h } = await import("/static/dom.js");
      catalogue.translations["{n} card"] = ["one", "{n} many"];
      const parts = { name: "<b>{x}</b>", link: (words) => h("a", {}, words) };
      return [
        msg("{a} {b}", { a: "{b}", b: 1234.5 }),
        [1, 0, 1001].map((n) => nmsg("{n} card", "{n} cards", n)).join(),
        listed([number(1234.56, 1, { signed: true }), "b"]),
        h("p", {}, rich("<link>Hi <b>{name}</b></link><img src=x><script>1</script>", parts)).innerHTML,
      ];
    }""")
    assert said == [
        "{b} 1234,5",
        "one,0 many,1001 many",
        "+1.234,6 και b",
        "<a>Hi <b>&lt;b&gt;{x}&lt;/b&gt;</b></a>&lt;img src=x&gt;&lt;script&gt;1&lt;/script&gt;",
    ]


def test_the_check_finds_unmarked_and_cramped_text(visit):
    page = visit("/join", PHONE, locale=PSEUDO)

    def show(html, style=""):
        page.evaluate(
            """([html, style]) => {
              document.title = "Manors";
              document.body.innerHTML = html;
              document.body.firstChild.style.cssText = style;
            }""",
            [html, style],
        )

    words = pseudo("Several words")
    show(f"<button>{words} <bdi>Robin</bdi> \u2068Kim\u2069</button><p hidden>Unseen</p>")
    assert_translated(page)
    for html, style, fault in [
        (f"<p>{words} and</p>", "", "not marked"),
        ('<input placeholder="Name">', "", "not marked"),
        ('<button aria-label="Close"></button>', "", "not marked"),
        (f"<button>{words}</button>", "width: 50px; white-space: nowrap", "no room"),
        (f"<p>{words}</p>", "width: 90px; height: 20px; overflow: hidden", "no room"),
        (f"<p>{words}</p>", "width: 500px", "too wide"),
    ]:
        show(html, style)
        with pytest.raises(AssertionError, match=fault):
            assert_translated(page)


@pytest.fixture(scope="module")
def player(server):
    return play_both_games(server.url)


@pytest.mark.slow
@pytest.mark.parametrize("language", TRANSLATIONS, ids=lambda language: f"{language}-pages")
def test_every_page_is_accessible_and_has_room_for_its_text(browser, server, player, language):
    problems = []
    for name in PAGES:
        with opened(browser, server.url, name, language, player) as page:
            expect(page.locator("html")).to_have_attribute("lang", language)
            try:
                assert_accessible(page)
                assert_room_for_text(page)
            except AssertionError as problem:
                problems.append(f"{name}: {problem}")
    assert not problems, "\n".join(problems)


def test_an_english_and_a_german_phone_play_one_table_each_in_its_own_language(visit):
    english = visit("/", PHONE, locale="en-GB", reduced_motion="reduce")
    asked = {"game": "deepwail", "settings": {"seed": 1}, "seats": [{"name": "Al"}]}
    table = english.request.post("/api/tables", data=asked).json()
    english.goto(table["url"])
    german = visit(f"/j/{table['code']}", PHONE, locale="de-AT", reduced_motion="reduce")
    german.locator("#name").fill("Jo")
    german.keyboard.press("Enter")
    german.get_by_role("button", name="Bereit").click()
    english.get_by_role("button", name="Start the game").click()
    for page, character in ((english, "Mabel"), (german, "Otis")):
        page.locator(".candidate", has_text=character).click()
        page.locator(".choosing > .primary").click()

    seen = {english: set(), german: set()}
    while not all(page.locator("#over").is_visible() for page in seen):
        for page, lines in seen.items():
            lines.update(line.strip() for line in page.locator("body").inner_text().splitlines())
            # The last answer leaves or passes, so the game is short.
            page.evaluate("() => [...document.querySelectorAll('#answers button')].pop()?.click()")
    for page, lines in seen.items():
        lines.update(page.locator("#log").text_content().split("."))

    known = catalogue("de").translations
    pairs = [(key.rpartition("\x04")[2], forms[0]) for key, forms in known.items()]
    words = [{word for text in texts for word in words_of(text)} for texts in zip(*pairs, strict=True)]
    for page, own, other in ((english, *words), (german, *reversed(words))):
        shown = words_of(" ".join(seen[page]))
        assert len(shown & (own - other)) > 30
        assert not shown & (other - own)


def words_of(text):
    return set(re.findall(r"[^\W\d]{3,}", re.sub(r"\{\w+\}|</?\w+>", " ", text).lower()))
