"""Playing Deepwail while servers die. The tests run these briefly, and the benchmarks at length."""

import json
import random
import secrets
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from websockets.exceptions import WebSocketException

from manors.adapters.deepwail import Deepwail
from manors.storage import open_store
from manors.tables.history import replay
from manors.tables.journal import move_key
from tests.support.client import Closed, Json, TableClient, Visitor
from tests.support.cluster import running_nginx
from tests.support.server import Server, free_port, running_server, wait_for

PAGE_PATIENCE = 4.5  # As long as a page waits on a silent connection.
UNLIMITED = tuple(
    f"--limit={name}=10000000"
    for name in (
        "new-tables-per-hour",
        "saves-per-hour",
        "messages-per-second",
        "new-challenges-per-hour",
        "challenges-per-player",
    )
)


def random_move(view: Json, chance: random.Random) -> Json:
    game = view["game"]
    if game["phase"] == "choosing":
        return {"type": "choose", "characters": ["Mabel", "Otis"]}
    return dict(chance.choice(game["offers"])["move"])


class StubbornPlayer(threading.Thread):
    """Plays game after game as a page does: it reconnects, and sends an unanswered move again.

    Every other game is a try at a challenge, whose board is written with each move.
    """

    def __init__(self, url: str, seed: int, *, pause: float = 0, streams: bool = False) -> None:
        super().__init__(daemon=True)
        self.visitor = Visitor(url)
        self.acknowledged: dict[str, list[str]] = defaultdict(list)
        self.finished: list[str] = []
        self.challenges: dict[int, str] = {}  # By the number of the game.
        self.moments: list[float] = []
        self.refusals: list[str] = []
        self.table_id: str | None = None
        self.stopping = threading.Event()
        self._chance = random.Random(seed)
        self._pause = pause
        self._connect = self.visitor.stream if streams else self.visitor.connect
        self._unanswered: Json | None = None

    def run(self) -> None:
        while not self.stopping.is_set() or self._unanswered:
            try:
                self.table_id = self.table_id or self._open(len(self.finished))
                with self._connect(self.table_id, patience=PAGE_PATIENCE) as connection:
                    self._play(connection, self.table_id)
            except (OSError, WebSocketException, Closed, httpx.HTTPError):
                time.sleep(0.1)

    def _open(self, number: int) -> str:
        if number % 2:
            return str(self.visitor.open("deepwail", start=True)["id"])
        if number not in self.challenges:
            made = self.visitor.request("POST", "/api/challenges", json={"game": "deepwail"})
            self.challenges[number] = made.raise_for_status().json()["id"]
        return str(self.visitor.open("deepwail", challenge=self.challenges[number])["id"])

    def _play(self, connection: TableClient, table_id: str) -> None:
        while self._unanswered or not (
            self.stopping.is_set() or connection.view["table"]["status"] == "over"
        ):
            if self._unanswered is None:
                move = random_move(connection.view, self._chance)
                self._unanswered = {"type": "move", "id": secrets.token_hex(6), "seat": 0, "move": move}
            connection.socket.send(json.dumps(self._unanswered))
            result = connection.result(self._unanswered["id"])
            if result.get("code") in ("reconnect", "unavailable"):
                raise Closed(result["code"])
            self._unanswered = None
            if result["ok"]:
                self.acknowledged[table_id].append(result["id"])
                self.moments.append(time.monotonic())
            else:
                self.refusals.append(result["reason"])
            self.stopping.wait(self._pause)
        if connection.view["table"]["status"] == "over":
            self.finished.append(table_id)
            self.table_id = None


@dataclass
class Audit:
    moves: int = 0
    games: int = 0
    faults: int = (
        0  # Logs that differ from what was acknowledged, missing records, wrong rows, and refused moves.
    )


def audit(players: list[StubbornPlayer], folder: Path, url: str) -> Audit:
    """Stop the players, and hold each table's log against the moves that were acknowledged, in order."""
    found = Audit()
    for player in players:
        player.stopping.set()
    with closing(open_store(folder, url)) as store:
        for player in players:
            player.join(60)
            player_id = store.players.identify(player.visitor.cookie.removeprefix("manors="))
            recorded = {
                record.table_id for record in store.records.recent(player_id, "deepwail", limit=10**6)
            }
            found.games += len(player.finished)
            found.faults += player.is_alive() + len(player.refusals) + len(set(player.finished) - recorded)
            for table_id, ids in player.acknowledged.items():
                logged = replay(store, {"deepwail": Deepwail()}, table_id).move_keys
                found.moves += len(ids)
                found.faults += logged != [move_key(player_id, each) for each in ids]
            for challenge in player.challenges.values():
                if row := store.challenges.row_of(challenge, player_id):
                    game = replay(store, {"deepwail": Deepwail()}, row.table_id).state.game
                    found.faults += list(row.rounds) != list(game.state.scores if game.rules else ())
    return found


def kill_trial(folder: Path, url: str, kills: int, seed: int) -> Audit:
    """`kill -9` a server at random moments while three people play as fast as they can."""
    chance = random.Random(seed)
    with running_server(folder, "--db", url, *UNLIMITED, port=free_port()) as server:
        players = [StubbornPlayer(server.url, seed + number) for number in range(3)]
        for player in players:
            player.start()
        for _ in range(kills):
            _wait_for_a_move(players)
            time.sleep(chance.uniform(0, 0.3))  # The random moment.
            server.kill()
            server.start()
        _wait_for_a_move(players)
        return audit(players, folder, url)


def _wait_for_a_move(players: list[StubbornPlayer]) -> float:
    began = time.monotonic()
    wait_for(lambda: all(each.moments and each.moments[-1] > began for each in players), what="play to go on")
    return time.monotonic() - began


@contextmanager
def running_cluster(folder: Path, url: str) -> Iterator[tuple[str, list[Server]]]:
    """Two nodes behind nginx."""
    port = free_port()
    flags = ("--db", url, "--public-url", f"http://127.0.0.1:{port}", *UNLIMITED)
    with ExitStack() as stack:
        nodes = [stack.enter_context(running_server(folder / name, *flags)) for name in ("first", "second")]
        yield stack.enter_context(running_nginx(port, [node.port for node in nodes])), nodes


def failover_trial(folder: Path, url: str, harms: list[str], streams: int) -> tuple[list[float], Audit]:
    """Kill, freeze or stop the node that owns a table. Returns the longest wait for a move after each.

    Of the four players, `streams` have no WebSockets.
    """
    waits = []
    with running_cluster(folder, url) as (public_url, nodes), closing(open_store(folder, url)) as store:
        players = [StubbornPlayer(public_url, seed, pause=0.3, streams=seed < streams) for seed in range(4)]
        for player in players:
            player.start()
        for harm in harms:
            _wait_for_a_move(players)
            lease = wait_for(lambda: store.leases.holder(players[0].table_id or ""), what="an owner")
            [owner] = [node for node in nodes if node.url == lease.address]
            harmed_at = time.monotonic()
            try:
                owner.process.send_signal(
                    {"kill": signal.SIGKILL, "freeze": signal.SIGSTOP, "stop": signal.SIGTERM}[harm]
                )
                time.sleep(0.2)  # Answers that were on their way are not play resumed.
                _wait_for_a_move(players)
                waits.append(time.monotonic() - harmed_at)
            finally:
                owner.process.send_signal(signal.SIGCONT)
            if harm != "freeze":
                owner.process.wait(30)
                owner.start()
        _wait_for_a_move(players)
        return waits, audit(players, folder, url)
