"""The web application, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

import manors
from manors.adapters import all_games
from manors.storage import Store
from manors.tables.game import Games
from manors.tables.limits import HourlyQuota
from manors.tables.registry import Tables
from manors.web.deepwail import balance, coach, decks, play
from manors.web.errors import Refusal, handle_errors
from manors.web.guard import Guard
from manors.web.options import Options
from manors.web.party import Party
from manors.web.relay import Relay
from manors.web.routes import invitations, joining, live, operations, players, records, site, tables
from manors.web.services import ServerServices
from manors.web.shaky import routes as shaky

_PACKAGE = Path(manors.__file__).parent
# Windows takes these from its registry, where .js can be text/plain.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_ROUTES = (
    site,
    tables,
    live,
    joining,
    invitations,
    players,
    records,
    operations,
    shaky,
    play,
    coach,
    balance,
    decks,
)


def create_app(options: Options, store: Store, games: Games | None = None) -> FastAPI:
    games = all_games() if games is None else games
    limits = options.limits
    services = ServerServices(
        options,
        store,
        games,
        Tables(store, games, limits, options.node_url),
        Party(options),
        wrong_codes=HourlyQuota(limits, "wrong_codes_per_hour", "Too many wrong codes: wait a minute"),
        saves=HourlyQuota(limits, "saves_per_hour", "Too much has been saved from your address"),
    )
    app = FastAPI(
        title="Manors",
        version=manors.__version__,
        docs_url=None,  # These pages load their scripts from the internet.
        redoc_url=None,
        lifespan=_running,
        responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}},
    )
    app.state.services = services
    app.state.relay = Relay(store)
    handle_errors(app)
    for module in _ROUTES:
        app.include_router(module.router)
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount(
        "/static/art", GZipMiddleware(StaticFiles(directory=_PACKAGE / "deepwail" / "art"), compresslevel=6)
    )
    app.mount("/static", GZipMiddleware(StaticFiles(directory=_PACKAGE / "web" / "static"), compresslevel=6))
    app.add_middleware(Guard, options, services.party)
    return app


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    services: ServerServices = app.state.services
    try:
        async with services.tables:
            yield
    finally:
        await app.state.relay.close()
        for game in services.games.values():
            game.close()
