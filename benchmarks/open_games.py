"""Many open Deepwail games on one node, with a move every five seconds in each, beside a tenth as many."""

import argparse
import asyncio
import gc
import json
import random
import resource
import statistics
import tempfile
import time
from pathlib import Path

import psutil
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from tests.support.client import Json, Visitor
from tests.support.server import Server, running_server
from tests.support.trials import UNLIMITED, random_move

SECONDS_A_MOVE = 5


class Player:
    def __init__(self, url: str, seed: int) -> None:
        self._visitor = Visitor(url)
        self._chance = random.Random(seed)
        self._view: Json = {}
        self.waits: list[tuple[float, float]] = []
        self.seated = asyncio.Event()

    async def play(self) -> None:
        while True:
            table = await asyncio.to_thread(self._visitor.open, "deepwail", start=True)
            url = f"ws{self._visitor.url.removeprefix('http')}/api/tables/{table['id']}/socket"
            async with connect(
                url, additional_headers={"cookie": self._visitor.cookie}, proxy=None, ping_interval=None
            ) as socket:
                await self._hear(socket, "view")
                self.seated.set()
                await asyncio.sleep(self._chance.uniform(0, SECONDS_A_MOVE))
                while self._view["table"]["status"] != "over":
                    await self._move(socket)

    async def _move(self, socket: ClientConnection) -> None:
        move = random_move(self._view, self._chance)
        sent = time.perf_counter()
        await socket.send(json.dumps({"type": "move", "id": str(sent), "seat": 0, "move": move}))
        result = await self._hear(socket, "result")
        assert result["ok"], result
        wait = time.perf_counter() - sent
        self.waits.append((sent, wait))
        await asyncio.sleep(SECONDS_A_MOVE - wait)

    async def _hear(self, socket: ClientConnection, kind: str) -> Json:
        while True:
            message: Json = json.loads(await socket.recv())
            if message["type"] == "view":
                self._view = message
            if message["type"] == kind:
                return message


async def measure(server: Server, games: int, seconds: float) -> str:
    players = [Player(server.url, seed) for seed in range(games)]
    process = psutil.Process(server.process.pid)
    async with asyncio.TaskGroup() as group:
        tasks = []
        for player in players:
            tasks.append(group.create_task(player.play()))
            await player.seated.wait()
        gc.disable()  # This process's pauses would count as the server's.
        began, memory = time.perf_counter(), 0
        process.cpu_percent()
        while time.perf_counter() < began + seconds:
            await asyncio.sleep(1)
            memory = max(memory, process.memory_info().rss)
        load = process.cpu_percent()
        gc.enable()
        for task in tasks:
            task.cancel()
    waits = [1000 * wait for player in players for sent, wait in player.waits if sent >= began]
    median, p95 = (statistics.quantiles(waits, n=20)[index] for index in (9, 18))
    return f"{games:>6} {len(waits):>6} {median:>10.1f} {p95:>7.1f} {memory / 1e6:>8.0f} {load:>6.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    print(" games  moves  median ms  p95 ms  peak MB  CPU %")
    for games in (arguments.games // 10, arguments.games):
        flags = (*UNLIMITED, f"--limit=connections-per-address={2 * games}")
        with tempfile.TemporaryDirectory() as folder, running_server(Path(folder), *flags) as server:
            print(uvloop.run(measure(server, games, arguments.seconds)), flush=True)


if __name__ == "__main__":
    main()
