"""What survives crashes: kills over both databases, and a two-node cluster whose owner fails."""

import argparse
import tempfile
from itertools import product
from pathlib import Path

from tests.support.cluster import running_postgres
from tests.support.trials import Audit, failover_trial, kill_trial

HARMS = ("kill", "freeze", "stop")
STREAMING_PLAYERS = {"sockets": 0, "streams": 4}


def report(trial: str, found: Audit) -> None:
    print(
        f"{trial}: {found.moves} acknowledged moves, {found.games} games, {found.faults} faults", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="in all, half on each database")
    parser.add_argument("--failures", type=int, default=10, help="of each kind")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, running_postgres() as postgres:
        folder, kills = Path(name), arguments.kills // 2
        databases = {"SQLite": f"sqlite:///{folder / 'killed.db'}", "PostgreSQL": postgres.new_database()}
        for database, url in databases.items() if kills else ():
            report(f"{kills} kills on {database}", kill_trial(folder, url, kills, seed=1))
        for harm, way in product(HARMS, STREAMING_PLAYERS) if arguments.failures else ():
            harms = [harm] * arguments.failures
            waits, found = failover_trial(folder, postgres.new_database(), harms, STREAMING_PLAYERS[way])
            resumed = f"{way} resumed in {min(waits):.1f} to {max(waits):.1f} s"
            report(f"{harm} the owner {len(waits)} times, {resumed}", found)


if __name__ == "__main__":
    main()
