"""The cookie that proves a player."""

import re

from starlette.requests import HTTPConnection
from starlette.types import Scope

from manors.messages import msg
from manors.storage.players import new_token
from manors.tables.adapter import Refused

NAME = "manors"
_LIFETIME = 400 * 24 * 3600  # The most that browsers allow. Every page renews it.
_IN_USE = "manors.cookie"


def cookie_of(connection: HTTPConnection) -> str:
    """The visitor's cookie, or a new one that the response will set."""
    if _IN_USE not in connection.scope["state"]:
        sent = connection.cookies.get(NAME, "")
        connection.scope["state"][_IN_USE] = (
            sent if re.fullmatch(r"[\w-]{43}", sent, re.ASCII) else new_token()
        )
    return str(connection.scope["state"][_IN_USE])


def cookies_needed() -> Refused:
    reason = msg(
        "Manors needs cookies to know which games and decks are yours. "
        "Allow cookies for this site, and load the page again."
    )
    return Refused("no_cookie", reason)


def replace_cookie(connection: HTTPConnection) -> None:
    connection.scope["state"][_IN_USE] = new_token()


def set_cookie_header(scope: Scope, *, secure: bool) -> str | None:
    if (cookie := scope["state"].get(_IN_USE)) is None:
        return None
    return f"{NAME}={cookie}; Max-Age={_LIFETIME}; Path=/; HttpOnly; SameSite=Lax{'; Secure' * secure}"
