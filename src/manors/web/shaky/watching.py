"""A small site of its own for `manors shaky simulate --watch`: one match's replays, and no database."""

import socket
from collections.abc import Sequence
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import JSONResponse, RedirectResponse

from manors.adapters.shaky.replay import Replay
from manors.adapters.shaky.trial_view import REPLAY_ROUTE
from manors.adapters.shaky.view import REPLAY_PAGE
from manors.messages import translate
from manors.web import languages
from manors.web.app import mount_static
from manors.web.languages import Language
from manors.web.routes import icons
from manors.web.templating import load_templates, render

HOST = "127.0.0.1"
_TABLE = "simulated"  # The replay page finds the other rounds by their table.


def watching_app(replays: Sequence[Replay]) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.templates = load_templates(())
    app.include_router(languages.router)
    app.include_router(icons.router)
    mount_static(app, ())
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])
    rounds = [replay["round"] for replay in replays]

    def replay_of(number: int) -> Replay:
        if number not in rounds:
            raise HTTPException(404)
        return replays[rounds.index(number)]

    @app.get("/")
    def first_round() -> Response:
        return RedirectResponse(REPLAY_PAGE.format(table_id=_TABLE, number=1))

    @app.get(REPLAY_PAGE)
    def page(request: Request, number: int) -> Response:
        url = REPLAY_ROUTE.format(table_id=_TABLE, number=replay_of(number)["round"])
        return render(request, "shaky/simulated.html", table_id=_TABLE, round=number, replay_url=url)

    @app.get(REPLAY_ROUTE)
    def replay(number: int, language: Language) -> Response:
        return JSONResponse(translate({**replay_of(number), "table": _TABLE, "rounds": rounds}, language))

    return app


def serve_replays(replays: Sequence[Replay], listening: socket.socket) -> None:
    """Until Ctrl-C."""
    config = uvicorn.Config(watching_app(replays), log_level="warning", timeout_graceful_shutdown=1)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listening])
