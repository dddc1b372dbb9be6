"""A Night in Deepwail Manor's part of the site."""

from pathlib import Path

from manors.adapters.deepwail import Deepwail
from manors.adapters.deepwail.records_summary import summarise_records
from manors.deepwail import art
from manors.deepwail.decks import starter_deck
from manors.deepwail.effects import MEANINGS
from manors.deepwail.faces import faces
from manors.deepwail.ranks import RANKS
from manors.tables.adapter import Json
from manors.web.deepwail import balance, coach, decks, play
from manors.web.pages import GamePages, Link


def _rules_values() -> Json:
    ranks = [(name, lowest, art.ending(name)) for name, lowest in RANKS.items()]
    return {"deck": faces(starter_deck()), "ranks": ranks, "meanings": MEANINGS}


DEEPWAIL = GamePages(
    name=Deepwail.name,
    title=Deepwail.title,
    short_title="Deepwail",
    records_summary=summarise_records,
    rules_values=_rules_values,
    routers=[play.router, coach.router, balance.router, decks.router],
    header_links=[Link("/decks", "cards", "Decks")],
    credit="The built-in Deepwail deck is original to this project.",
    upload_paths=("/api/deepwail/decks",),
    static_folders={"art": Path(art.__file__).parent},
)
