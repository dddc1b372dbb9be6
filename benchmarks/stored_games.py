"""Start-up, the home page and the records page with 100,000 stored games, beside 10,000.

Every game is a copy of one that was really played. Half of them belong to the player whose pages are timed.
"""

import random
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from tests.support.client import Visitor
from tests.support.server import Server, running_server
from tests.support.trials import random_move

SIZES = (10_000, 100_000)


def play_one_game(visitor: Visitor) -> None:
    chance = random.Random(1)
    with visitor.connect(visitor.open("deepwail", start=True)["id"]) as line:
        while line.view["table"]["status"] != "over":
            line.move(0, random_move(line.view, chance))


def multiply(database: Path, games: int) -> None:
    changed = {
        "id": "'copy' || n",
        "table_id": "'copy' || n",
        "player_id": "iif(n % 2, player_id, 'other' || (n % 5000))",
        "host_id": "iif(n % 2, host_id, 'other' || (n % 5000))",
        "score": "n % 90",
        "created_at": "created_at - n",
    }
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("PRAGMA cache_size = -500000")
        for table in ("tables", "events", "seats", "members", "records"):
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            copies = ", ".join(changed.get(column, f'"{column}"') for column in columns)
            numbers = (
                "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)"
            )
            connection.execute(
                f"{numbers} INSERT INTO {table} SELECT {copies} FROM numbers CROSS JOIN {table}", [games - 1]
            )


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def restart(server: Server) -> float:
    server.stop()
    return timed(server.start)


def load(visitor: Visitor, path: str) -> float:
    return timed(lambda: visitor.request("GET", path).raise_for_status())


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder, "small")) as small,
        running_server(Path(folder, "large")) as large,
    ):
        servers, visitors = (small, large), (Visitor(small.url), Visitor(large.url))
        for server, visitor, games in zip(servers, visitors, SIZES, strict=True):
            play_one_game(visitor)
            server.stop()
            multiply(server.data_dir / "manors.db", games)
            server.start()
            visitor.open("deepwail", start=True)
        trials = {
            "start-up": ([partial(restart, server) for server in servers], 5),
            "home": ([partial(load, visitor, "/") for visitor in visitors], 100),
            "records": ([partial(load, visitor, "/records") for visitor in visitors], 100),
        }
        print(f"{'median ms':<10} {SIZES[0]:>8} {SIZES[1]:>8}  ratio")
        for name, (pair, times) in trials.items():
            in_turn = [[trial() for trial in pair] for _ in range(times)]
            few, many = (statistics.median(column) for column in zip(*in_turn, strict=True))
            print(f"{name:<10} {few:>8.1f} {many:>8.1f} {many / few:>6.2f}")


if __name__ == "__main__":
    main()
