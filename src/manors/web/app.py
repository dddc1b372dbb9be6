"""The web application, put together."""

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

import manors
from manors.adapters import all_adapters
from manors.messages import msg
from manors.storage import Store
from manors.tables.adapter import Adapters
from manors.tables.limits import HourlyQuota
from manors.tables.registry import Tables
from manors.web import designs, languages
from manors.web.errors import Refusal, handle_errors
from manors.web.games import GAMES
from manors.web.guard import Guard
from manors.web.lan import Lan
from manors.web.options import Options
from manors.web.pages import GamePages
from manors.web.relay import Relay
from manors.web.routes import (
    challenges,
    icons,
    invitations,
    joining,
    live,
    operations,
    players,
    quitting,
    sharing,
    site,
    tables,
)
from manors.web.services import ServerServices
from manors.web.templating import load_templates

_STATIC = Path(__file__).with_name("static")
# Windows takes these from its registry, where .js can be text/plain.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_ROUTES = (
    languages,
    designs,
    site,
    icons,
    tables,
    live,
    joining,
    invitations,
    challenges,
    players,
    operations,
    quitting,
    sharing,
)


def create_app(
    options: Options, store: Store, games: Adapters | None = None, pages: Sequence[GamePages] = GAMES
) -> FastAPI:
    games = all_adapters() if games is None else games
    limits = options.limits
    services = ServerServices(
        options,
        store,
        games,
        pages,
        Tables(store, games, limits, options.node_url, options.ready_made_names),
        Lan(options),
        wrong_codes=HourlyQuota(
            limits, "wrong_codes_per_hour", msg("Too many wrong codes have been tried. Wait a minute.")
        ),
        saves=HourlyQuota(
            limits, "saves_per_hour", msg("Too much has been saved from your network. Try again later.")
        ),
        new_challenges=HourlyQuota(
            limits,
            "new_challenges_per_hour",
            msg("Too much has been saved from your network. Try again later."),
        ),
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
    for router in [module.router for module in _ROUTES] + [
        router for game in pages for router in game.routers
    ]:
        app.include_router(router)
    set_up_pages(app, pages)
    app.add_middleware(Guard, options, services.lan, pages)
    return app


def set_up_pages(app: FastAPI, pages: Sequence[GamePages]) -> None:
    """What `render` needs, and the static files that its pages ask for."""
    app.state.templates = load_templates(pages)
    app.state.game_names = [game.name for game in pages]
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    own_folders = {
        f"/static/{path}": folder for game in pages for path, folder in game.static_folders.items()
    }
    for path, folder in {**own_folders, "/static": _STATIC}.items():
        app.mount(path, GZipMiddleware(StaticFiles(directory=folder), compresslevel=6))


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
