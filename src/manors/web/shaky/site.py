"""Shaky Manor's part of the site."""

from manors.adapters.shaky import Shaky
from manors.adapters.shaky.names import GAMES
from manors.adapters.shaky.records_summary import summarise_records
from manors.shaky.events import Help
from manors.web.pages import GamePages
from manors.web.shaky import manors, routes

SHAKY = GamePages(
    name=Shaky.name,
    title=Shaky.title,
    short_title=Shaky.title,
    records_summary=summarise_records,
    template_values={"names": GAMES},
    small_child_table={
        "settings": {"game": "1", "points": 3},
        "seats": [{"options": dict.fromkeys(Help, True)}, {"bot": "easy"}],
        "query": "?aloud",
    },
    routers=[manors.router, routes.router],
    upload_paths=(f"{manors.ManorPages.api}/upload",),
)
