"""Which node owns a table. Each new ownership has a higher epoch, and only the latest may write."""

from dataclasses import dataclass

from sqlalchemy import select

from manors.storage.database import Database
from manors.storage.schema import leases

LEASE_SECONDS = 5.0


@dataclass(frozen=True, slots=True)
class Lease:
    node: str
    address: str
    epoch: int


_LEASES = select(leases.c.node, leases.c.address, leases.c.epoch)


class Leases:
    def __init__(self, database: Database) -> None:
        self._database = database

    def acquire(self, table_id: str, node: str, address: str, seconds: float = LEASE_SECONDS) -> Lease:
        """Take the table unless another node holds it. Returns the lease that stands, whoever's it is."""
        clock = self._database.clock()
        mine = {"node": node, "address": address, "expires_at": clock + seconds}
        take = self._database.insert(leases).values(table_id=table_id, epoch=1, **mine)
        take = take.on_conflict_do_update(
            index_elements=["table_id"],
            set_={"epoch": leases.c.epoch + 1, **mine},
            where=(leases.c.expires_at < clock) | (leases.c.node == node),
        )
        with self._database.writing() as connection:
            connection.execute(take)
            return Lease(*connection.execute(_LEASES.where(leases.c.table_id == table_id)).one())

    def holder(self, table_id: str) -> Lease | None:
        return self.holders([table_id]).get(table_id)

    def holders(self, table_ids: list[str]) -> dict[str, Lease]:
        """The leases that stand on these tables."""
        query = _LEASES.add_columns(leases.c.table_id).where(
            leases.c.table_id.in_(table_ids), leases.c.expires_at >= self._database.clock()
        )
        with self._database.reading() as connection:
            return {table_id: Lease(*lease) for *lease, table_id in connection.execute(query)}

    def renew(self, node: str, table_ids: list[str], seconds: float = LEASE_SECONDS) -> set[str]:
        """Extend a node's leases on these tables, and return those that it still holds."""
        extend = leases.update().where(leases.c.node == node, leases.c.table_id.in_(table_ids))
        extend = extend.values(expires_at=self._database.clock() + seconds)
        with self._database.writing() as connection:
            return set(connection.scalars(extend.returning(leases.c.table_id)))

    def release(self, node: str, table_id: str | None = None) -> None:
        """Give up one table, or all of a node's."""
        give_up = leases.update().where(leases.c.node == node).values(node=None, expires_at=0)
        with self._database.writing() as connection:
            connection.execute(give_up if table_id is None else give_up.where(leases.c.table_id == table_id))
