"""Opening a Shaky Manor table in a browser, and listening in on what the server tells it."""

import base64
import re

from playwright.sync_api import expect

from manors.adapters.shaky.wire import unpack_frame
from tests.support.browser import press_when_live
from tests.support.server import wait_for

# Drawing without a graphics card is what these tests cost, so they draw small and plain.
SMALL = {"width": 560, "height": 340}

_LISTEN_IN = """
window.heard = {};
const hearText = (text) => {
  const message = JSON.parse(text);
  if (message.type === "view") heard.view = message;
};
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      if (typeof data === "string") hearText(data);
      else heard.frame = btoa(String.fromCharCode(...new Uint8Array(data)));
    });
  }
};
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => hearText(data));
    this.addEventListener("frame", ({ data }) => (heard.frame = data));
  }
};
"""

TRIAL = {"settings": {"mode": "trial"}, "start": True}


class Table:
    """A page at a table. What it has heard is the server's word on what its controls did."""

    def __init__(self, page):
        self.page = page

    @classmethod
    def open(cls, visit, *, at="", script="", table=None, rig=lambda table_id: None, **options):
        """By default, a practice box. `rig` is called before the server loads the table."""
        player = cls.arrive(visit, "about:blank", script, **options)
        request = {"game": "shaky", **(table or {"settings": {"mode": "practice"}, "start": True})}
        opened = player.page.request.post(f"{at}/api/tables", data=request).json()
        rig(opened["id"])
        player.page.goto(at + opened["url"])
        player.page.wait_for_selector("#table")
        return player

    @classmethod
    def join(cls, visit, code, name, **options):
        player = cls.arrive(visit, f"/j/{code}", "", **options)
        player.page.fill("#name", name)
        player.button("Join the table").click()
        player.page.wait_for_selector(".seat-box.is-steered")
        return player

    @classmethod
    def arrive(cls, visit, url, script, **options):
        return cls(
            visit(url, script=_LISTEN_IN + script, **{"size": SMALL, "reduced_motion": "reduce", **options})
        )

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def view(self):
        return self.page.evaluate("heard.view")

    def reach(self, phase):
        self.page.wait_for_selector(f"#table[data-phase={phase}]", timeout=90_000)

    def flip(self):
        self.reach("flip")
        self.page.locator("button.top-card").wait_for()
        press_when_live(self.page)
        self.race()

    def race(self):
        """Wait until the frame that is shown is one on which a call counts."""
        self.reach("race")
        expect(self.page.locator("#clock")).to_have_text(re.compile("[1-9]"))

    def box(self, seat=0):
        def latest():
            frame = self.page.evaluate("heard.frame")
            return frame and unpack_frame(base64.b64decode(frame)).boxes.get(seat)

        return wait_for(latest, what="a frame")

    def until(self, condition, seat=0):
        """The first box that meets the condition."""
        return wait_for(lambda: box if condition(box := self.box(seat)) else None, 30, "the box to answer")

    def tilts(self, x, y, seat=0):
        """Wait for the box to lean so, in its own axes."""
        self.until(lambda box: abs(complex(*box.tilt) - complex(x, y)) < 0.04, seat)
