"""Saving designs. A design is what a player makes for a game and then plays with: a deck, or a manor."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Generic, NamedTuple, Protocol, TypeVar

from manors.storage import Store
from manors.storage.designs import StoredDesign
from manors.tables.adapter import Json, Refused
from manors.tables.limits import Limits

DAMAGE = (ValueError, LookupError, TypeError, AttributeError)  # An imported archive can hold anything.


class Named(Protocol):
    @property
    def name(self) -> str: ...


Design = TypeVar("Design", bound=Named)


class Refusals(NamedTuple):
    """Whole sentences, since each names the kind of design."""

    damaged: str
    missing: str
    built_in: str
    stale: str
    too_many: str


class SavedDesigns(ABC, Generic[Design]):
    """The designs that a player can choose for one game: the built-in ones, and their own."""

    game: str
    built_in_ids: Collection[str]
    refusals: Refusals

    @abstractmethod
    def built_in(self, design_id: str) -> Design: ...

    @abstractmethod
    def to_body(self, design: Design) -> Json:
        """As it is stored, with the version of its format."""

    @abstractmethod
    def from_body(self, body: Json) -> Design:
        """May raise any of `DAMAGE`."""

    @abstractmethod
    def content(self, design: Design) -> object:
        """All that an edit can change, as JSON."""

    def keep_files(self, store: Store, player_id: str, design: Design, limits: Limits) -> None:
        """Store what a new design brings along, such as pictures."""

    def require_files(self, store: Store, design: Design) -> None:
        """Refuse a design that names a file which is not here."""

    def find(self, store: Store, player_id: str, design_id: str) -> Design:
        """Another player's design is as missing as one that never was."""
        if design_id in self.built_in_ids:
            return self.built_in(design_id)
        stored = self._own(store, player_id, design_id)
        try:
            return self.from_body(stored.body)
        except DAMAGE as error:
            raise Refused("illegal", self.refusals.damaged) from error

    def is_gone(self, store: Store, player_id: str, design_id: str) -> bool:
        """Whether it was deleted, or is another player's."""
        return design_id not in self.built_in_ids and not store.designs.get(player_id, self.game, design_id)

    def stored(self, store: Store, player_id: str) -> list[StoredDesign]:
        """The last edited first."""
        return store.designs.list(player_id, self.game)

    def revision(self, design: Design) -> str:
        return hashlib.sha256(json.dumps(self.content(design)).encode()).hexdigest()[:16]

    def add(self, store: Store, player_id: str, design: Design, limits: Limits, key: str = "") -> str:
        """A request that is repeated with the same `key`, because its answer was lost, adds no second one."""
        stored = self.stored(store, player_id) if key else []
        earlier = next((each.id for each in stored if each.body.get("key") == key), None)
        if earlier is None:
            self.require_room(store, player_id, limits)
        self.keep_files(store, player_id, design, limits)
        self.require_files(store, design)
        body = self.to_body(design) | ({"key": key} if key else {})
        return store.designs.save(player_id, self.game, earlier, design.name, body)

    def replace(
        self, store: Store, player_id: str, design_id: str, design: Design, revision: str | None = None
    ) -> str:
        """Refused if it is no longer at the `revision` that was edited. Tables keep their own copies."""
        stored = self._own(store, player_id, design_id)
        if revision is not None:
            current = self.revision(self.find(store, player_id, design_id))
            if current == self.revision(design):
                return stored.id
            if current != revision:
                raise Refused("stale", self.refusals.stale)
        self.require_files(store, design)
        return store.designs.save(player_id, self.game, stored.id, design.name, self.to_body(design))

    def delete(self, store: Store, player_id: str, design_id: str) -> None:
        store.designs.delete(player_id, self.game, self._own(store, player_id, design_id).id)

    def require_room(self, store: Store, player_id: str, limits: Limits) -> None:
        if len(self.stored(store, player_id)) >= limits.decks_per_player:
            raise limits.refusal("decks_per_player", self.refusals.too_many)

    def _own(self, store: Store, player_id: str, design_id: str) -> StoredDesign:
        if design_id in self.built_in_ids:
            raise Refused("forbidden", self.refusals.built_in)
        stored = store.designs.get(player_id, self.game, design_id)
        if stored is None:
            raise Refused("missing", self.refusals.missing)
        return stored
