"""Chromium, and what every page must pass."""

import re
import shutil
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright, ViewportSize

from tests.support.pseudo_language import PSEUDO

PHONE: ViewportSize = {"width": 360, "height": 740}
DESKTOP: ViewportSize = {"width": 1280, "height": 720}
TELEVISION: ViewportSize = {"width": 1920, "height": 1080}

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_NAMES = ["Manors", "Shaky Manor", "Deepwail"]  # The same in every language.
_AXE_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# A colour that is still fading in would be measured half way, and words in a stand-in face.
_SETTLE = """async () => {
  await document.fonts.ready;
  for (const animation of document.getAnimations()) {
    const ends = Number.isFinite(animation.effect.getComputedTiming().endTime);
    if (ends && animation.playbackRate) animation.finish();
  }
}"""
# What a sticky bar half covers can be scrolled clear of it, so that is no small target.
_VIOLATIONS = """async (options) => {
  const sticks = (box) => box && (getComputedStyle(box).position === "sticky" || sticks(box.parentElement));
  const isUnderBar = (node) => node.any.some(({ id, data, relatedNodes }) =>
    id === "target-size" && data?.messageKey === "partiallyObscured" &&
    relatedNodes.every(({ target }) => sticks(document.querySelector(target[0]))));
  const { violations } = await axe.run(options);
  return violations.map((each) => ({ ...each, nodes: each.nodes.filter((node) => !isUnderBar(node)) }));
}"""


def launch(playwright: Playwright) -> Browser:
    """The Chromium on PATH, or else the one that `scripts/test` installed."""
    # The headless shell is the same engine without windows, which cost two thirds of a page's start.
    found = (
        shutil.which("chromium-headless-shell")
        or shutil.which("chromium")
        or shutil.which("chromium-browser")
    )
    return playwright.chromium.launch(executable_path=found, args=_FLAGS)


def resize(page: Page, size: ViewportSize) -> None:
    """Scripts lay a page out afresh in the frame after its size changes, so wait for that one to be over."""
    page.set_viewport_size(size)
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


@cache
def _axe() -> str:
    return (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")


def assert_accessible(page: Page) -> None:
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(_axe())
    page.evaluate(_SETTLE)
    options = {"runOnly": _AXE_RULES, "resultTypes": ["violations"], "preload": False}
    violations = page.evaluate(_VIOLATIONS, options)
    problems = [
        f"{each['id']}: {node['target']} {node['failureSummary']}"
        for each in violations
        for node in each["nodes"]
    ]
    assert not problems, "\n".join(problems)


def assert_fits(page: Page) -> None:
    """Nothing makes the page scroll sideways."""
    spare = page.evaluate("() => document.documentElement.clientWidth - document.documentElement.scrollWidth")
    assert spare >= 0, f"the page is {-spare} px too wide"


def assert_translated(page: Page, allowed: Iterable[str] = ()) -> None:
    """A page in the pseudo-language shows no text that was never marked, and has room for all that was.

    Users' own words pass inside `<bdi>`, `translate="no"` or `isolated()`. `allowed` names any others.
    """
    assert page.locator("html").get_attribute("lang") == PSEUDO, "open the page with `locale=PSEUDO`"
    page.evaluate(_SETTLE)
    found = page.evaluate(Path(__file__).with_name("page_text.js").read_text("utf-8"))
    passing = "|".join(map(re.escape, sorted([*_NAMES, *allowed], key=len, reverse=True)))
    unmarked = {
        text
        for text in found["texts"]
        if re.search("[A-Za-z]{2}", re.sub(rf"\u2068.*?\u2069|https?://\S+|{passing}", " ", text))
    }
    assert not unmarked, f"not marked for translation: {sorted(unmarked)}"
    assert_room_for_text(page)


def assert_room_for_text(page: Page) -> None:
    """In any language: the page does not scroll sideways, and no text is cut off or leaves its control."""
    assert_fits(page)
    cramped = page.evaluate(Path(__file__).with_name("page_text.js").read_text("utf-8"))["cramped"]
    assert not cramped, "no room for:\n" + "\n".join(cramped)


def press_when_live(page: Page, key: str = "Enter") -> None:
    """Press a key as a person would, once they have seen where the page put the focus."""
    page.evaluate("""async () => {
      const { isFresh } = await import("/static/ui/press-guard.js");
      while (isFresh(document.activeElement)) await new Promise((done) => setTimeout(done, 20));
    }""")
    page.keyboard.press(key)
