"""Games on small decks at a real server, for the coach's tests."""

from tests.deepwail.known import FIXTURES
from tests.support.server import wait_for

LOOP = (FIXTURES / "decks" / "loop.toml").read_text()
BY_HAND = LOOP.replace("panic or escape", "by hand: sing")
# Quick to play, and it earns every kind of balance warning.
LOPSIDED = """
name = "<Lopsided>"
entrance = {}
location = [{ name = "Hall", copies = 2, ep = 12 }]
character = [{ name = "Ida", calm = "escape" }, { name = "Jo", terrified = "peek" }, { name = "Kit" }]
"""


def upload(visitor, toml):
    return visitor.request("POST", "/api/deepwail/decks/upload?filename=deck.toml", content=toml).json()["id"]


def open_game(visitor, players=1, **settings):
    settings = {"deck": settings.get("deck") or upload(visitor, LOOP), **settings}
    seats = [{"name": name} for name in ("Ada", "Bo")[:players]]
    table = visitor.open("deepwail", settings=settings, seats=seats, start=True)["id"]
    if players == 2:
        with visitor.connect(table) as line:
            assert line.move(0, {"type": "choose", "characters": ["Cy", "Di"]})["ok"]
    return table


def leave_at_once(game):
    return next((at for at, offer in enumerate(game["offers"]) if offer["label"].startswith("Leave")), 0)


def play(visitor, table, choose=leave_at_once):
    """`choose` picks the number of an offer. Returns the score."""
    with visitor.connect(table) as line:
        while (game := line.view["game"])["phase"] != "over":
            offer = game["offers"][choose(game)]
            assert line.move(offer["seat"], offer["move"])["ok"]
    return game["result"]["total"]


def when_ready(visitor, path):
    def ready():
        answer = visitor.request("GET", path).raise_for_status().json()
        return answer["status"] == "ready" and answer

    return wait_for(ready, seconds=180, what=path)
