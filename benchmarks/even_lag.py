"""Two `normal` bots race over sockets, one behind 150 ms, with its lag evened out and, as a baseline, not.

Run with `python -m benchmarks.even_lag [ROUNDS]`.
"""

import json
import random
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
from websockets.sync.client import connect

from examples.live_seat import Seat
from manors.shaky import make_bot
from tests.support.proxy import Proxy
from tests.support.server import running_server

ROUNDS = 100
TABLES_AT_ONCE = 16
ROUND_TRIP = 0.15
QUICK, SLOW = 0, 1


def play(
    url: str, table: str, cookies: httpx.Cookies, seed: int, *, evens_out: bool
) -> tuple[int | None, list[int]]:
    """The seat that won, and the lags that were last shown. The quick seat is the host's."""
    cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
    address = f"ws{url.removeprefix('http')}/api/tables/{table}/socket"
    lags: list[int] = []
    with connect(address, additional_headers={"cookie": cookie}) as socket:
        seat = Seat(socket, make_bot("normal", random.Random(seed)))
        if seed % 2 == SLOW:
            seat.send("sit")
        has_started = False
        for data in socket:
            if isinstance(data, bytes):
                seat.hear_frame(data)
            elif (message := json.loads(data))["type"] == "status":
                lags = message.get("lag", lags)
            elif message["type"] == "view":
                seat.hear_view(message)
                if message["you"]["host"] and len(message["table"]["seats"]) == 2 and not has_started:
                    has_started = True
                    seat.send("seat_options", seat=SLOW, options={"even_lag": evens_out})
                    seat.send("start")
                if seat.game.get("phase") == "won":
                    return seat.game["result"]["winner"], lags
    return None, lags


def race(url: str, slow_url: str, number: int, *, evens_out: bool) -> tuple[int | None, list[int]]:
    """A match of one round, since in a longer one the added objects would even things out themselves."""
    asked = {"game": "shaky", "settings": {"points": 1}, "seats": [{}]}
    made = httpx.post(f"{url}/api/tables", json=asked, timeout=60).raise_for_status()
    table = made.json()
    joined = httpx.post(f"{url}/api/join", json={"code": table["code"]}, timeout=60).raise_for_status()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(play, slow_url, table["id"], joined.cookies, 2 * number + SLOW, evens_out=evens_out)
        return play(url, table["id"], made.cookies, 2 * number + QUICK, evens_out=evens_out)


def main() -> None:
    rounds = int(sys.argv[1]) if sys.argv[1:] else ROUNDS
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(
            Path(folder), "--limit", "live-tables=500", "--limit", "live-tables-per-address=500"
        ) as server,
        Proxy(server.url, delay=ROUND_TRIP / 2) as proxy,
        ThreadPoolExecutor(TABLES_AT_ONCE) as pool,
    ):
        for title, evens_out in (("evened out", True), ("baseline: not evened out", False)):
            results = list(pool.map(partial(race, server.url, proxy.url, evens_out=evens_out), range(rounds)))
            wins = sum(winner == SLOW for winner, _ in results)
            print(
                f"{title:26} the slower seat won {wins} of {rounds}. Last lags: {results[-1][1]} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
