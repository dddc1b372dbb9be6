"""Showing a table as it stands, and knowing when time alone will change that."""

import asyncio
import time
from collections.abc import Callable

from manors.messages import translate
from manors.storage.log import Head
from manors.tables.adapter import Context, Viewer
from manors.tables.journal import Journal
from manors.tables.presence import Presence
from manors.tables.protocol import encode
from manors.tables.seating import may_sit
from manors.tables.views import table_view, view_for

RETRY_SECONDS = 1.0  # After the table's own move could not be stored.
_TIMER_SLACK = 0.02  # A timer may fire a tick of the system's clock early.


class Publisher:
    def __init__(
        self, journal: Journal, presence: Presence, ready_made_names: bool, on_alarm: Callable[[], None]
    ) -> None:
        self._ready_made_names = ready_made_names
        self._journal = journal
        self._presence = presence
        self._on_alarm = on_alarm
        self._alarm: asyncio.TimerHandle | None = None
        self._deadline: float | None = None
        self._shown: Head | None = None
        self.live = journal.game.live(self.context())

    def context(self) -> Context:
        head, state = self._journal.head, self._journal.state.shown(self._ready_made_names)
        away = self._presence.absent_seats(head, state)
        return Context(head.id, state.settings, state.seats, away, time.time(), head.secret)

    def is_past_deadline(self) -> bool:
        return self._deadline is not None and time.time() >= self._deadline

    def outdate(self) -> None:
        """Something has changed that the log does not hold: who is here, or the time."""
        self._shown = None

    def publish(self) -> None:
        """Bring the live game, each connection and the alarm up to date, unless they are."""
        game, head, state = self._journal.game, self._journal.head, self._journal.state
        if head is self._shown:
            return
        self._shown, context = head, self.context()
        if self.live is not None:
            self.live.follow(state.game, context)
        watching = len(self._presence.spectators(head))
        table = table_view(game, head, state, context, watching, self._ready_made_names)
        texts: dict[tuple[Viewer, bool, str], str] = {}
        for connection in self._presence.connections:
            viewer = connection.viewer = self._presence.viewer(head, connection.player_id)
            is_welcome = not state.party.locked or may_sit(
                state, state.party.mark(head.secret, connection.player_id), viewer
            )
            if (reader := (viewer, is_welcome, connection.language)) not in texts:
                view = view_for(viewer, is_welcome, game, head, state, context, table)
                texts[reader] = encode(translate(view, connection.language))
            connection.show(texts[reader])
        self._set_alarm(context)

    def cancel_alarm(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()

    def _set_alarm(self, context: Context) -> None:
        self.cancel_alarm()
        state = self._journal.state.game
        self._deadline = None if state is None else self._journal.game.deadline(state, context)
        handover = self._presence.host_handover(self._journal.head)
        delays = [handover - context.now] if handover is not None and handover > context.now else []
        if self._deadline is not None:
            delays.append(self._deadline - context.now if self._deadline > context.now else RETRY_SECONDS)
        if delays:
            self._alarm = asyncio.get_running_loop().call_later(min(delays) + _TIMER_SLACK, self._on_alarm)
