"""The tables that one node holds in memory: loading them, owning them and letting them go."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from operator import countOf
from typing import Self

from manors.messages import ENGLISH, catalogue, msg
from manors.storage import Store, Unavailable
from manors.storage.leases import LEASE_SECONDS, Lease
from manors.storage.log import Head
from manors.tables.adapter import Adapters, Refused
from manors.tables.connection import Connection
from manors.tables.history import member_head, replay
from manors.tables.journal import Journal
from manors.tables.limits import HourlyQuota, Limits
from manors.tables.opening import open_table
from manors.tables.protocol import TableRequest
from manors.tables.table import Table
from manors.tables.ticker import Ticker

_CUT_OFF_SECONDS = 30  # So long without the database, a node sends its players to look for another.
_SERVER_IS_FULL = msg("The server is full just now. Try again later.")
_NETWORK_IS_FULL = msg("Too many games are open on your network. Close one first.")

logger = logging.getLogger(__name__)


class Elsewhere(Exception):
    """Another node owns the table."""

    def __init__(self, lease: Lease) -> None:
        super().__init__(lease)
        self.lease = lease


class Tables:
    """`address` is where other nodes reach this one. It matters only with a database that they share."""

    def __init__(
        self,
        store: Store,
        games: Adapters,
        limits: Limits | None = None,
        address: str = "",
        ready_made_names: bool = False,
    ) -> None:
        self._ready_made_names = ready_made_names
        self.limits = limits or Limits()
        self.ticker = Ticker()
        self.outcomes: Counter[str] = Counter()
        self.loaded: dict[str, Table] = {}
        self._new_tables = HourlyQuota(
            self.limits,
            "new_tables_per_hour",
            msg("Too many tables have been opened from your network. Try again later."),
        )
        self._connections_from: Counter[str] = Counter()  # With those that are still on their way in.
        self._store = store
        self._games = games
        self._address = address
        self._node = secrets.token_hex(8)
        self._loading: dict[str, asyncio.Task[Table]] = {}
        self._unloading: dict[str, asyncio.Task[None]] = {}
        self._background: list[asyncio.Task[None]] = []
        self._stopping = False

    async def __aenter__(self) -> Self:
        loops = [self.ticker.run(), self._beat_and_unload()]
        if self._store.database.is_shared:
            loops.append(self._keep_leases())
        self._background = [asyncio.create_task(loop) for loop in loops]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    async def stop(self) -> None:
        """Hand every table over: its clients are told to reconnect, and its lease is free at once."""
        if self._stopping:
            return
        self._stopping = True
        for task in self._background:
            task.cancel()
        await asyncio.gather(*self._background, *self._loading.values(), return_exceptions=True)
        tables = list(self.loaded.values())
        self.loaded.clear()
        await self._release(None)
        for table in tables:
            table.close(_restarting())
        await asyncio.gather(*(table.task for table in tables), *self._unloading.values())

    async def open(self, player_id: str, request: TableRequest, address: str = "") -> Head:
        self._new_tables.charge(address)
        return await asyncio.to_thread(open_table, self._store, self._games, player_id, request)

    async def connect(
        self, table_id: str, player_id: str, address: str = "", language: str = ENGLISH
    ) -> Connection:
        """Raises `Refused`, `Unavailable` or `Elsewhere`. The caller closes the connection."""
        self._count_in(address)
        try:
            seen = await asyncio.to_thread(self._visit, table_id, player_id, language)
            table = await self._table(table_id)
            self._keep_ticking(table, address)
        except BaseException:
            self._count_out(address)
            raise
        connection = Connection(
            table, player_id, address, language, self.limits, partial(self._count_out, address)
        )
        try:
            await table.attach(connection, seen)
            self._keep_ticking(table, address)  # The ticker may have found it deserted meanwhile.
        except BaseException:
            connection.close()
            raise
        return connection

    def connections(self) -> Iterator[Connection]:
        for table in self.loaded.values():
            yield from table.presence.connections

    def disconnect(self, player_id: str) -> None:
        """A player was merged or deleted: their connections must prove themselves again."""
        for table in self.loaded.values():
            if player_id in table.journal.head.players.values():
                table.reload()
        for connection in [each for each in self.connections() if each.player_id == player_id]:
            connection.close(Refused("reconnect", msg("Your player has changed.")))

    def _count_in(self, address: str) -> None:
        limits = self.limits
        if self._connections_from.total() >= limits.connections:
            raise limits.refusal("connections", _SERVER_IS_FULL)
        if self._connections_from[address] >= limits.connections_per_address:
            raise limits.refusal("connections_per_address", _NETWORK_IS_FULL)
        self._connections_from[address] += 1

    def _count_out(self, address: str) -> None:
        self._connections_from[address] -= 1
        if not self._connections_from[address]:
            del self._connections_from[address]

    def _visit(self, table_id: str, player_id: str, language: str) -> Head:
        if language != ENGLISH:
            catalogue(language)  # Read here, off the loop, since the first time would cost several ticks.
        seen = member_head(self._store, table_id, player_id)
        if seen.code is not None:
            with suppress(Unavailable):  # With a full disk, a game can still be looked at.
                self._store.log.keep_code(table_id)
        return seen

    def _keep_ticking(self, table: Table, address: str) -> None:
        if table.live is not None and table not in self.ticker.tables:
            if len(self.ticker.tables) >= self.limits.live_tables:
                raise self.limits.refusal("live_tables", _SERVER_IS_FULL)
            if countOf(self.ticker.tables.values(), address) >= self.limits.live_tables_per_address:
                raise self.limits.refusal("live_tables_per_address", _NETWORK_IS_FULL)
            self.ticker.add(table, address)

    async def _table(self, table_id: str) -> Table:
        if (table := self.loaded.get(table_id)) is not None and table.closed:
            self._unload(table)
        if unloading := self._unloading.get(table_id):
            await asyncio.shield(unloading)
        if self._stopping:
            raise _restarting()
        if table_id in self.loaded:
            return self.loaded[table_id]
        if table_id not in self._loading:
            if len(self.loaded) + len(self._loading) >= self.limits.tables:
                raise self.limits.refusal("tables", _SERVER_IS_FULL)
            self._loading[table_id] = asyncio.create_task(self._load(table_id))
        return await asyncio.shield(self._loading[table_id])

    async def _load(self, table_id: str) -> Table:
        try:
            epoch = None
            if self._store.database.is_shared:
                lease = await asyncio.to_thread(
                    self._store.leases.acquire, table_id, self._node, self._address
                )
                if lease.node != self._node:
                    raise Elsewhere(lease)
                epoch = lease.epoch
            replayed = await asyncio.to_thread(replay, self._store, self._games, table_id)
            journal = Journal(self._store, self._games, replayed, epoch, self.limits)
            table = Table(journal, self.limits, self.outcomes, self._new_tables, self._ready_made_names)
            self.loaded[table_id] = table
            return table
        finally:
            del self._loading[table_id]

    def _unload(self, table: Table, why: Refused | None = None) -> None:
        async def finish() -> None:
            try:
                await table.task
                await self._release(table.id)
            finally:
                del self._unloading[table.id]

        table.close(why)
        del self.loaded[table.id]
        self._unloading[table.id] = asyncio.create_task(finish())

    async def _release(self, table_id: str | None) -> None:
        if self._store.database.is_shared:
            with suppress(Unavailable):  # It runs out by itself.
                await asyncio.to_thread(self._store.leases.release, self._node, table_id)

    async def _beat_and_unload(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            for count, table in enumerate(list(self.loaded.values())):
                if self.loaded.get(table.id) is not table:
                    continue
                for connection in table.presence.connections:
                    connection.beat()
                if table.closed or self._is_idle(table):
                    self._unload(table)
                if count % 50 == 49:
                    await asyncio.sleep(0)

    def _is_idle(self, table: Table) -> bool:
        since = table.presence.empty_since
        allowed = self.limits.idle_seconds if table.live is None else self.limits.live_idle_seconds
        return since is not None and time.monotonic() - since > allowed

    async def _keep_leases(self) -> None:
        # A thread of its own: behind many loads and commits, a renewal would come too late.
        thread = ThreadPoolExecutor(1, "leases")
        renewed_at = time.monotonic()
        try:
            while True:
                await asyncio.sleep(LEASE_SECONDS / 5)
                try:
                    if self.loaded:
                        await self._renew_leases(thread)
                    renewed_at = time.monotonic()
                except Unavailable as error:
                    logger.warning("Leases were not renewed: %s", error)
                    if time.monotonic() - renewed_at > _CUT_OFF_SECONDS:
                        for table in list(self.loaded.values()):
                            self._unload(
                                table, Refused("reconnect", msg("The server has lost its database."))
                            )
        finally:
            thread.shutdown(wait=False)

    async def _renew_leases(self, thread: ThreadPoolExecutor) -> None:
        tables = dict(self.loaded)
        held = await asyncio.wrap_future(thread.submit(self._store.leases.renew, self._node, list(tables)))
        for table_id, table in tables.items():
            if table_id not in held and self.loaded.get(table_id) is table:
                self._unload(table, Refused("reconnect", msg("The table is moving to another server.")))


def _restarting() -> Refused:
    return Refused("reconnect", msg("The server is restarting."))
