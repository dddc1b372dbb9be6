"""Who a cookie belongs to, and moving or deleting all that a player has."""

import hashlib
import secrets
import time

from sqlalchemy import Connection, exists, or_, select, tuple_

from manors.storage.challenges import forget_host
from manors.storage.database import Database
from manors.storage.pictures import unused
from manors.storage.records import AS_LATER_TRY
from manors.storage.schema import (
    browsers,
    challenges,
    decks,
    erasures,
    links,
    members,
    pictures,
    players,
    preferences,
    records,
    seats,
    shares,
    tables,
    tries,
    uploads,
)
from manors.storage.tries import later_tries, list_on_daily_boards

LOCAL_PLAYER = "local"  # The terminal, and the browser that `manors` opens. No hash looks like this.


def new_token() -> str:
    return secrets.token_urlsafe(32)


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:40]


def _identify(connection: Connection, cookie: str) -> str:
    linked = select(browsers.c.player_id).where(browsers.c.cookie_hash == _hashed(cookie))
    return connection.scalar(linked) or _hashed(cookie)


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    def local(self) -> str:
        return LOCAL_PLAYER

    def identify(self, cookie: str) -> str:
        """The player that a cookie proves. A new visitor has an id without anything being written."""
        with self._database.reading() as connection:
            return _identify(connection, cookie)

    def name(self, player_id: str) -> str | None:
        return self._database.value(select(players.c.name).where(players.c.id == player_id))

    def remember_name(self, player_id: str, name: str) -> None:
        new = self._database.insert(players).values(id=player_id, name=name)
        with self._database.writing() as connection:
            connection.execute(
                new.on_conflict_do_update(index_elements=["id"], set_={"name": new.excluded.name})
            )

    def has_anything(self, player_id: str) -> bool:
        owners = (members.c.player_id, decks.c.player_id, challenges.c.host_id)
        return bool(
            self._database.value(select(or_(*(exists().where(each == player_id) for each in owners))))
        )

    def new_link(self, player_id: str, seconds: float) -> str:
        """A token that lets one more browser be this player, once. It replaces the player's last."""
        token, now = new_token(), time.time()
        with self._database.writing() as connection:
            connection.execute(
                links.delete().where((links.c.player_id == player_id) | (links.c.expires_at < now))
            )
            row = {"token_hash": _hashed(token), "player_id": player_id, "expires_at": now + seconds}
            connection.execute(links.insert(), row)
        return token

    def link_owner(self, token: str) -> str | None:
        query = select(links.c.player_id).where(
            links.c.token_hash == _hashed(token), links.c.expires_at > time.time()
        )
        return self._database.value(query)

    def follow_link(self, token: str, cookie: str) -> bool:
        """Make the cookie's browser the link's player, with what it had. False if the link is spent."""
        spend = links.delete().where(links.c.token_hash == _hashed(token), links.c.expires_at > time.time())
        with self._database.writing() as connection:
            player_id = connection.scalar(spend.returning(links.c.player_id))
            if player_id is None:
                return False
            former = _identify(connection, cookie)
            # The local player's games stay where the terminal finds them.
            if former not in (player_id, LOCAL_PLAYER):
                _merge(connection, former, player_id)
                # That id is the hash of the former player's first cookie, whose browser must come too.
                first = self._database.insert(browsers).values(cookie_hash=former, player_id=player_id)
                connection.execute(first.on_conflict_do_nothing())
            new = self._database.insert(browsers).values(cookie_hash=_hashed(cookie), player_id=player_id)
            connection.execute(
                new.on_conflict_do_update(index_elements=["cookie_hash"], set_={"player_id": player_id})
            )
        return True

    def take_erasure(self, cookie: str) -> bool:
        """True once for each of the other browsers of a player who was deleted."""
        this = erasures.c.browser == _hashed(_hashed(cookie))
        if not self._database.value(select(exists().where(this))):
            return False
        with self._database.writing() as connection:
            connection.execute(erasures.delete().where(this))
        return True

    def delete(self, player_id: str, cookie: str = "") -> None:
        """Erase a player, as the browser with `cookie` asks. A table that others were at stays theirs."""
        others = members.alias("others")
        shared = exists().where(others.c.table_id == members.c.table_id, others.c.player_id != player_id)
        alone = select(members.c.table_id).where(members.c.player_id == player_id, ~shared)
        with self._database.writing() as connection:
            linked = connection.scalars(select(browsers.c.cookie_hash).filter_by(player_id=player_id))
            for browser in {player_id, *linked} - {LOCAL_PLAYER, _hashed(cookie)}:
                # Hashed again, since a first browser's hash is the player's id.
                erasure = self._database.insert(erasures).values(browser=_hashed(browser))
                connection.execute(erasure.on_conflict_do_nothing())
            connection.execute(tables.delete().where(tables.c.id.in_(alone)))
            connection.execute(tables.update().where(tables.c.host_id == player_id).values(host_id=None))
            for table in (members, seats, records, decks, links, uploads, tries, shares, preferences):
                connection.execute(table.delete().where(table.c.player_id == player_id))
            forget_host(connection, player_id)
            connection.execute(pictures.delete().where(unused()))
            connection.execute(players.delete().where(players.c.id == player_id))
            if player_id != LOCAL_PLAYER:
                connection.execute(browsers.delete().where(browsers.c.player_id == player_id))


def _merge(connection: Connection, former: str, player_id: str) -> None:
    """Give one player's things to another. Where both have the same thing, the second's is kept."""
    _keep_first_claims(connection, former, player_id)
    connection.execute(tries.delete().where(later_tries(former, player_id)))
    one_each = {
        members: ["table_id"],
        records: ["table_id", "category"],
        uploads: ["picture"],
        shares: ["table_id", "part"],
        preferences: [],
    }
    for table, keys in one_each.items():
        kept = table.alias("kept")
        twin = exists().where(kept.c.player_id == player_id, *(kept.c[key] == table.c[key] for key in keys))
        connection.execute(table.delete().where(table.c.player_id == former, twin))
    for table in (*one_each, seats, decks, browsers, tries):
        connection.execute(table.update().where(table.c.player_id == former).values(player_id=player_id))
    for table in (tables, challenges):
        connection.execute(table.update().where(table.c.host_id == former).values(host_id=player_id))
    listed = connection.scalar(select(preferences.c.on_daily_boards).filter_by(player_id=player_id))
    list_on_daily_boards(connection, player_id, bool(listed))
    connection.execute(links.delete().where(links.c.player_id == former))
    connection.execute(players.delete().where(players.c.id == former))


def _keep_first_claims(connection: Connection, *both: str) -> None:
    """Where both players have a first try at the same thing, only the earlier one still is."""
    rival = records.alias("rival")
    beaten = exists().where(
        rival.c.player_id.in_(both),
        rival.c.claim == records.c.claim,
        tuple_(rival.c.created_at, rival.c.player_id) < tuple_(records.c.created_at, records.c.player_id),
    )
    connection.execute(records.update().where(records.c.player_id.in_(both), beaten).values(AS_LATER_TRY))
