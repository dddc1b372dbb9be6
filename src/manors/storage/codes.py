"""Join codes, which tables and challenges take from one stock."""

import time

from sqlalchemy import Connection, exists, select

from manors.storage.errors import Conflict
from manors.storage.schema import challenges, tables

CODE_LIFETIME = 24 * 3600  # After so long a silence a code opens nothing, and may be given out again.


def release_code(connection: Connection, code: str) -> None:
    """Take a code from whatever has stopped using it. Raises `Conflict` if it is in use."""
    for table, used_at in ((tables, tables.c.updated_at), (challenges, challenges.c.visited_at)):
        holds = table.c.code == code
        connection.execute(
            table.update().where(holds, used_at <= time.time() - CODE_LIFETIME).values(code=None)
        )
        if connection.scalar(select(exists().where(holds))):
            raise Conflict(f"the code {code} is in use")
