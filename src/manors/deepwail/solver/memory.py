"""Solved rounds and compiled kernels, kept within a number of bytes."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any, Protocol


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


class Memory:
    """Forgets what was used longest ago, but always has room for the `fewest` latest."""

    def __init__(self, most_bytes: int, fewest: int) -> None:
        self._most_bytes, self._fewest = most_bytes, fewest
        self._kept: OrderedDict[Hashable, Sized] = OrderedDict()
        self._lock = threading.RLock()

    @property
    def nbytes(self) -> int:
        with self._lock:
            return sum(each.nbytes for each in self._kept.values())

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def make_room(self, nbytes: int) -> None:
        with self._lock:
            excess = self.nbytes + nbytes - self._most_bytes
            while excess > 0 and len(self._kept) >= self._fewest:
                excess -= self._kept.popitem(last=False)[1].nbytes

    def keep(self, key: Hashable, item: Sized) -> None:
        with self._lock:
            self.make_room(item.nbytes)
            self._kept[key] = item
