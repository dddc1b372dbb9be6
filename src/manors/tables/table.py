"""One table in memory. One task owns it, and takes each thing in turn: decide, commit, apply, send."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from manors.messages import msg
from manors.storage import Conflict
from manors.storage.log import Head
from manors.tables.adapter import Move, Refused
from manors.tables.commands import Commands
from manors.tables.connection import Connection
from manors.tables.history import require_welcome
from manors.tables.journal import Journal, move_key
from manors.tables.limits import HourlyQuota, Limits
from manors.tables.presence import Presence
from manors.tables.protocol import MakeMove, Message, TableCommand
from manors.tables.publisher import RETRY_SECONDS, Publisher
from manors.tables.refusals import as_refusal
from manors.tables.seating import require_seat

Work = Callable[[], Awaitable[None]]
Report = Callable[[Refused | None], None]

logger = logging.getLogger(__name__)


class Table:
    def __init__(
        self,
        journal: Journal,
        limits: Limits,
        outcomes: Counter[str],
        new_tables: HourlyQuota,
        ready_made_names: bool,
    ) -> None:
        self.id = journal.head.id
        self.journal = journal
        self.presence = Presence()
        self.closed = False
        self._limits = limits
        self._outcomes = outcomes
        self._commands = Commands(journal, self.presence, limits, new_tables, ready_made_names)
        self._publisher = Publisher(
            journal, self.presence, ready_made_names, partial(self._refresh, self._expire)
        )
        self.live = self._publisher.live
        self._jobs: asyncio.Queue[tuple[Work, Report] | None] = asyncio.Queue()
        self._why_closed = Refused("reconnect", msg("The table is moving to another server."))
        self._publish()
        self.task = asyncio.create_task(self._run(), name=f"table {self.id}")

    async def attach(self, connection: Connection, seen: Head) -> None:
        """Let a member in. `seen` is the table as the database just showed it."""
        done: asyncio.Future[Refused | None] = asyncio.get_running_loop().create_future()
        self._enqueue(partial(self._attach, connection, seen), done.set_result)
        if (refusal := await asyncio.shield(done)) is not None:
            raise refusal

    def detach(self, connection: Connection) -> None:
        if connection in self.presence.connections:
            self.presence.remove(connection)
            self._refresh(_nothing)

    def reload(self) -> None:
        """Read the log again, because its seats have changed hands in the database."""
        self._enqueue(self._reload)

    def submit(self, connection: Connection, message: Message) -> None:
        """Queue a client's message. It gets one result, after the view that shows it."""
        key = move_key(connection.player_id, message.id)
        answer = partial(connection.answer, message.id)
        if self.journal.has_move(key):
            answer(None)
        elif isinstance(message, MakeMove):
            move = self._witnessed(message, connection)
            self._enqueue(partial(self._move, move, key, connection), partial(self._settle, move, answer))
        else:
            self._enqueue(partial(self._command, message, key, connection), answer)

    def steer(self, seat: int, data: bytes) -> None:
        if self.live is None:
            raise Refused("illegal", msg("This game takes no steering."))
        self.live.steer(seat, data)

    def tick(self, ticks: int) -> None:
        assert self.live is not None
        try:
            for _ in range(ticks):
                for move in self.live.tick():
                    self._enqueue(partial(self._move, move), partial(self._settle_own, move))
            status = self.live.status()
            for connection in self.presence.connections:
                if status is not None:
                    connection.show_status(status)
                if (frame := self.live.frame(connection.viewer.seats)) is not None:
                    connection.send_frame(frame)
        except Exception as error:
            self.close(as_refusal(error))

    def close(self, why: Refused | None = None) -> None:
        """Stop taking work, by default to move. `task` ends once a commit that is under way has."""
        if self.closed:
            return
        self.closed = True
        self._why_closed = why or self._why_closed
        self._jobs.put_nowait(None)
        self._publisher.cancel_alarm()
        for connection in self.presence.connections:
            connection.close(self._why_closed)

    def _enqueue(self, work: Work, report: Report = lambda _: None) -> None:
        if self.closed:
            report(self._why_closed)
        else:
            self._jobs.put_nowait((work, report))

    def _refresh(self, work: Work) -> None:
        """Publish again, and so set the alarm again, even if the work fails."""
        self._publisher.outdate()
        self._enqueue(work)

    async def _run(self) -> None:
        try:
            while job := await self._jobs.get():
                work, report = job
                refusal = self._why_closed if self.closed else await self._attempt(work)
                self._publish()
                try:
                    report(refusal)
                except Exception as error:
                    self.close(as_refusal(error))
        finally:
            if self.live is not None:
                self.live.close()

    async def _attempt(self, work: Work) -> Refused | None:
        try:
            if self.journal.in_doubt:
                await self._reload()
            try:
                await work()
            except Conflict:
                if self.journal.epoch is not None:
                    self.close()
                    return self._why_closed
                await self._reload()  # The terminal shares this database.
                await work()
        except Exception as error:
            return as_refusal(error)
        return None

    def _publish(self) -> None:
        if self.closed:
            return
        try:
            self._publisher.publish()
        except Exception:
            logger.exception("Table %s cannot be shown", self.id)
            self.close(Refused("damaged", msg("This game cannot be shown. Other games are not affected.")))

    async def _reload(self) -> None:
        try:
            await self.journal.reload()
        except Refused as refusal:
            self.close(refusal)
            raise
        self._publish()  # The work that follows must not meet the former state's deadline.

    async def _attach(self, connection: Connection, seen: Head) -> None:
        if seen.last_seq >= self.journal.head.last_seq and seen != self.journal.head:
            await self._reload()
        require_welcome(self.journal.head, self.journal.state, connection.player_id, is_member=True)
        self.presence.require_room(self.journal.head, connection.player_id, self._limits)
        if self.closed:
            raise self._why_closed
        if not connection.closed.is_set():
            self.presence.add(connection)
            self._publisher.outdate()

    def _witnessed(self, message: MakeMove, connection: Connection) -> Move:
        if message.seat is not None:
            require_seat(connection.viewer, message.seat)
        move = Move(message.seat, message.move, connection.viewer)
        try:
            return move if self.live is None else self.live.witness(move)
        except Exception as error:
            raise as_refusal(error) from error

    async def _move(self, move: Move, key: str | None = None, sender: Connection | None = None) -> None:
        journal = self.journal
        if key is not None and journal.has_move(key):
            return
        if journal.state.game is None:
            raise Refused("stale", msg("The game has not started yet."))
        if sender is not None and move.seat is not None:  # The seat may have changed hands in the queue.
            require_seat(self.presence.viewer(journal.head, sender.player_id), move.seat)
        await journal.commit(journal.game.decide(journal.state.game, move, self._publisher.context()), key)

    async def _command(self, command: TableCommand, key: str, sender: Connection) -> None:
        if not self.journal.has_move(key):
            await self._commands.carry_out(command, sender, key, self._publisher.context())

    async def _expire(self) -> None:
        journal = self.journal
        if self._publisher.is_past_deadline():
            await journal.commit(journal.game.expire(journal.state.game, self._publisher.context()))

    def _settle(self, move: Move, report: Report, refusal: Refused | None) -> None:
        self._outcomes[refusal.code if refusal else "ok"] += 1
        if self.live is not None and not self.closed:
            self.live.settled(move, refusal)
        report(refusal)

    def _settle_own(self, move: Move, refusal: Refused | None) -> None:
        settle = partial(self._settle, move, lambda _: None, refusal)
        if refusal is not None and refusal.code == "unavailable":  # Or it would try again on every tick.
            asyncio.get_running_loop().call_later(RETRY_SECONDS, settle)
        else:
            settle()


async def _nothing() -> None:
    pass
