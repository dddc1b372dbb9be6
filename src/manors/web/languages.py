"""Which language a visitor reads, and that language's messages for their browser."""

import gzip
import json
import re
import zlib
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from starlette.requests import HTTPConnection

from manors.messages import ENGLISH, catalogue, catalogue_files, languages

COOKIE = "language"  # Set by static/ui/language-switch.js.
_WISH = re.compile(r"\s*([a-z0-9-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.ASCII)

router = APIRouter(include_in_schema=False)


def language_of(connection: HTTPConnection) -> str:
    """The one that was chosen with the switch, or else the best for Accept-Language, or else English."""
    # A page names its own on its socket, as the switch may have been used in another tab since.
    named = connection.query_params.get("language") if connection.scope["path"].startswith("/api/") else None
    if (chosen := named or connection.cookies.get(COOKIE, "")) in languages():
        return chosen
    ours = {language.lower(): language for language in languages()}
    for language in languages():
        ours.setdefault(language.partition("-")[0], language)
    wishes = map(_WISH.fullmatch, connection.headers.get("accept-language", "").lower().split(","))
    weighted = [(wish[1], float(wish[2] or 1)) for wish in wishes if wish]
    for tag, weight in sorted(weighted, key=lambda wish: -wish[1]):
        if weight and (found := ours.get(tag) or ours.get(tag.partition("-")[0])):
            return found
    return ENGLISH


def language_headers(language: str) -> dict[str, str]:
    return {"Content-Language": language, "Vary": "Accept-Language, Cookie"}


async def _language_of_response(connection: HTTPConnection, response: Response) -> str:
    language = language_of(connection)
    response.headers.update(language_headers(language))
    return language


# For a route that ends with `return translate(answer, language)`.
Language = Annotated[str, Depends(_language_of_response)]


@router.get("/messages/{language}.js")
def browser_messages(request: Request, language: str, game: str = "") -> Response:
    """A page of one game goes without the other games' messages."""
    if language not in catalogue_files():
        raise HTTPException(404)
    names = request.app.state.game_names
    unneeded = tuple(f"web/static/{name}/" for name in names if game in names and name != game)
    script, compressed = _script(language, unneeded)
    headers = {"ETag": f'W/"{zlib.crc32(script):x}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        script, headers["Content-Encoding"] = compressed, "gzip"
    return Response(script, headers=headers, media_type="text/javascript")


@cache
def _script(language: str, unneeded_folders: tuple[str, ...]) -> tuple[bytes, bytes]:
    """What static/ui/messages.js reads, as it is and compressed."""
    known = catalogue(language)
    needed = [
        key
        for key, paths in known.scripts.items()
        if not all(path.startswith(unneeded_folders) for path in paths)
    ]
    data = {
        "translations": {key: known.translations[key] for key in needed},
        # Past 100, a plural rule looks only at the last two digits.
        "pluralForms": [known.plural_form(n) for n in range(200)],
    }
    script = f"window.catalogue={json.dumps(data, ensure_ascii=False, separators=(',', ':'))}".encode()
    return script, gzip.compress(script)
