"""How much of a server anyone may use. Each limit is well above what real play needs."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass
from functools import partial

from manors.messages import joined
from manors.tables.adapter import Refused


@dataclass(frozen=True, slots=True)
class Limits:
    message_bytes: int = 4096
    messages_per_second: int = 40  # For each connection, with ten seconds' worth at once.
    inputs_per_second: int = 90  # For each seat, likewise. A page sends 30.
    body_bytes: int = 65_536
    upload_bytes: int = 1_100_000
    file_bytes: int = 100_000_000  # A picture or an archive.
    files_at_once: int = 4  # Larger than `upload_bytes`, and on their way to one node.
    tables: int = 5000  # In memory on one node.
    live_tables: int = 60  # Of those, the ones that step physics.
    live_tables_per_address: int = 40
    new_tables_per_hour: int = 600  # For each address.
    saves_per_hour: int = 1000  # For each address: what a new cookie may store, but for tables.
    events_per_table: int = 50_000
    settings_changes: int = 500  # At one table. Each may store a whole deck.
    connections: int = 10_000
    connections_per_address: int = 500
    connections_per_player: int = 16  # At one table.
    spectators: int = 100  # At one table.
    wrong_codes_per_hour: int = 200  # For each address.
    decks_per_player: int = 50
    challenges_per_player: int = 200
    new_challenges_per_hour: int = 100  # For each address.
    picture_bytes_per_player: int = 100_000_000
    queued_deck_jobs: int = 8  # Uploads and prints that wait on one node.
    queued_deck_jobs_per_address: int = 3
    queued_deck_checks: int = 64  # Likewise for the editor, which has one out at a time.
    queued_deck_checks_per_address: int = 32
    solves: int = 16  # The coach's jobs in each of its queues on one node. A player may have a quarter.
    idle_seconds: int = 30  # Then a table with no connection leaves memory.
    live_idle_seconds: int = 300  # Longer, since the objects' places are only in memory.

    def refusal(self, name: str, sentence: str, code: str = "limit") -> Refused:
        """A refusal whose reason names the limit, as `--limit` spells it. Pages show only the sentence."""
        limit = f"(limit: {name.replace('_', '-')} = {getattr(self, name)})"
        return Refused(code, joined([sentence, limit]), sentence)


class Allowance:
    """A token bucket."""

    __slots__ = ("_counted_at", "_left", "_most", "_per_second")

    def __init__(self, per_second: float, most: float) -> None:
        self._per_second = per_second
        self._left = self._most = most
        self._counted_at = time.monotonic()

    def take(self, amount: float = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def give_back(self) -> None:
        self._left += 1


class HourlyQuota:
    """One limit's allowance for each of the last ten thousand addresses seen."""

    def __init__(self, limits: Limits, name: str, sentence: str) -> None:
        self._per_hour: int = getattr(limits, name)
        self._refusal = partial(limits.refusal, name, sentence)
        self._allowances: OrderedDict[str, Allowance] = OrderedDict()
        self._lock = threading.Lock()  # Routes run in threads.

    def charge(self, address: str) -> Allowance:
        """Take one from the address's allowance, or refuse."""
        with self._lock:
            allowance = self._allowances.setdefault(address, Allowance(self._per_hour / 3600, self._per_hour))
            self._allowances.move_to_end(address)
            if len(self._allowances) > 10_000:
                self._allowances.popitem(last=False)
            if not allowance.take():
                raise self._refusal()
        return allowance
