"""A Night in Deepwail Manor's part of the site."""

from pathlib import Path

from manors.adapters.deepwail import Deepwail
from manors.adapters.deepwail.records_summary import rank_progress, summarise_records
from manors.deepwail import art
from manors.deepwail.decks import LITTLE, starter_deck
from manors.deepwail.effects import MEANINGS, NAMES, Word
from manors.deepwail.faces import faces
from manors.messages import msg
from manors.web.deepwail import balance, coach, decks, pictures, play
from manors.web.pages import GamePages, Link

_EFFECTS = [(art.symbol(word), NAMES[word], MEANINGS[word]) for word in Word if word is not Word.NOTHING]

DEEPWAIL = GamePages(
    name=Deepwail.name,
    title=Deepwail.title,
    short_title="Deepwail",
    records_summary=summarise_records,
    template_values={"deck": faces(starter_deck()), "ranks": rank_progress([], 0), "effects": _EFFECTS},
    small_child_table={"settings": {"deck": LITTLE, "calm_between_rounds": True}, "query": "?aloud"},
    board_shown=coach.board_shown,
    routers=[play.router, coach.router, balance.router, decks.router, pictures.router],
    header_links=[Link("/decks", "cards", msg("Decks"))],
    credit=msg("The built-in Deepwail decks are original to this project."),
    upload_paths=("/api/deepwail/decks",),
    file_paths=(decks.FILES,),
    static_folders={"art": Path(art.__file__).parent},
)
