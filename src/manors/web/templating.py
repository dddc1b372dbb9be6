"""Making pages from templates."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader

from manors.web.cookies import cookie_of
from manors.web.pages import GamePages


def load_templates(games: Sequence[GamePages]) -> Environment:
    shared = FileSystemLoader(Path(__file__).with_name("templates"))
    own = {game.name: FileSystemLoader(game.template_folder) for game in games if game.template_folder}
    templates = Environment(
        loader=ChoiceLoader([shared, PrefixLoader(own)]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["games"] = games
    return templates


def render(request: Request, template: str, /, status_code: int = 200, **values: Any) -> HTMLResponse:
    cookie_of(request)  # Or a newcomer's first two requests from the page would each make another player.
    page = request.app.state.templates.get_template(template).render(request=request, **values)
    return HTMLResponse(page.encode(errors="replace"), status_code)
