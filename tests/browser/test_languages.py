"""The language switch, messages in the browser, and the check that finds unmarked text."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_translated
from tests.support.pseudo_language import PSEUDO, pseudo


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
