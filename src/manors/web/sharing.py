"""Who may read one part of a game: the members of its table, and whoever has a link that a player shared."""

import string
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query

from manors.messages import msg
from manors.tables.adapter import Refused
from manors.tables.challenges import spectated
from manors.tables.history import History
from manors.tables.spoilers import spoils, would_spoil
from manors.web.services import Player, ServerServices, Services


@dataclass(frozen=True, slots=True)
class Reading:
    """A table, opened for one part. A visitor must be shown that part alone."""

    history: History
    part: str  # The page's path under the table's, such as "review".
    may_share: bool = False
    share: str | None = None  # What a visitor came with.

    @property
    def query(self) -> str:
        """What each of the page's own requests must end with."""
        return f"?share={self.share}" if self.share else ""


def may_share(services: ServerServices, history: History, part: str, player_id: str) -> bool:
    """Whoever has made a link can take it back, even after giving up their seat."""
    is_owner = bool(history.viewer.seats) or history.viewer.is_host
    game = services.games[history.game]
    if is_owner and history.state is not None and part in game.shareable(history.state):
        return True
    return services.store.shares.token(history.id, player_id, part) is not None


@dataclass(frozen=True, slots=True)
class _PartOpener:
    services: Services
    player: Player
    share: Annotated[str | None, Query(description="From a link that a player shared.")] = None

    def open(self, table_id: str, part: str) -> Reading:
        store = self.services.store
        if self.share is None or store.log.head(table_id, self.player):
            history = self.services.history(table_id, self.player)
            return Reading(history, part, may_share(self.services, history, part, self.player))
        share = self.share.rstrip(string.punctuation)  # A link in a sentence may take the full stop along.
        found = store.shares.find(share)
        if found is None or (found.table_id, found.part) != (table_id, part):
            raise Refused("missing", msg("This link is not shared any more."))
        history = self.services.shown(spectated(store, self.services.games, table_id))
        if would_spoil(store, table_id, history.settings, self.player):
            raise spoils()
        return Reading(history, part, share=share)


Reader = Annotated[_PartOpener, Depends()]
