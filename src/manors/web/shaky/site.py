"""Shaky Manor's part of the site."""

from manors.adapters.shaky import Shaky
from manors.adapters.shaky.records_summary import summarise_records
from manors.web.pages import GamePages
from manors.web.shaky import routes

SHAKY = GamePages(
    name=Shaky.name,
    title=Shaky.title,
    short_title=Shaky.title,
    records_summary=summarise_records,
    routers=[routes.router],
)
