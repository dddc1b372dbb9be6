"""Who is at a table just now, and so who acts as its host."""

import time

from manors.messages import msg
from manors.storage.log import Head
from manors.tables.adapter import Viewer
from manors.tables.connection import Connection
from manors.tables.history import TableState
from manors.tables.limits import Limits

HOST_GRACE_SECONDS = 15  # Long enough to reload a page or type a name.


class Presence:
    def __init__(self) -> None:
        self.connections: list[Connection] = []
        self.empty_since: float | None = time.monotonic()
        self._began_at = time.time()
        self._left_at: dict[str, float] = {}

    def require_room(self, head: Head, player_id: str, limits: Limits) -> None:
        if sum(other.player_id == player_id for other in self.connections) >= limits.connections_per_player:
            raise limits.refusal("connections_per_player", msg("You have this table open too many times."))
        watching = self.spectators(head)
        if len(watching) >= limits.spectators and player_id not in watching | _host_and_seated(head):
            raise limits.refusal("spectators", msg("Too many people are watching this table."))

    def add(self, connection: Connection) -> None:
        self.connections = [*self.connections, connection]  # Replaced, never changed: a send may close one.
        self.empty_since = None

    def remove(self, connection: Connection) -> None:
        self.connections = [other for other in self.connections if other is not connection]
        self._left_at[connection.player_id] = time.time()
        if not self.connections:
            self.empty_since = time.monotonic()

    def away_since(self, player_id: str | None) -> float | None:
        if any(connection.player_id == player_id for connection in self.connections):
            return None
        return self._left_at.get(player_id or "", self._began_at)

    def absent_seats(self, head: Head, state: TableState) -> dict[int, float]:
        humans = (number for number, seat in enumerate(state.seats) if seat.bot is None)
        return {
            seat: since for seat in humans if (since := self.away_since(head.players.get(seat))) is not None
        }

    def spectators(self, head: Head) -> set[str]:
        return {connection.player_id for connection in self.connections} - _host_and_seated(head)

    def host_handover(self, head: Head) -> float | None:
        """When the host's role passes, or passed, to someone who is here."""
        since = self.away_since(head.host_id)
        return None if since is None else since + HOST_GRACE_SECONDS

    def host(self, head: Head) -> str | None:
        """Whoever opened the table, or while they are away the first seated player who is here."""
        handover = self.host_handover(head)
        if handover is None or time.time() < handover:
            return head.host_id
        seated = (player for _, player in sorted(head.players.items()))
        return next((player for player in seated if self.away_since(player) is None), head.host_id)

    def viewer(self, head: Head, player_id: str) -> Viewer:
        held = frozenset(seat for seat, player in head.players.items() if player == player_id)
        return Viewer(held, player_id == self.host(head))


def _host_and_seated(head: Head) -> set[str | None]:
    return {head.host_id, *head.players.values()}
