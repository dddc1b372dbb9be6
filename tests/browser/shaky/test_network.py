import re

import pytest
from playwright.sync_api import expect

from tests.browser.shaky.page import TRIAL, Table
from tests.support.browser import DESKTOP, resize
from tests.support.proxy import Proxy
from tests.support.server import running_server

# A socket that never opens, as Safari gives a page whose certificate it has only been talked into.
NO_SOCKETS = """
window.WebSocket = class {
  constructor() { setTimeout(() => this.onclose?.()); }
  close() {}
};
"""

# Through a proxy as slow as this, the page's own files would take many seconds.
SLOW_SOCKETS = """
window.WebSocket = class extends WebSocket {
  send(data) {
    const copy = structuredClone(data);
    setTimeout(() => super.send(copy), 600);
  }
};
"""

# A box is drawn again only if something in it has moved. Drawn as they come, frames would move it in
# every other display frame. A busy machine only makes the wait for an unbroken run longer.
WATCH_FOR_A_SMOOTH_RUN = """() => {
  const pen = document.querySelector("#boxes canvas").getContext("2d");
  let [wasDrawn, run] = [false, 0];
  pen.drawImage = function (image, ...place) {
    wasDrawn ||= image.width === pen.canvas.width;
    CanvasRenderingContext2D.prototype.drawImage.call(this, image, ...place);
  };
  const count = () => {
    [wasDrawn, run] = [false, wasDrawn ? run + 1 : 0];
    if (run < 30) requestAnimationFrame(count);
    else window.wasSmooth = true;
  };
  count();
}"""

# An object moves a millimetre a tick. Returns how far it is seen to move in each display frame.
STRIDES = """async ({ jitter, spacing, stallAt }) => {
  const { createPlayback } = await import("/static/shaky/playback.js");
  const playback = createPlayback();
  let [seed, tick, arrival, last] = [1, 0, 0, 0];
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const strides = [];
  for (let now = 0; now < 12000; now += 1000 / 60) {
    for (; arrival <= now; arrival = Math.max(arrival, (++tick * 1000) / 30 + 100 + jitter * random())) {
      const box = { seat: 0, tilt: { x: 0, y: 0 }, objects: [{ kind: "eye", x: tick, y: 0, angle: 0 }] };
      playback.add({ step: 1, tick, clock: tick, boxes: tick % spacing ? [] : [box] }, arrival);
      if (tick === stallAt) arrival += 2000;
    }
    playback.advance(now);
    const { x } = playback.box(0, spacing).objects[0];
    if (now > 6000) strides.push(x - last);
    last = x;
  }
  return { strides, lagMs: 12000 - (last * 1000) / 30 };
}"""


@pytest.mark.slow
def test_a_race_over_https_with_websockets_blocked(visit, tmp_path):
    with running_server(tmp_path, "--lan", "--host", "127.0.0.1") as server:
        player = Table.open(visit, at=server.secure_url, script=NO_SOCKETS, table=TRIAL)
        assert player.page.url.startswith("https://")
        player.flip()
        before = player.box().poses
        player.page.keyboard.down("ArrowRight")
        player.page.keyboard.down("Space")
        player.tilts(1, 0)
        player.until(lambda box: box.shake == 1 and abs(box.poses - before)[:, :2].max() > 2)
        player.page.keyboard.press("Enter")
        expect(player.page.locator("#announcements")).to_contain_text("You call too soon.")
        player.page.close()


def test_play_is_smooth_through_a_proxy_that_adds_100_ms_with_jitter(visit, server):
    with Proxy(server.url, delay=0.05, jitter=0.03) as proxy:
        player = Table.open(visit, at=proxy.url)
        player.page.keyboard.down("Space")
        player.until(lambda box: box.shake == 1)
        player.page.evaluate(WATCH_FOR_A_SMOOTH_RUN)
        player.page.wait_for_function("() => window.wasSmooth", timeout=120_000)
        player.page.close()


def test_the_box_leans_under_the_hand_before_the_server_answers(visit, server):
    with Proxy(server.url) as proxy:
        player = Table.open(
            visit, at=proxy.url, reduced_motion="no-preference", expected_errors=["WebSocket", "ERR_"]
        )
        player.box()
        canvas = player.page.locator("#boxes canvas")
        level = canvas.evaluate("(canvas) => getComputedStyle(canvas).transform")
        proxy.stall()
        player.page.keyboard.down("ArrowRight")
        expect(canvas).not_to_have_css("transform", level)
        assert player.box().tilt == (0, 0)
        player.page.close()


def test_playback_is_even_under_jitter_and_after_a_stall(visit):
    page = visit("/join")
    for network in [
        {"jitter": 0, "spacing": 1},
        {"jitter": 60, "spacing": 1},
        {"jitter": 60, "spacing": 3},
        {"jitter": 60, "spacing": 1, "stallAt": 30},
    ]:
        seen = page.evaluate(STRIDES, network)
        assert 0.4 < min(seen["strides"]) <= max(seen["strides"]) < 0.6, network
        assert seen["lagMs"] < 100 + network["jitter"] + 34 * network["spacing"], network


def test_under_lag_a_second_change_in_the_lobby_keeps_the_first(visit, server):
    with Proxy(server.url, delay=0.2) as proxy:
        host = Table.open(visit, at=proxy.url, table={"seats": [{"name": "Ada"}]})
        host.page.locator(".seat-help summary").click()
        host.page.evaluate("""() => {
          for (const key of ["game 2", "points -1", "points -1", "marked 0", "lead 0"])
            document.querySelector(`[data-key="${key}"]`).click();
        }""")
        host.page.wait_for_function("() => heard.view.table.seats[0].options.lead")
        table = host.view["table"]
        assert (table["settings"]["game"], table["settings"]["points"]) == ("2", 3)
        assert table["seats"][0]["options"]["marked"]
        host.page.close()


@pytest.mark.slow
def test_a_slow_seat_shows_its_lag_and_the_host_evens_it_out(visit):
    host = Table.open(visit, table={"seats": [{"name": "Ada"}]})
    guest = Table.arrive(visit, f"/j/{host.view['table']['code']}", SLOW_SOCKETS)
    guest.page.fill("#name", "Bo")
    guest.button("Join the table").click()
    expect(host.page.locator(".lobby-seat .bars").nth(1)).to_have_attribute("data-bars", "1")
    offer = host.page.locator(".lag-offer")
    expect(offer).to_contain_text(re.compile("Bo. has a slower connection"))

    resize(host.page, DESKTOP)
    expect(offer).to_be_in_viewport(ratio=1)
    settings, start = (host.page.locator(f".lobby-{part}").bounding_box() for part in ("settings", "actions"))
    assert settings["y"] + settings["height"] <= start["y"]

    host.button("Even it out").click()
    expect(guest.page.locator(".lag-offer")).to_contain_text("Everyone’s controls are slowed")
    guest.page.close()
    host.button("Stop slowing").click()
    host.page.wait_for_function("() => heard.view.table.seats.every((seat) => !seat.options.even_lag)")
