"""A small site of its own for `manors shaky simulate --watch`: one match's replays, and no database."""

import socket
from collections.abc import Sequence
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import JSONResponse, RedirectResponse

from manors.adapters.shaky.replay import Replay
from manors.messages import translate
from manors.web import languages
from manors.web.app import set_up_pages
from manors.web.languages import Language
from manors.web.routes import icons
from manors.web.templating import render

HOST = "127.0.0.1"


def watching_app(replays: Sequence[Replay]) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.include_router(languages.router)
    app.include_router(icons.router)
    set_up_pages(app, ())
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])
    rounds = [replay["round"] for replay in replays]

    def replay_of(number: int) -> Replay:
        if number not in rounds:
            raise HTTPException(404)
        return replays[rounds.index(number)]

    @app.get("/")
    def first_round() -> Response:
        return RedirectResponse("/rounds/1")

    @app.get("/rounds/{number}")
    def page(request: Request, number: int) -> Response:
        url = f"/api/rounds/{number}"
        return render(request, "shaky/replay.html", round=replay_of(number)["round"], replay_url=url)

    @app.get("/api/rounds/{number}")
    def replay(number: int, language: Language) -> Response:
        return JSONResponse(translate({**replay_of(number), "rounds": rounds}, language))

    return app


def serve_replays(replays: Sequence[Replay], listening: socket.socket) -> None:
    """Until Ctrl-C."""
    config = uvicorn.Config(watching_app(replays), log_level="warning", timeout_graceful_shutdown=1)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listening])
