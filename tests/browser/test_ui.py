"""The parts that every page shares: sheets, terms, toasts and announcements."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible

WEB = files("manors.web")


@pytest.fixture
def page(visit):
    return visit("/", PHONE, reduced_motion="reduce")


def run(page, module, body):
    return page.evaluate(f"async () => {{ const ui = await import('/static/ui/{module}.js'); {body} }}")


def test_a_sheet_holds_the_focus_and_gives_it_back(page):
    opener = page.get_by_role("button", name="More").first
    opener.press("Enter")
    for key in ["Tab"] * 6 + ["Shift+Tab"] * 6:
        page.keyboard.press(key)
        assert page.evaluate("() => Boolean(document.activeElement.closest('[role=dialog]'))")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(opener).to_be_focused()


def test_escape_closes_only_the_top_sheet_and_is_a_no(page):
    page.locator("#language").click()
    run(page, "sheet", "window.answer = ui.confirmSheet({title: 'Sure?', text: 'Really?', yes: 'Yes'})")
    page.keyboard.press("Escape")
    assert page.evaluate("() => answer") is False
    expect(page.get_by_role("dialog")).to_have_accessible_name("Language")


def test_the_terms_in_a_sentence_explain_themselves(page):
    sentence = "Unexhaust <b>calmly</b>, or PANIC."
    run(page, "terms", f"document.querySelector('h1').replaceChildren(...ui.withTerms('{sentence}'))")
    expect(page.locator("h1")).to_have_text(sentence)
    expect(page.locator("h1").get_by_role("button")).to_have_text(["Unexhaust", "PANIC"])
    page.get_by_role("button", name="PANIC").click()
    expect(page.get_by_role("dialog", name="Panic")).to_contain_text("scores nothing")
    assert_accessible(page)


def test_every_term_and_icon_that_a_page_names_exists(page):
    texts = [path.read_text("utf-8") for kind in ("html", "js") for path in WEB.rglob(f"*.{kind}")]
    # A module may have a `term` of its own.
    with_terms = "".join(text for text in texts if "const term =" not in text)
    terms = set(re.findall(r'(?:\bterm(?:_tag)?\(|data-term=|data-explains=)"([\w-]+)"', with_terms))
    icons = set(re.findall(r'\b(?:icon|way)\("([\w-]+)"', "".join(texts)))
    assert {"ep", "tilt"} <= terms <= set(run(page, "terms", "return Object.keys(ui.GLOSSARY)"))
    assert {"play"} <= icons <= set(re.findall(r'id="(\w+)"', (WEB / "static/ui/icons.svg").read_text()))


def test_toasts_do_not_pile_up(page):
    run(page, "toast", "for (const words of 'abcdc') ui.toast(words); window.shown = toasts.innerText")
    assert page.evaluate("() => shown").split() == ["b", "d", "c"]


def test_the_same_words_are_announced_again(page):
    said = run(
        page, "announce", "ui.announce('Boo'); ui.announce('Boo'); return announcements.children.length"
    )
    assert said == 2


def test_reduced_motion_stops_what_would_move_for_ever(visit):
    count = """() => {
      main.append(Object.assign(document.createElement("p"), { className: "loading" }));
      return document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime > 1).length;
    }"""
    assert visit("/").evaluate(count) == 1
    assert visit("/", reduced_motion="reduce").evaluate(count) == 0
