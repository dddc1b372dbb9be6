"""Logs, records, decks and players. Synchronous, so call it off the event loop. Private."""

from manors.storage.errors import Conflict, Damaged, Pruned, StorageError, Unavailable
from manors.storage.store import Store, open_store

__all__ = ["Conflict", "Damaged", "Pruned", "StorageError", "Store", "Unavailable", "open_store"]
