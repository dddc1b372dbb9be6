"""Refusals as HTTP: JSON for a program, and a page for a person."""

import json

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse, Response
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException

from manors.messages import msg, translate
from manors.storage import StorageError
from manors.tables.adapter import Refused
from manors.tables.protocol import malformed
from manors.tables.refusals import as_refusal
from manors.web import cookies
from manors.web.languages import language_headers, language_of
from manors.web.templating import render

_STATUS = {
    "wrong_host": 400,
    "forbidden": 403,
    "no_cookie": 403,
    "removed": 403,
    "missing": 404,
    "wrong_code": 404,
    "wrong_method": 405,
    "too_large": 413,
    "malformed": 422,
    "limit": 429,
    "failed": 500,
    "unavailable": 503,
    "reconnect": 503,
}


class Refusal(BaseModel):
    """The request changed nothing."""

    code: str
    reason: str
    plain: str | None = None


def plain_refusal(request: Request, refusal: Refused) -> Response:
    status, language = _STATUS.get(refusal.code, 409), language_of(request)
    headers = language_headers(language)
    if _wants_page(request):
        return PlainTextResponse(translate(refusal.plain, language).encode(errors="replace"), status, headers)
    body = json.dumps(refusal.as_json(language), ensure_ascii=False, separators=(",", ":"))
    return Response(body.encode(errors="replace"), status, headers, "application/json")


def handle_errors(app: FastAPI) -> None:
    for kind in (Refused, StorageError, ValidationError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _respond)


def _wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


def _refusal(error: Exception) -> Refused:
    match error:
        case RequestValidationError():
            return malformed(error.errors())
        case HTTPException(status_code=404):
            return Refused("missing", msg("There is no such page."))
        case HTTPException(status_code=405):
            return Refused("wrong_method", msg("That address does not take this kind of request."))
        case HTTPException():
            return Refused("malformed", msg("The server cannot read that request."))
    return as_refusal(error)


async def _respond(request: Request, error: Exception) -> Response:
    refusal = _refusal(error)
    # Each of our pages sets the cookie, so a browser that comes from one without it has refused it.
    is_from_our_page = f"://{request.url.netloc}/" in request.headers.get("referer", "")
    if refusal.code == "missing" and is_from_our_page and cookies.NAME not in request.cookies:
        refusal = cookies.cookies_needed()
    response = plain_refusal(request, refusal)
    if _wants_page(request):
        status = response.status_code
        response = render(
            request, "error.html", status, status=status, code=refusal.code, reason=refusal.plain
        )
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response
