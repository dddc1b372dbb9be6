"""Pages, made from templates in the visitor's language."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import BaseLoader, ChoiceLoader, Environment, FileSystemLoader, PrefixLoader
from markupsafe import Markup

from manors import messages
from manors.web.cookies import cookie_of
from manors.web.languages import language_headers, language_of
from manors.web.pages import GamePages

_STATIC = Path(__file__).with_name("static")
_PIECE = re.compile(r"\{(\w+)\}|<(\w+)>(.*?)</\2>", re.DOTALL)


def load_templates(games: Sequence[GamePages]) -> dict[str, Environment]:
    """An environment for each language, so that even a macro imported without its context speaks it."""
    shared = FileSystemLoader(Path(__file__).with_name("templates"))
    own = {game.name: FileSystemLoader(game.template_folder) for game in games if game.template_folder}
    loader = ChoiceLoader([shared, PrefixLoader(own)])
    return {language: _environment(language, loader, games) for language in messages.languages()}


def render(request: Request, template: str, /, status_code: int = 200, **values: Any) -> HTMLResponse:
    cookie_of(request)  # Or a newcomer's first two requests from the page would each make another player.
    language = language_of(request)
    templates, folder = request.app.state.templates[language], template.partition("/")[0]
    only_game = folder if folder in request.app.state.game_names else ""
    page = templates.get_template(template).render(request=request, only_game=only_game, **values)
    return HTMLResponse(page.encode(errors="replace"), status_code, language_headers(language))


def _environment(language: str, loader: BaseLoader, games: Sequence[GamePages]) -> Environment:
    def translated(value: Any) -> Any:
        return messages.translate(value, language)

    def message(context: str | None, text: str, plural: str | None, /, **arguments: Any) -> str:
        wording = messages.pattern(language, context, text, plural, arguments.get("n"))
        return _filled(wording, arguments, language)

    templates = Environment(
        loader=loader,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=translated,
    )
    templates.policies["json.dumps_function"] = lambda value, **how: json.dumps(translated(value), **how)
    templates.filters["translated"] = translated
    templates.globals.update(
        games=games,
        glossaries=[path.relative_to(_STATIC).as_posix() for path in sorted(_STATIC.glob("*/glossary.js"))],
        language=language,
        language_names={each: messages.language_name(each) for each in messages.languages()},
        msg=lambda text, /, **arguments: message(None, text, None, **arguments),
        pmsg=lambda context, text, /, **arguments: message(context, text, None, **arguments),
        nmsg=lambda text, plural, n, /, **arguments: message(None, text, plural, n=n, **arguments),
        listed=messages.listed,
        number=messages.number,
        percent=messages.percent,
        long_date=messages.long_date,
        tag=_tag,
        bdi=lambda name: _element("bdi", {}, translated(name)),
        term_tag=_term_tag,
    )
    return templates


def _element(name: str, attributes: Mapping[str, object], content: str) -> Markup:
    pairs = Markup().join(Markup(' {}="{}"').format(*pair) for pair in attributes.items())
    return Markup("<{0}{1}>{2}</{0}>").format(name, pairs, content)


def _tag(name: str, /, **attributes: object) -> Callable[[str], Markup]:
    """What a tag in a message stands for: `link=tag("a", href="/")` for `<link>the games</link>`."""
    return partial(_element, name, {key.replace("_", "-"): value for key, value in attributes.items()})


def _term_tag(key: str) -> Callable[[str], Markup]:
    return _tag("button", type="button", data_term=key, aria_haspopup="dialog", **{"class": "term"})


_PLAIN_TAGS = {name: _tag(name) for name in ("b", "i", "em", "strong", "small", "kbd", "code")}


def _filled(wording: str, arguments: Mapping[str, Any], language: str) -> str:
    """Markup comes only from the template's own arguments: a catalogue's text is always escaped."""
    pieces, done = [], 0
    for found in _PIECE.finditer(wording):
        placeholder, tag, content = found.groups()
        if tag and callable(wrap := arguments.get(tag) or _PLAIN_TAGS.get(tag)):
            piece = wrap(_filled(content, arguments, language))
        elif placeholder in arguments:
            value = arguments[placeholder]
            piece = value if isinstance(value, Markup) else messages.write_argument(value, language)
        else:
            continue
        pieces += [wording[done : found.start()], piece]
        done = found.end()
    pieces.append(wording[done:])
    has_markup = any(isinstance(piece, Markup) for piece in pieces)
    return Markup().join(pieces) if has_markup else "".join(pieces)
