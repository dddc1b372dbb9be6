"""How smoothly Chromium draws a real race with its CPU slowed, beside a canvas of twelve plain discs.

Run with `python -m benchmarks.drawing`.
"""

import itertools
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from tests.support.browser import DESKTOP, PHONE, TELEVISION, launch
from tests.support.server import running_server

SLOWDOWN = 4
ROWS = ("full speed", f"slowed {SLOWDOWN}×", f"baseline: twelve discs, slowed {SLOWDOWN}×")
SECONDS = 5
RUNS = 3
KEYS = ("ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp")

# The least that any animation of this size could cost.
DISCS = """([width, height, cssWidth]) => {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  document.body.append(canvas);
  canvas.style.width = `${cssWidth}px`;
  const pen = canvas.getContext("2d");
  const draw = (time) => {
    pen.fillStyle = "teal";
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = "white";
    for (let disc = 0; disc < 12; disc++) {
      pen.beginPath();
      pen.arc((time / 4 + disc * 70) % width, (disc + 0.5) * (height / 12), 16, 0, 7);
      pen.fill();
    }
    requestAnimationFrame(draw);
  };
  requestAnimationFrame(draw);
}"""
LARGEST_CANVAS = """() => [...document.querySelectorAll("canvas")]
  .map(({ width, height, clientWidth }) => [width, height, clientWidth])
  .sort((a, b) => b[0] - a[0])[0]"""
BOXES_SHARE = """() => [...document.querySelectorAll("canvas")]
  .reduce((sum, { clientWidth, clientHeight }) => sum + clientWidth * clientHeight, 0)
  / (innerWidth * innerHeight)"""
NOTE_FRAMES = """() => {
  const note = (time) => { frameTimes.push(time); requestAnimationFrame(note); };
  if (!window.frameTimes) requestAnimationFrame(note);
  window.frameTimes = [];
}"""


@dataclass(frozen=True, slots=True)
class Screen:
    name: str
    size: ViewportSize
    pixel_ratio: int
    seated: bool
    boxes: int = 4


SCREENS = (
    Screen("phone, 360 × 740 at 3×", PHONE, 3, seated=True),
    Screen("laptop, 1280 × 720", DESKTOP, 1, seated=True),
    Screen("big screen, 1920 × 1080", TELEVISION, 1, seated=False),
    Screen("big screen, seven boxes", TELEVISION, 1, seated=False, boxes=7),
)


class Cost(NamedTuple):
    frames_per_second: float
    script_ms: float
    main_thread_ms: float


def measure(page: Page, slowdown: int) -> Cost:
    """Tilt round and round. Times are the main thread's own, in which the slowing counts."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

    def spent() -> dict[str, float]:
        return {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}

    before = spent()
    page.evaluate(NOTE_FRAMES)
    for key in itertools.islice(itertools.cycle(KEYS), SECONDS):
        page.keyboard.press(key, delay=1000)
    times: list[float] = page.evaluate("() => frameTimes")
    after = spent()
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    session.detach()
    gaps = [later - earlier for earlier, later in itertools.pairwise(times)]
    script, busy = (
        1000 * (after[key] - before[key]) / len(times) for key in ("ScriptDuration", "TaskDuration")
    )
    return Cost(1000 / statistics.mean(gaps), script, busy)


def open_race(browser: Browser, url: str, screen: Screen) -> Page:
    """Boxes of twelve objects, in the variation, where easy bots mostly outlast the measuring."""
    page = browser.new_page(viewport=screen.size, device_scale_factor=screen.pixel_ratio, base_url=url)
    seats = [{} if screen.seated else {"bot": "easy"}, *[{"bot": "easy"}] * (screen.boxes - 1)]
    asked = {"game": "shaky", "settings": {"game": "variation"}, "seats": seats, "start": True}
    table = page.request.post("/api/tables", data=asked).json()
    page.goto(table["url"] + ("" if screen.seated else "?screen=big"))
    if screen.seated:
        page.wait_for_selector("[data-phase=flip]", timeout=60_000)
        page.keyboard.press("Enter")
    page.wait_for_selector("[data-phase=race]", timeout=60_000)
    page.wait_for_timeout(1000)
    return page


def run(browser: Browser, url: str, screen: Screen) -> tuple[float, list[Cost]]:
    """The share of the screen that boxes fill, and a cost for each of `ROWS`."""
    page = open_race(browser, url, screen)
    costs = [measure(page, 1), measure(page, SLOWDOWN)]
    if not page.locator("[data-phase=race]").count():  # A bot won, and the boxes stood still.
        page.close()
        return run(browser, url, screen)
    canvas, share = page.evaluate(LARGEST_CANVAS), page.evaluate(BOXES_SHARE)
    page.goto("about:blank")
    page.evaluate(DISCS, canvas)
    costs.append(measure(page, SLOWDOWN))
    page.close()
    return share, costs


def main() -> None:
    print(f"{'A frame of':36} {'frames/s':>9} {'script ms':>10} {'main thread ms':>15}")
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder)) as server,
        sync_playwright() as tools,
    ):
        browser = launch(tools)
        for screen in SCREENS:
            shares, runs = zip(*(run(browser, server.url, screen) for _ in range(RUNS)), strict=True)
            print(f"{screen.name}: boxes fill {shares[0]:.0%}")
            for row, *costs in zip(ROWS, *runs, strict=True):
                frames, script, busy = map(statistics.median, zip(*costs, strict=True))
                print(f"  {row:34} {frames:9.1f} {script:10.2f} {busy:15.2f}", flush=True)


if __name__ == "__main__":
    main()
