"""What `scripts/pictures` runs once the development packages are installed."""

import io
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from manors.tables.adapter import TICKS_PER_SECOND
from tests.support.browser import DESKTOP, launch
from tests.support.server import running_server

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"
LONGEST_ROUND_MS = 330_000
DEEPWAIL_SEED = 563  # Five different rooms, and one wail.
DEEPWAIL_MOVES = 7
ANIMATION_SIZE = (640, 360)
ANIMATION_SECONDS = 5
TICKS_A_FRAME = 3


def photograph(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def reduced(picture: Image.Image, colours: int) -> Image.Image:
    return picture.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=50)


def save_still(page: Page, name: str) -> None:
    reduced(photograph(page), 256).save(FOLDER / f"{name}.png", optimize=True)


def sit_down(page: Page, **table: Any) -> None:
    page.goto(page.request.post("/api/tables", data=table | {"start": True}).json()["url"])


def home(page: Page) -> None:
    page.goto("/")
    page.wait_for_load_state("networkidle")
    save_still(page, "home")


def deepwail(page: Page) -> None:
    """Go on until the pile is long and one of the two is terrified."""
    sit_down(page, game="deepwail", settings={"seed": DEEPWAIL_SEED})
    for name in ("Mabel", "Wren"):
        page.locator(f'.candidate[data-key="{name}"]').click()
    page.locator("#choosing .primary").click()
    answer = page.locator("#answers:not([data-sending]) button").first
    for _ in range(DEEPWAIL_MOVES):
        answer.click()
    answer.wait_for()
    page.mouse.move(0, 0)
    page.wait_for_load_state("networkidle")
    save_still(page, "deepwail")


def shaky(page: Page) -> None:
    bots = [{"bot": level} for level in ("expert", "normal", "easy")]
    sit_down(page, game="shaky", settings={"game": "2"}, seats=[{}, *bots])
    page.get_by_role("button", name="Flip the card").click()
    page.get_by_role("timer").filter(has_text="0:03").wait_for()
    page.keyboard.down("ArrowRight")
    page.get_by_role("timer").filter(has_text="0:04").wait_for()
    save_still(page, "shaky")
    page.keyboard.up("ArrowRight")


def race(page: Page) -> None:
    """The end of a round, stepped through in its replay, so that a slow machine drops no frames."""
    sit_down(
        page,
        game="shaky",
        settings={"points": 1},
        seats=[{"bot": "expert"}, {"bot": "normal"}, {"bot": "easy"}],
    )
    page.get_by_role("button", name="Play again").wait_for(timeout=LONGEST_ROUND_MS)
    page.goto(f"{page.url}/replay/1")
    page.get_by_role("button", name="Pause").click()
    page.mouse.click(0, 0)
    scrubber = page.get_by_role("slider")
    last = int(scrubber.get_attribute("max") or 0)
    frames = []
    for tick in range(max(0, last - ANIMATION_SECONDS * TICKS_PER_SECOND), last + 1, TICKS_A_FRAME):
        scrubber.fill(str(tick))
        scrubber.blur()
        frames.append(photograph(page).resize(ANIMATION_SIZE, Image.Resampling.LANCZOS))
    # With one palette, what stands still is stored once.
    palette = reduced(frames[-1], 128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [1000 * TICKS_A_FRAME // TICKS_PER_SECOND] * len(rest) + [1500]
    first.save(FOLDER / "race.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        running_server(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(viewport=DESKTOP, base_url=server.url)
        for scene in (home, deepwail, shaky, race):
            scene(page)
        page.close()
    for picture in sorted(FOLDER.iterdir()):
        print(f"{picture.name}: {picture.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
