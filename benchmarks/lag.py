"""The time from a key until the objects move on the screen, beside what the physics itself takes.

Run with `python -m benchmarks.lag`.
"""

import random
import statistics
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Route, sync_playwright

from manors.shaky.box import TICKS_PER_SECOND, Box
from tests.support.browser import DESKTOP, launch
from tests.support.proxy import Proxy
from tests.support.server import running_server

PRESSES = 20
NETWORKS = {"loopback": (0, 0), "Wi-Fi, 20 ± 16 ms": (0.01, 0.008)}
FIRST_TILT = 0.42  # Of a key that has just gone down.
VISIBLE_MM = 0.5

# Stands in for playback.js, to note when what it hands to the canvas first differs.
WATCHED_PLAYBACK = """
import * as real from "./playback.js?real";
export function createPlayback() {
  const playback = real.createPlayback();
  let [pressedAt, atPress, latest, answered] = [0, null, null, 0];
  addEventListener("keydown", (event) => { [pressedAt, atPress] = [event.timeStamp, latest]; }, true);
  return { ...playback, box(...asked) {
    latest = playback.box(...asked);
    if (!atPress) return latest;
    const waited = performance.now() - pressedAt;
    if (latest.tilt.x >= 0.13) answered ||= waited;  // As far as one tick turns the box.
    if (latest.objects.some(({ x }, index) => x - atPress.objects[index].x > VISIBLE_MM))
      window.times ??= [answered || waited, waited];
    return latest;
  } };
}"""


def physics_alone() -> float:
    """The milliseconds that a box itself takes to lean, and to move something far enough to see."""
    box = Box(rng=random.Random(1))
    before = box.poses
    box.steer(FIRST_TILT, 0)
    ticks = 0
    while box.tick() and np.abs(box.poses - before)[:, 0].max() <= VISIBLE_MM:
        ticks += 1
    return 1000 * ticks / TICKS_PER_SECOND


def in_a_browser(browser: Browser, url: str) -> tuple[float, float]:
    """The mean milliseconds from a key until the first tick's tilt is drawn, and until objects move."""

    def watch(route: Route) -> None:
        route.fulfill(
            body=WATCHED_PLAYBACK.replace("VISIBLE_MM", str(VISIBLE_MM)), content_type="text/javascript"
        )

    times, rng = [], random.Random(1)
    for _ in range(PRESSES):  # Each on a page of its own, where all lies still.
        page = browser.new_page(viewport=DESKTOP, base_url=url)
        page.route("**/shaky/playback.js", watch)
        asked = {"game": "shaky", "settings": {"mode": "practice"}, "seats": [{}], "start": True}
        page.goto(page.request.post("/api/tables", data=asked).json()["url"])
        page.wait_for_selector("[data-phase=practice]")
        page.wait_for_timeout(rng.uniform(3500, 3600))  # Playback has learnt the network by then.
        page.keyboard.down("ArrowRight")
        times.append(page.wait_for_function("() => window.times", polling=100).json_value())
        page.close()
    answered, moved = map(statistics.mean, zip(*times, strict=True))
    return answered, moved


def main() -> None:
    print(f"{'From a key, mean ms':32} {'first tick drawn':>17} {'objects move':>13}")
    print(f"{'baseline: the physics alone':32} {0:17.0f} {physics_alone():13.0f}")
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder)) as server,
        sync_playwright() as tools,
    ):
        browser = launch(tools)
        for name, (delay, jitter) in NETWORKS.items():
            with Proxy(server.url, delay, jitter) as proxy:
                answered, moved = in_a_browser(browser, proxy.url)
            print(f"{name:32} {answered:17.0f} {moved:13.0f}", flush=True)


if __name__ == "__main__":
    main()
