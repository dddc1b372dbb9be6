"""A player's decks: the list, the editor, uploads, downloads and prints. Only our pages use these routes."""

import asyncio
from types import MappingProxyType
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from manors.adapters.deepwail.deck_jobs import EditedDeck, print_warnings, printed, read_upload
from manors.adapters.deepwail.own_pictures import keep_pictures, with_pictures
from manors.adapters.deepwail.saved_decks import DECKS, STARTER, list_decks
from manors.deepwail.cards import Deck
from manors.deepwail.decks.archive import to_zip
from manors.deepwail.decks.draft import DeckError, Draft
from manors.deepwail.decks.editing import copy_of, editable, proof
from manors.deepwail.decks.limits import LONGEST_NAME
from manors.deepwail.decks.vocabulary import vocabulary
from manors.deepwail.decks.writing import to_csv, to_toml
from manors.deepwail.printing.options import MOST_OFFSET, Paper, PrintFormat, PrintLayout, PrintOptions
from manors.messages import translate
from manors.storage import Store
from manors.tables.adapter import Json
from manors.web.designs import DesignPages, Run, Upload, attachment, design_routes, queue
from manors.web.languages import Language
from manors.web.services import Player, Services, address_of

Offset = Annotated[float, Query(ge=-MOST_OFFSET, le=MOST_OFFSET)]
# Such as `copies:C,calm:`. A column with no letter is one that the sheet does not have.
ColumnChoices = Annotated[str, Query(max_length=200, pattern=r"^([a-z]+:[A-Z]*(,[a-z]+:[A-Z]*)*)?$")]

FILES = "/api/deepwail/files"  # What is sent here may be as large as a picture or an archive.

Jobs = Annotated[Run, Depends(queue("design_jobs", DeckError))]


class DeckPages(DesignPages[Deck]):
    saved = DECKS
    page = "/decks"
    api = "/api/deepwail/decks"
    list_template = "deepwail/decks.html"
    editor_template = "deepwail/editor.html"
    mistake = DeckError
    writers = MappingProxyType(
        {
            "toml": (to_toml, "application/toml"),
            "csv": (to_csv, "text/csv"),
            "zip": (to_zip, "application/zip"),
        }
    )
    more_upload_routes = (f"{FILES}/archive",)

    def listing(self, store: Store, player_id: str) -> Json:
        return {"designs": list_decks(store, player_id)}

    def first_design(self) -> Deck:
        return DECKS.built_in(STARTER)

    def opening(self, design: Deck) -> Json:
        return _opening(Draft.of(design))

    def opening_of_copy(self, design: Deck, name: str, language: str) -> Json:
        return _opening(copy_of(design, name[:LONGEST_NAME], language))

    async def edited(self, edited: EditedDeck) -> EditedDeck:
        return edited

    async def read_upload(
        self,
        request: Request,
        services: Services,
        player: Player,
        run: Jobs,
        filename: str = "",
        columns: ColumnChoices = "",
    ) -> Upload[Deck]:
        """`columns` answers the question that the same file was met with before."""
        choices = dict(choice.split(":") for choice in columns.split(",") if choice)
        deck, draft, question, pictures = await run(read_upload, filename, await request.body(), choices)
        for _ in () if question else pictures:  # Each counts as if it had been sent by itself.
            services.saves.charge(address_of(request))
        if deck is None and not question:
            await asyncio.to_thread(keep_pictures, services.store, player, pictures, services.options.limits)
        return Upload(deck, draft, question)

    def for_download(self, store: Store, design: Deck) -> Deck:
        return with_pictures(store, design)


def _opening(draft: Draft) -> Json:
    return {"design": editable(draft), "proof": proof(draft), "vocabulary": vocabulary()}


def _deck_with_pictures(deck_id: str, services: Services, player: Player) -> Deck:
    return with_pictures(services.store, DECKS.find(services.store, player, deck_id))


DeckWithPictures = Annotated[Deck, Depends(_deck_with_pictures)]

router = APIRouter(include_in_schema=False)


@router.get("/api/deepwail/decks/{deck_id}/print-warnings")
async def warnings(deck: DeckWithPictures, run: Jobs, language: Language) -> Json:
    return {"warnings": translate(await run(print_warnings, deck), language)}


@router.get("/api/deepwail/decks/{deck_id}/pdf")
async def download_print(
    deck: DeckWithPictures,
    run: Jobs,
    language: Language,
    form: Annotated[PrintFormat, Query(alias="format")] = PrintFormat.PDF,
    paper: Paper = Paper.A4,
    layout: PrintLayout = PrintLayout.DUPLEX,
    ink_saving: bool = False,
    rules_card: bool = True,
    offset_x: Offset = 0,
    offset_y: Offset = 0,
) -> Response:
    options = PrintOptions(paper, layout, ink_saving, rules_card, offset_x, offset_y, language)
    content = await run(printed, deck, form, options)
    return attachment(content, f"application/{form.suffix}", deck.name, form.suffix)


router.include_router(design_routes(DeckPages()))
