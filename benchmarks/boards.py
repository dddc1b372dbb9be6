"""Loading one board with 100,000 tries stored, beside 1,000: all on that board, and 100 to a board.

Every try is a copy of one that was really played. The visitor's own is the last on the board.
"""

import random
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support.client import Visitor
from tests.support.server import running_server
from tests.support.trials import random_move

SIZES = (1_000, 100_000)
LOADS = 200


def try_a_challenge(visitor: Visitor) -> str:
    challenge = visitor.request("POST", "/api/challenges", json={"game": "deepwail"}).json()["id"]
    chance = random.Random(1)
    with visitor.connect(visitor.open("deepwail", challenge=challenge)["id"]) as line:
        while line.view["table"]["status"] != "over":
            line.move(0, random_move(line.view, chance))
    return str(challenge)


def copy(connection: sqlite3.Connection, table: str, copies: int, **changed: str) -> None:
    columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    numbers = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)"
    connection.execute(
        f"{numbers} INSERT INTO {table} SELECT {values} FROM numbers CROSS JOIN {table}", [copies]
    )


def multiply(database: Path, tries: int, boards: int) -> None:
    with closing(sqlite3.connect(database)) as connection, connection:
        # What the coach would work out for each row is there already, so that only the loading is timed.
        connection.execute("UPDATE tries SET detail = json_set(detail, '$.mistakes', 1.5, '$.coach', 0)")
        copy(connection, "challenges", boards, id="'board' || n", code="NULL", host_id="NULL")
        copy(connection, "tables", tries - 1, id="'copy' || n")
        copy(
            connection,
            "tries",
            tries - 1,
            table_id="'copy' || n",
            challenge_id=f"iif(n % {boards}, 'board' || (n % {boards}), challenge_id)",
            player_id="'other' || n",
            name="json_quote('Player ' || n)",
            score="score + 1 + n % 89",
            merit="merit - 1 - n % 89",
        )


def load(visitor: Visitor, challenge: str) -> float:
    began = time.perf_counter()
    answer = visitor.request("GET", f"/api/challenges/{challenge}")
    took = time.perf_counter() - began
    assert len(answer.json()["board"]) == 100
    return 1000 * took


def compare(tries_a_board: int | None) -> list[float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder, "small")) as small,
        running_server(Path(folder, "large")) as large,
    ):
        boards = []
        for server, tries in zip((small, large), SIZES, strict=True):
            visitor = Visitor(server.url)
            boards.append((visitor, try_a_challenge(visitor)))
            multiply(server.data_dir / "manors.db", tries, tries // (tries_a_board or tries))
        in_turn = [[load(*board) for board in boards] for _ in range(LOADS)]
    return [statistics.median(column) for column in zip(*in_turn, strict=True)]


def main() -> None:
    print(f"{'median ms':<16} {SIZES[0]:>8} {SIZES[1]:>8}  ratio")
    for name, tries_a_board in (("on one board", None), ("100 to a board", 100)):
        few, many = compare(tries_a_board)
        print(f"{name:<16} {few:>8.1f} {many:>8.1f} {many / few:>6.2f}")


if __name__ == "__main__":
    main()
