"""One table in memory. One task owns it, and takes each thing in turn: decide, commit, apply, send."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from manors.storage import Conflict
from manors.storage.log import Head
from manors.tables.connection import Connection
from manors.tables.game import Context, Decision, Move, Refused, Viewer
from manors.tables.journal import Journal, move_key
from manors.tables.limits import Limits
from manors.tables.opening import configured, sequel
from manors.tables.presence import Presence
from manors.tables.protocol import Again, Configure, MakeMove, Message, Start
from manors.tables.refusals import as_refusal
from manors.tables.seating import Seating, require_host, require_lobby, require_seat, require_seat_count
from manors.tables.views import table_view, view_message

Work = Callable[[], Awaitable[None]]
Report = Callable[[Refused | None], None]

_RETRY_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Table:
    def __init__(self, journal: Journal, limits: Limits, outcomes: Counter[str]) -> None:
        self.id = journal.head.id
        self.journal = journal
        self.presence = Presence()
        self.closed = False
        self.live = journal.game.live(self._context())
        self._limits = limits
        self._outcomes = outcomes
        self._jobs: asyncio.Queue[tuple[Work, Report] | None] = asyncio.Queue()
        self._alarm: asyncio.TimerHandle | None = None
        self._deadline: float | None = None
        self._changed = False
        self._publish_or_close()
        self.task = asyncio.create_task(self._run(), name=f"table {self.id}")

    async def attach(self, connection: Connection, seen: Head) -> None:
        """Let a member in. `seen` is the table as the database just showed it."""
        done: asyncio.Future[Refused | None] = asyncio.get_running_loop().create_future()
        self._enqueue(partial(self._attach, connection, seen), done.set_result)
        try:
            refusal = await asyncio.shield(done)
        except asyncio.CancelledError:
            connection.close()
            raise
        if refusal is not None:
            raise refusal

    def detach(self, connection: Connection) -> None:
        self.presence.remove(connection)
        self._enqueue(self._refresh)

    def reload(self) -> None:
        """Read the log again, because its seats have changed hands in the database."""
        self._enqueue(self._reload)

    def submit(self, connection: Connection, message: Message) -> None:
        """Queue a client's message. It gets one result, after the view that shows it."""
        key = move_key(connection.player_id, message.id)
        answer = partial(connection.answer, message.id)
        if self.journal.has_move(key):
            answer(None)
        elif not isinstance(message, MakeMove):
            self._enqueue(partial(self._command, connection.player_id, message, key), answer)
        else:
            if message.seat is not None:
                require_seat(connection.viewer, message.seat)
            move = Move(message.seat, message.move, connection.viewer)
            if self.live is not None:
                try:
                    move = self.live.witness(move)
                except Exception as error:
                    raise as_refusal(error) from error
            self._enqueue(partial(self._move, move, key, connection), partial(self._settle, move, answer))

    def steer(self, seat: int, data: bytes) -> None:
        if self.live is None:
            raise Refused("illegal", "This game takes no steering.")
        self.live.steer(seat, data)

    def tick(self, ticks: int) -> None:
        assert self.live is not None
        try:
            for _ in range(ticks):
                for move in self.live.tick():
                    self._enqueue(partial(self._move, move), partial(self._settle_own, move))
            for connection in self.presence.connections:
                if (frame := self.live.frame(connection.viewer.seats)) is not None:
                    connection.send_frame(frame)
        except Exception as error:
            self.close(as_refusal(error))

    def close(self, why: Refused | None = None) -> None:
        """Stop taking work. `task` ends once a commit that is under way has."""
        if self.closed:
            return
        self.closed = True
        self._jobs.put_nowait(None)
        if self._alarm is not None:
            self._alarm.cancel()
        for connection in self.presence.connections:
            connection.close(why)

    def _enqueue(self, work: Work, report: Report = lambda _: None) -> None:
        if self.closed:
            report(_moving())
        else:
            self._jobs.put_nowait((work, report))

    async def _run(self) -> None:
        try:
            while job := await self._jobs.get():
                work, report = job
                refusal = _moving() if self.closed else await self._attempt(work)
                if self._changed and not self.closed:
                    self._publish_or_close()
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
                    self.close(_moving())
                    return _moving()
                await self._reload()  # The terminal shares this database.
                await work()
        except Exception as error:
            return as_refusal(error)
        return None

    async def _reload(self) -> None:
        before = self.journal.head
        try:
            await self.journal.reload()
        except Refused as refusal:
            self.close(refusal)
            raise
        self._changed |= self.journal.head != before

    async def _commit(self, decision: Decision, key: str | None = None, **more: object) -> None:
        if not (decision.events or decision.records or decision.blobs):
            return
        if self.journal.head.last_seq >= self._limits.events_per_table:
            raise self._limits.refusal("events_per_table", "This table has had too many moves")
        await self.journal.commit(decision, key, **more)
        self._changed = True

    async def _attach(self, connection: Connection, seen: Head) -> None:
        if seen.last_seq >= self.journal.head.last_seq and seen != self.journal.head:
            await self._reload()
        head, player_id = self.journal.head, connection.player_id
        if (
            sum(other.player_id == player_id for other in self.presence.connections)
            >= self._limits.connections_per_player
        ):
            raise self._limits.refusal("connections_per_player", "You have this table open too many times")
        watching = self.presence.spectators(head)
        if len(watching) >= self._limits.spectators and player_id not in {
            *watching,
            head.host_id,
            *head.players.values(),
        }:
            raise self._limits.refusal("spectators", "Too many people are watching this table")
        if self.closed or connection.closed.is_set():
            raise _moving()
        self.presence.add(connection)
        self._changed = True

    async def _refresh(self) -> None:
        self._changed = True

    async def _move(self, move: Move, key: str | None = None, sender: Connection | None = None) -> None:
        journal = self.journal
        if key is not None and journal.has_move(key):
            return
        if journal.state.game is None:
            raise Refused("stale", "The game has not started yet.")
        if sender is not None and move.seat is not None:  # The seat may have changed hands in the queue.
            require_seat(self.presence.viewer(journal.head, sender.player_id), move.seat)
        await self._commit(journal.game.decide(journal.state.game, move, self._context()), key)

    def _settle(self, move: Move, report: Report, refusal: Refused | None) -> None:
        self._outcomes[refusal.code if refusal else "ok"] += 1
        if self.live is not None and not self.closed:
            self.live.settled(move, refusal)
        report(refusal)

    def _settle_own(self, move: Move, refusal: Refused | None) -> None:
        settle = partial(self._settle, move, lambda _: None, refusal)
        if refusal is not None and refusal.code == "unavailable":  # Or it would try again on every tick.
            asyncio.get_running_loop().call_later(_RETRY_SECONDS, settle)
        else:
            settle()

    async def _command(self, player_id: str, message: Message, key: str) -> None:
        journal = self.journal
        game, head, state = journal.game, journal.head, journal.state
        sender = self.presence.viewer(head, player_id)
        if journal.has_move(key):
            return
        assert not isinstance(message, MakeMove)
        match message:
            case Configure():
                require_lobby(state)
                require_host(sender)
                event = await asyncio.to_thread(configured, game, message.settings, player_id, journal.store)
                require_seat_count(game, event["settings"], len(state.seats), starting=False)
                await self._commit(Decision([event]), key)
            case Start():
                require_lobby(state)
                require_host(sender)
                require_seat_count(game, state.settings, len(state.seats), starting=True)
                await self._commit(game.start(self._context()), key)
            case Again():
                await self._again(player_id, sender, key)
            case _:
                change = Seating(game, state, head.players).decide(message, player_id, sender)
                await self._commit(
                    Decision(change.events), key, players=change.players, expelled=change.expelled
                )
                for connection in self.presence.connections:
                    if connection.player_id == change.expelled:
                        connection.close(Refused("removed", "The host has removed you from this table."))

    async def _again(self, player_id: str, sender: Viewer, key: str) -> None:
        journal = self.journal
        game, head, state = journal.game, journal.head, journal.state
        if state.game is None or not game.is_over(state.game):
            raise Refused("illegal", "This game is not over yet.")
        if not sender.seats:
            require_host(sender)
        if state.sequel is None:
            new = await asyncio.to_thread(sequel, journal.store, game, head, state, head.host_id or player_id)
            await self._commit(Decision([{"type": "table.continued", "table": new[0].id}]), key, sequel=new)

    async def _expire(self) -> None:
        self._changed = True
        state = self.journal.state.game
        if self._deadline is not None and time.time() >= self._deadline:
            await self._commit(self.journal.game.expire(state, self._context()))

    def _context(self) -> Context:
        head, state = self.journal.head, self.journal.state
        away = self.presence.absent_seats(head, state)
        return Context(head.id, state.settings, state.seats, away, time.time(), head.secret)

    def _publish_or_close(self) -> None:
        self._changed = False
        try:
            self._publish()
        except Exception:
            logger.exception("Table %s cannot be shown", self.id)
            self.close(Refused("damaged", "This game cannot be shown. Other games are not affected."))

    def _publish(self) -> None:
        game, head, state, context = self.journal.game, self.journal.head, self.journal.state, self._context()
        if self.live is not None:
            self.live.follow(state.game, context)
        table = table_view(game, head, state, context, len(self.presence.spectators(head)))
        texts: dict[Viewer, str] = {}
        for connection in self.presence.connections:
            viewer = connection.viewer = self.presence.viewer(head, connection.player_id)
            if viewer not in texts:
                texts[viewer] = view_message(game, head, state, context, table, viewer)
            connection.show(texts[viewer])
        self._set_alarm(context)

    def _set_alarm(self, context: Context) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        state = self.journal.state.game
        self._deadline = None if state is None else self.journal.game.deadline(state, context)
        handover = self.presence.host_handover(self.journal.head)
        delays = [handover - context.now] if handover is not None and handover > context.now else []
        if self._deadline is not None:
            delays.append(self._deadline - context.now if self._deadline > context.now else _RETRY_SECONDS)
        if delays and not self.closed:
            self._alarm = asyncio.get_running_loop().call_later(
                min(delays) + 0.02, self._enqueue, self._expire
            )


def _moving() -> Refused:
    return Refused("reconnect", "The table is moving. Reconnecting…")
