"""Tables of both games coming and going: memory should stay level, and tasks and tables return."""

import argparse
import logging
import random
import socket
import tempfile
import time
from pathlib import Path

from websockets.sync.client import ClientConnection

from tests.support.client import Visitor
from tests.support.server import Server, running_server, wait_for
from tests.support.trials import UNLIMITED, random_move

GAUGES = ("manors_tables", "manors_connections", "manors_tasks")
SHORT_IDLING = ("--limit=idle-seconds=2", "--limit=live-idle-seconds=2")


def one_visit(url: str, chance: random.Random) -> None:
    """Two people meet, start a game and play a little. One says goodbye, and the other just vanishes."""
    host, guest = Visitor(url), Visitor(url)
    is_race = chance.random() < 0.5
    table = host.open("shaky" if is_race else "deepwail")
    guest.join(table["code"])
    with host.connect(table["id"]) as first, guest.connect(table["id"]) as second:
        if is_race:
            second.command("sit")
            first.command("add_bot", level="normal")
        assert first.command("start")["ok"]
        for _ in range(chance.randrange(30)):
            if is_race:
                first.receive()
            elif first.view["table"]["status"] != "over":
                assert first.move(0, random_move(first.view, chance))["ok"]
        assert isinstance(second.socket, ClientConnection)
        second.socket.socket.shutdown(socket.SHUT_RDWR)


def report(when: str, visits: int, server: Server) -> None:
    gauges = " ".join(f"{server.metric(name):>11.0f}" for name in GAUGES)
    print(
        f"{when:>7} {visits:>7} {server.metric('process_resident_memory_bytes') / 1e6:>6.1f} {gauges}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=15)
    minutes, chance, visits = parser.parse_args().minutes, random.Random(1), 0
    logging.getLogger("websockets").setLevel(logging.CRITICAL)  # The vanishing guest's client complains.
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder), *UNLIMITED, *SHORT_IDLING) as server,
    ):
        print(" minute  visits     MB      tables connections       tasks")
        report("before", visits, server)
        began = time.monotonic()
        for minute in range(1, minutes + 1):
            while time.monotonic() < began + 60 * minute:
                one_visit(server.url, chance)
                visits += 1
                time.sleep(0.2)
            report(str(minute), visits, server)
        wait_for(lambda: server.metric("manors_tables") == 0, what="the tables to leave")
        time.sleep(1)
        report("after", visits, server)


if __name__ == "__main__":
    main()
