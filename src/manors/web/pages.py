"""What the shared web layer needs to know of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, Request

from manors.storage import Store
from manors.tables.adapter import Json
from manors.tables.challenges import Challenge, Row


class Link(NamedTuple):
    url: str
    icon: str
    words: str


@dataclass(frozen=True, slots=True)
class GamePages:
    """A game's part of the site.

    Its templates are `NAME/table.html`, `NAME/home.html`, `NAME/records.html` and `NAME/rules.html`, and its
    picture is `/static/NAME/cover.svg`. With challenges, `NAME/beside.html` shows two tries side by side.
    """

    name: str  # As its adapter's.
    title: str
    short_title: str
    # What `records.html` is handed as `summary`, given a player's id. None before their first game.
    records_summary: Callable[[Store, str], object | None]
    template_values: Json = field(default_factory=dict)  # Its templates read these from `game`.
    # What "Play with a small child" opens: `settings`, and perhaps `seats` and a `query` for its URL.
    small_child_table: Json | None = None
    # Called off the loop with each board that is loaded, to start work on its `columns`.
    board_shown: Callable[[Request, Challenge, Sequence[Row]], None] = lambda *_: None
    routers: Sequence[APIRouter] = ()
    header_links: Sequence[Link] = ()
    credit: str = ""  # A sentence for the footer.
    upload_paths: tuple[str, ...] = ()  # A request to a path that starts so may be as large as a deck.
    file_paths: tuple[str, ...] = ()  # Likewise, as large as a picture or an archive.
    # For what is kept outside web/templates/NAME/ and web/static/NAME/. The key is a path under /static/.
    template_folder: Path | None = None
    static_folders: Mapping[str, Path] = field(default_factory=dict)
