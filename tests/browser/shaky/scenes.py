"""Games played by bots through the real adapter, without a clock, and held still at their moments.

Some moments last a second or take five minutes to reach, so a page is shown them through a stand-in socket.
"""

import base64
from contextlib import closing
from dataclasses import replace

from manors.adapters.shaky import Shaky
from manors.adapters.shaky.replay import read_replay
from manors.adapters.shaky.wire import unpack_frame
from manors.tables.game import Context, Move, Refused, Seat, Viewer

NAMES = [
    "Ada",
    "Maximiliana Fortescu",
    "عبد الرحمن",
    "小林さくら",
    "Bo",
    "Łucja",
    "Κλειώ",
    "WWWWWWWWWWWWWWWWWWWW",
]
HELP = dict.fromkeys(["auto_call", "marked"], True)

_BLANK_PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="#fff"/></svg>'
)

STAND_IN = """
window.said = [];
window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  bufferedAmount = 0;
  constructor() {
    const tell = (data) => this.onmessage({ data });
    window.stage = async (view, frame) => {
      tell(JSON.stringify({ type: "view", ...view }));
      tell(Uint8Array.from(atob(frame), (byte) => byte.charCodeAt(0)).buffer);
      for (let turn = 0; turn < 3; turn++) await new Promise(requestAnimationFrame);
    };
    setInterval(() => tell('{"type": "beat"}'), 500);
    setTimeout(() => tell('{"type": "hello", "protocol": 1}'));
  }
  send(data) {
    if (typeof data === "string") said.push(JSON.parse(data));
  }
  close() {}
};
"""


class Rehearsal:
    """A table whose first seat is shown as a person's, though a bot plays it unless `idle`."""

    def __init__(self, store, players=1, idle=False, **settings):
        with closing(Shaky()) as self.game:
            settings = self.game.prepare(settings, store.players.local(), store)
        people = [Seat(name, options=HELP if name == NAMES[3] else {}) for name in NAMES[:players]]
        self.people = Context("table", settings, people, {}, 0, b"secret")
        self.context = (
            self.people
            if idle
            else replace(self.people, seats=[replace(seat, bot="normal") for seat in people])
        )
        self.state, self.replays = None, []
        self.live = self.game.live(self.context)
        self.live._rng.seed(1)
        self.live.follow(None, self.context)

    def start(self):
        self._commit(self.game.start(self.people))
        return self

    def _commit(self, decision):
        for event in decision.events:
            self.state = self.game.apply(self.state, event)
        self.replays += decision.blobs.values()
        self.live.follow(self.state, self.context)

    def _make(self, move):
        try:
            self._commit(self.game.decide(self.state, move, self.context))
        except Refused as refusal:
            self.live.settled(move, refusal)
        else:
            self.live.settled(move, None)

    def tick(self, count=1):
        for _ in range(count):
            for move in self.live.tick():
                self._make(move)
        return self

    def until(self, phase):
        while self.state.phase != phase:
            assert self.state.phase != "over"
            self.tick()
        return self

    def move(self, kind, seat=0):
        body = {"type": kind, "round": self.state.round, "phase": self.state.phase.value}
        if kind == "call":
            body["tick"] = unpack_frame(self.frame()).tick
        self._make(self.live.witness(Move(seat, body, Viewer(frozenset([seat]), True))))
        return self

    def frame(self):
        while not (frame := self.live.frame(frozenset())):
            self.tick()
        return frame

    def view(self, holding):
        seats = [
            {
                "name": seat.name,
                "bot": "easy" if number == 1 and 1 not in holding else None,
                "options": seat.options,
            }
            | {"ready": number % 2 == 1, "here": number != 2, "vacant": False}
            for number, seat in enumerate(self.people.seats)
        ]
        settings = self.game.public_settings(self.people.settings)
        table = {
            "id": "table",
            "code": "WMWM",
            "settings": settings,
            "seats": seats,
            "spectators": 0,
            "next": None,
        }
        table |= {"game": self.game.name, "title": self.game.title}
        table |= {"seat_range": self.game.seat_range(settings), "bot_levels": self.game.bot_levels}
        game = self.state and self.game.view(self.state, Viewer(frozenset(holding), True), self.context)
        return {"table": table, "you": {"seats": holding, "host": True}, "game": game}

    def show(self, page, holding=(0,)):
        frame = base64.b64encode(self.frame()).decode()
        page.evaluate("([view, frame]) => stage(view, frame)", [self.view(list(holding)), frame])

    def serve_replays(self, page):
        def answer(route):
            number = int(route.request.url.rpartition("/")[2])
            route.fulfill(json=read_replay(self.replays[number - 1]) | {"names": NAMES})

        page.route("**/replays/*", answer)


def open_stage(visit, query="", script="", **options):
    page = visit("about:blank", script=STAND_IN + script, **{"reduced_motion": "reduce", **options})
    page.goto(page.request.post("/api/tables", data={"game": "shaky"}).json()["url"] + query)
    page.route("**/qr.svg*", lambda route: route.fulfill(content_type="image/svg+xml", body=_BLANK_PICTURE))
    page.wait_for_function("() => window.stage")
    return page


def moments(store):
    """Each moment's name, the table at that moment, and the seat that has the most to see."""
    match = Rehearsal(store, 4, game="1", points=2)
    yield "lobby", match, 0
    match.start()
    for phase in ("mixing", "flip", "countdown", "race"):
        yield phase, match.until(phase).tick(20), 0
    yield "wrong call", match.move("call"), 0
    yield "paused", match.move("pause"), 0
    yield "won", match.move("resume").until("won"), 0
    yield "adding", match.until("adding"), match.state.picker
    yield "over", match.until("over"), 0

    crowd = Rehearsal(store, 8, idle=True, game="variation").start()
    yield "passing", crowd.until("passing"), 0
    yield "crowded race", crowd.until("race").tick(3600).move("call"), 0
    yield "skipped", crowd.move("skip"), 0

    trial = Rehearsal(store, mode="trial").start()
    yield "trial", trial.until("won").until("race").tick(60), 0
    yield "trial over", trial.until("over"), 0
    yield "practice", Rehearsal(store, idle=True, mode="practice").start(), 0
    tutorial = Rehearsal(store, idle=True, mode="tutorial").start()
    yield "lesson", tutorial, 0
    yield "lessons over", tutorial.move("finish"), 0
