"""A table's state in memory, kept equal to its log."""

import asyncio
import hashlib
from collections import deque
from dataclasses import replace
from typing import Any

from manors.messages import msg
from manors.storage import Store
from manors.storage.errors import TryUnderWay
from manors.storage.log import Commit, Head
from manors.tables.adapter import Adapters, Decision
from manors.tables.challenges import try_change, under_way
from manors.tables.history import Replayed, TableState, replay
from manors.tables.limits import Limits
from manors.tables.opening import commit_of

_REMEMBERED_MOVES = 256


def move_key(player_id: str, message_id: str) -> str:
    return hashlib.sha256(f"{player_id} {message_id}".encode()).hexdigest()[:20]


class Journal:
    head: Head
    state: TableState
    _move_keys: deque[str]

    def __init__(
        self, store: Store, games: Adapters, replayed: Replayed, epoch: int | None, limits: Limits
    ) -> None:
        self.store = store
        self.game = replayed.game
        self.epoch = epoch
        self._games = games
        self._limits = limits
        self._adopt(replayed)

    def has_move(self, key: str) -> bool:
        return key in self._move_keys

    async def reload(self) -> None:
        self._adopt(await asyncio.to_thread(replay, self.store, self._games, self.head.id))

    async def commit(self, decision: Decision, key: str | None = None, **more: Any) -> None:
        """Store a decision, with `more` of `Commit`'s fields. The state changes only once that is done."""
        if not (decision.events or decision.records or decision.blobs):
            return
        if self.head.last_seq >= self._limits.events_per_table:
            raise self._limits.refusal("events_per_table", msg("This table has had too many moves."))
        after = self.state.after(self.game, decision.events)
        commit = commit_of(self.game, after, decision, self.head.players, key)
        commit = replace(
            commit, try_change=try_change(self.game, self.state, after, self.head.players), **more
        )
        # A write that fails may still have gone through: only the log can say.
        self.in_doubt = True
        try:
            await asyncio.to_thread(self.store.log.append, self.head, commit, self.epoch)
        except TryUnderWay as first:
            raise under_way(first.table_id) from None
        self.in_doubt = False
        self.head, self.state = _advanced(self.head, commit), after
        if key is not None:
            self._move_keys.append(key)

    def _adopt(self, replayed: Replayed) -> None:
        self.head, self.state = replayed.head, replayed.state
        self._move_keys = deque(replayed.move_keys, _REMEMBERED_MOVES)
        self.in_doubt = False


def _advanced(head: Head, commit: Commit) -> Head:
    return replace(
        head,
        last_seq=head.last_seq + len(commit.events),
        players=head.players if commit.players is None else commit.players,
        code=None if commit.sequel else head.code,
    )
