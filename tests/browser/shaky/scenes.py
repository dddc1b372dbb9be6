"""Adapters played through the real adapter, without a clock, and held still at their moments.

Some moments last a second or take five minutes to reach, so a page is shown them through a stand-in socket.
"""

import base64

from manors.adapters.shaky.replay import blob_key, read_replay
from manors.tables.adapter import Seat
from manors.tables.party import CHARACTERS, COLOURS
from tests.adapters.shaky.bench import SHAKY, Bench
from tests.adapters.shaky.test_trial import trial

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
    window.stageStatus = (status) => tell(JSON.stringify({ type: "status", ...status }));
    setInterval(() => tell('{"type": "beat"}'), 500);
    setTimeout(() => tell('{"type": "hello", "protocol": 1}'));
  }
  send(data) {
    if (typeof data === "string") said.push(JSON.parse(data));
  }
  close() {}
};
"""


def table_of(players, **settings):
    seats = [Seat(name, options=HELP if name == NAMES[3] else {}) for name in NAMES[:players]]
    return Bench(seats, **settings)


def racing(bench, ticks=20):
    bench.until("race").tick(ticks)
    return bench


def _view(bench, holding):
    """With a bot, someone who is away and someone who is not ready, if there are enough seats."""
    seats = [
        {
            "name": seat.name,
            "bot": "easy" if number == 1 and 1 not in holding else None,
            "options": seat.options,
            "ready": number % 2 == 1,
            "here": number != 2,
            "vacant": False,
            "character": CHARACTERS[number],
            "colour": COLOURS[number],
            "wins": 0,
        }
        for number, seat in enumerate(bench.context.seats)
    ]
    settings = SHAKY.public_settings(bench.context.settings)
    table = {
        "id": "table",
        "game": SHAKY.name,
        "title": SHAKY.title,
        "code": "WMWM",
        "settings": settings,
        "seat_range": SHAKY.seat_range(settings),
        "bot_levels": SHAKY.bot_levels,
        "seats": seats,
        "spectators": 0,
        "next": None,
        "locked": False,
        "ready_made_names": None,
        "kept_out": 0,
        "games_played": 0,
        "has_cup": False,
        "cup": None,
    }
    game = bench.state and bench.view(*holding, host=True)
    return {"table": table, "you": {"seats": holding, "host": True}, "game": game}


def show(page, bench, holding=(0,)):
    while not (frame := bench.live.frame(frozenset())):
        bench.tick()
    scene = [_view(bench, list(holding)), base64.b64encode(frame).decode()]
    page.evaluate("([view, frame]) => stage(view, frame)", scene)


def show_status(page, closeness, lag=()):
    page.evaluate("(status) => stageStatus(status)", {"closeness": closeness, "lag": lag})


def serve_replays(page, bench):
    def answer(route):
        number = int(route.request.url.rpartition("/")[2])
        route.fulfill(json=read_replay(bench.blobs[blob_key(number)]) | {"names": NAMES})

    page.route("**/replays/*", answer)


def open_stage(visit, query="", script="", **options):
    page = visit("about:blank", script=STAND_IN + script, **{"reduced_motion": "reduce", **options})
    page.goto(page.request.post("/api/tables", data={"game": "shaky"}).json()["url"] + query)
    page.route("**/qr.svg*", lambda route: route.fulfill(content_type="image/svg+xml", body=_BLANK_PICTURE))
    page.wait_for_function("() => window.stage")
    return page


def moments(store):
    """Each moment's name, and the table at that moment. The first seat is the one with the most to see."""
    yield "lobby", table_of(4, start=False)
    match = table_of(4, game="1", points=2)
    for phase in ("mixing", "flip", "countdown", "race"):
        match.until(phase).tick(20)
        yield phase, match
    match.move(0, "call", tick=match.frame().tick)
    yield "wrong call", match
    match.move(0, "pause")
    yield "paused", match
    match.move(0, "resume")
    yield "won", match.win(1)
    yield "adding", match.until("adding")
    yield "over", match.win(1).until("over")

    eight = table_of(8, game="variation")
    yield "passing", eight.until("passing")
    racing(eight, 3600).move(0, "call", tick=eight.frame().tick)
    yield "crowded race", eight
    eight.move(None, "skip", host=True)
    yield "skipped", eight

    alone = trial(store)
    yield "trial", racing(alone.win(0))
    for _ in range(4):
        alone.win(0)
    yield "trial over", alone.until("over")
    yield "practice", table_of(1, mode="practice")
    tutorial = table_of(1, mode="tutorial")
    yield "lesson", tutorial
    tutorial.move(0, "finish")
    yield "lessons over", tutorial
