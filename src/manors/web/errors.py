"""Refusals as HTTP: JSON for a program, and a page for a person."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException

from manors.storage import StorageError
from manors.tables.adapter import Refused
from manors.tables.protocol import malformed
from manors.tables.refusals import as_refusal
from manors.web.templating import render

_STATUS = {
    "wrong_host": 400,
    "forbidden": 403,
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


def plain_refusal(request: Request, refusal: Refused) -> Response:
    status = _STATUS.get(refusal.code, 409)
    reason = refusal.reason.encode(errors="replace").decode()
    if _wants_page(request):
        return PlainTextResponse(reason, status)
    return JSONResponse({"code": refusal.code, "reason": reason}, status)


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
            return Refused("missing", "There is no such page.")
        case HTTPException(status_code=405):
            return Refused("wrong_method", "That address does not take this kind of request.")
        case HTTPException():
            return Refused("malformed", error.detail)
    return as_refusal(error)


async def _respond(request: Request, error: Exception) -> Response:
    refusal = _refusal(error)
    response = plain_refusal(request, refusal)
    if _wants_page(request):
        status = response.status_code
        response = render(
            request, "error.html", status, status=status, code=refusal.code, reason=refusal.reason
        )
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response
