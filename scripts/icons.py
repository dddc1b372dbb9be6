"""Draws the icons of the app, the browser's tab and a phone's home screen, from the ghost in the header."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from tests.support.browser import launch

STATIC = Path(__file__).resolve().parent.parent / "src" / "manors" / "web" / "static"
SIDE = 512


def drawn(browser: Browser, corner_radius: int, ghost_side: int) -> Image.Image:
    ghost = (STATIC / "images" / "ghost.svg").read_text(encoding="utf-8")
    page = browser.new_page(viewport={"width": SIDE, "height": SIDE})
    page.set_content(
        f"""<body style="margin: 0"><svg viewBox="0 0 100 100" style="display: block">
        <rect width="100" height="100" rx="{corner_radius}" fill="#2a2047"/>
        <circle cx="50" cy="50" r="{ghost_side * 0.6}" fill="#8a5cc2" opacity=".35"/>
        <svg x="{49 - ghost_side / 2}" y="{49 - ghost_side / 2}" width="{ghost_side}" height="{ghost_side}">
        {ghost}</svg></svg>"""
    )
    return Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        rounded = drawn(browser, corner_radius=22, ghost_side=72)
        # A phone cuts this one to a shape of its own, and keeps at least the middle 80%.
        maskable = drawn(browser, corner_radius=0, ghost_side=60).convert("RGB")
    small = rounded.resize((192, 192), Image.Resampling.LANCZOS)
    for name, icon in (("icon-192", small), ("icon-512", rounded), ("icon-maskable", maskable)):
        icon.save(STATIC / "app" / f"{name}.png", optimize=True)
    rounded.save(STATIC / "app" / "favicon.ico", sizes=[(16, 16), (32, 32)])


if __name__ == "__main__":
    main()
