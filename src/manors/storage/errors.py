class StorageError(Exception):
    """The message is one line that names the cause."""


class Unavailable(StorageError):
    """The disk is full or the database is away. The same call may work later."""


class Damaged(StorageError):
    """Part of the database is corrupt. Trying again will not help."""


class Conflict(StorageError):
    """Someone else wrote to the table first, or owns it now. Nothing was stored."""


class Pruned(StorageError):
    """`manors prune` has removed this game's log. Its scores are all that is left."""


class TryUnderWay(StorageError):
    """The player's first try at the challenge has not ended. Nothing was stored."""

    def __init__(self, table_id: str) -> None:
        super().__init__("the first try has not ended")
        self.table_id = table_id
