"""An installation with one of everything, and what its player finds there.

`python -m tests.storage.furnished FOLDER` writes such a database and its export, as a release's samples.
"""

import gzip
import hashlib
import json
import random
import sys
import tempfile
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

from fastapi.testclient import TestClient

from manors.adapters.deepwail.saved_decks import find_deck
from manors.storage import open_store
from manors.storage.archive import export_all
from manors.web.app import create_app
from manors.web.options import Options
from tests.adapters.shaky.bench import StoredBench
from tests.support.client import Visitor
from tests.support.server import running_server
from tests.support.trials import random_move

_COOKIE = "sample" * 7 + "s"
_DECK = Path(__file__).parents[1] / "fixtures" / "decks" / "small.toml"


@dataclass
class Furnished:
    visitor: Visitor
    deck: str
    night: str
    match: str


def furnish(server):
    """A deck, a whole Deepwail game with it, and a Shaky match of one round."""
    visitor, chance = Visitor(server.url), random.Random(1)
    visitor.cookie = f"manors={_COOKIE}"
    upload = visitor.request(
        "POST", "/api/deepwail/decks/upload?filename=small.toml", content=_DECK.read_bytes()
    )
    deck = upload.json()["id"]
    night = visitor.open("deepwail", settings={"deck": deck}, seats=[{"name": "Łucja 👻"}], start=True)["id"]
    with visitor.connect(night) as line:
        while line.view["table"]["status"] != "over":
            assert line.move(0, random_move(line.view, chance))["ok"]
    match = visitor.open("shaky", settings={"points": 1}, seats=[{"name": "Ada"}, {"name": "Bo"}], start=True)
    with closing(open_store(server.data_dir)) as store:
        StoredBench(store, match["id"]).win(1).until("over")
    return Furnished(visitor, deck, night, match["id"])


def findings(store, data_dir):
    """Open each thing as its player would, and return what no later release may change about it."""
    app = create_app(Options(data_dir, allowed_hosts=("testserver",)), store)
    player = store.players.identify(_COOKIE)
    [night], [match] = (store.records.recent(player, game) for game in ("deepwail", "shaky"))
    [deck] = store.designs.list(player, "deepwail")
    with TestClient(app, cookies={"manors": _COOKIE}) as client:
        for page in ("/records", f"/decks/{deck.id}", f"/t/{night.table_id}/review"):
            assert client.get(page).status_code == 200, page
        views = [_first_view(client, record.table_id) for record in (night, match)]
        replay = client.get(f"/api/shaky/tables/{match.table_id}/replays/1").json()
    assert [view["table"]["status"] for view in views] == ["over", "over"]
    playthrough = app.state.services.history(night.table_id, player).state
    assert (sum(playthrough.state.scores), playthrough.deck) == (
        night.score,
        find_deck(store, player, deck.id),
    )
    assert replay["frames"]
    records = [asdict(night), asdict(match)]
    assert [record.pop("pruned") for record in records] == [False, False]
    return {
        "name": store.players.name(player),
        "seats": [[seat["name"] for seat in view["table"]["seats"]] for view in views],
        "records": records,
        "deck": [deck.name, playthrough.deck.fingerprint],
        "deepwail_scores": list(playthrough.state.scores),
        "shaky_points": [seat["points"] for seat in views[1]["game"]["seats"]],
        "replay": [replay["winner"], hashlib.sha256("".join(replay["frames"]).encode()).hexdigest()],
    }


def _first_view(client, table_id):
    with client.websocket_connect(f"/api/tables/{table_id}/socket") as socket:
        assert socket.receive_json()["type"] == "hello"
        return socket.receive_json()


def write_samples(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        data_dir = Path(name)
        with running_server(data_dir) as server:
            furnish(server)
        with closing(open_store(data_dir)) as store:
            export_all(store.database, folder / "games.manors")
            found = json.dumps(findings(store, data_dir), indent=2)
        (folder / "findings.json").write_text(found + "\n")
        (folder / "manors.db.gz").write_bytes(gzip.compress((data_dir / "manors.db").read_bytes()))


if __name__ == "__main__":
    write_samples(Path(sys.argv[1]))
