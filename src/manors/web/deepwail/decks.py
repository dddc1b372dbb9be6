"""A player's decks: the list, the editor, uploads, downloads and prints. Only our pages use these routes."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.responses import HTMLResponse

from manors.adapters.deepwail.deck_jobs import DeckJobs, EditedDeck, print_warnings, printed, read_upload
from manors.adapters.deepwail.own_pictures import keep_pictures, with_pictures
from manors.adapters.deepwail.saved_decks import (
    STARTER,
    add_deck,
    delete_deck,
    find_deck,
    list_decks,
    replace_deck,
    revision_of,
)
from manors.deepwail.cards import Deck
from manors.deepwail.decks import BUILT_IN
from manors.deepwail.decks.archive import to_zip
from manors.deepwail.decks.draft import Draft
from manors.deepwail.decks.editing import copy_of, editable, proof
from manors.deepwail.decks.limits import LONGEST_NAME
from manors.deepwail.decks.vocabulary import vocabulary
from manors.deepwail.decks.writing import to_csv, to_toml
from manors.deepwail.printing.options import MOST_OFFSET, Paper, PrintFormat, PrintLayout, PrintOptions
from manors.messages import msg, translate
from manors.tables.adapter import Json
from manors.web.languages import Language
from manors.web.services import SAVES, Player, Services, address_of
from manors.web.templating import render

Run = Callable[..., Awaitable[Any]]
Offset = Annotated[float, Query(ge=-MOST_OFFSET, le=MOST_OFFSET)]
Key = Annotated[str, Query(max_length=64, pattern=r"^[a-z0-9]*$")]
# Such as `copies:C,calm:`. A column with no letter is one that the sheet does not have.
ColumnChoices = Annotated[str, Query(max_length=200, pattern=r"^([a-z]+:[A-Z]*(,[a-z]+:[A-Z]*)*)?$")]

FILES = "/api/deepwail/files"  # What is sent here may be as large as a picture or an archive.

_WRITERS = {
    "toml": (to_toml, "application/toml"),
    "csv": (to_csv, "text/csv"),
    "zip": (to_zip, "application/zip"),
}


@asynccontextmanager
async def _with_jobs(app: FastAPI) -> AsyncIterator[None]:
    """Checks have a queue of their own, so that typing never waits for someone's PDF."""
    limits = app.state.services.options.limits
    with (
        closing(DeckJobs(limits, "queued_deck_jobs")) as app.state.deck_jobs,
        closing(DeckJobs(limits, "queued_deck_checks")) as app.state.deck_checks,
    ):
        yield


async def _jobs(request: Request) -> Run:
    return partial(request.app.state.deck_jobs.run, address_of(request))


async def _checks(request: Request) -> Run:
    return partial(request.app.state.deck_checks.run, address_of(request))


def _chosen_deck(deck_id: str, services: Services, player: Player) -> Deck:
    return find_deck(services.store, player, deck_id)


Jobs = Annotated[Run, Depends(_jobs)]
Checks = Annotated[Run, Depends(_checks)]
ChosenDeck = Annotated[Deck, Depends(_chosen_deck)]


def _deck_with_pictures(deck: ChosenDeck, services: Services) -> Deck:
    return with_pictures(services.store, deck)


DeckWithPictures = Annotated[Deck, Depends(_deck_with_pictures)]

router = APIRouter(lifespan=_with_jobs, include_in_schema=False)


@router.get("/decks")
def list_page(request: Request, services: Services, player: Player) -> HTMLResponse:
    return render(request, "deepwail/decks.html", decks=list_decks(services.store, player))


@router.get("/decks/new")
def new_page(
    request: Request, services: Services, player: Player, language: Language, copy: str = STARTER
) -> HTMLResponse:
    deck = find_deck(services.store, player, copy)
    # Translators: the name of a new deck.
    name = msg("My manor") if copy in BUILT_IN else msg("Copy of {deck}", deck=deck.name)
    return _editor(request, copy_of(deck, translate(name, language)[:LONGEST_NAME], language))


@router.get("/decks/{deck_id}")
def editor_page(
    request: Request, deck_id: str, deck: ChosenDeck, services: Services, player: Player, language: Language
) -> Response:
    if deck_id in BUILT_IN:
        return new_page(request, services, player, language, deck_id)
    return _editor(request, Draft.of(deck), deck_id, revision_of(deck))


@router.post("/api/deepwail/decks/proof")
async def proof_read(edited: EditedDeck, run: Checks, language: Language) -> Json:
    found: Json = await run(edited.proof)
    return translate(found, language)


@router.post("/api/deepwail/decks", dependencies=SAVES)
async def add(edited: EditedDeck, services: Services, player: Player, run: Checks, key: Key = "") -> Json:
    deck = await run(edited.check)
    deck_id = await asyncio.to_thread(add_deck, services.store, player, deck, services.options.limits, key)
    return {"id": deck_id, "revision": revision_of(deck)}


@router.put("/api/deepwail/decks/{deck_id}")
async def replace(
    deck_id: str,
    edited: EditedDeck,
    services: Services,
    player: Player,
    run: Checks,
    revision: str | None = None,
) -> Json:
    """`revision` is the one that the editor began from. Without it, whatever is there is replaced."""
    deck = await run(edited.check)
    await asyncio.to_thread(replace_deck, services.store, player, deck_id, deck, revision)
    return {"id": deck_id, "revision": revision_of(deck)}


@router.delete("/api/deepwail/decks/{deck_id}", status_code=204)
def delete(deck_id: str, services: Services, player: Player) -> None:
    delete_deck(services.store, player, deck_id)


@router.post(f"{FILES}/archive", dependencies=SAVES)
@router.post("/api/deepwail/decks/upload", dependencies=SAVES)
async def upload(
    request: Request,
    services: Services,
    player: Player,
    run: Jobs,
    language: Language,
    filename: str = "",
    columns: ColumnChoices = "",
) -> Json:
    """A sound deck is saved. One with a `question` is sent again with `columns`. Others go to the editor."""
    choices = dict(choice.split(":") for choice in columns.split(",") if choice)
    deck, draft, question, pictures = await run(read_upload, filename, await request.body(), choices)
    limits = services.options.limits
    for _ in () if question else pictures:  # Each counts as if it had been sent by itself.
        services.saves.charge(address_of(request))
    if deck is None:
        if not question:
            await asyncio.to_thread(keep_pictures, services.store, player, pictures, limits)
        return {"id": None, "draft": draft, "question": translate(question, language)}
    deck_id = await asyncio.to_thread(add_deck, services.store, player, deck, limits, revision_of(deck))
    return {"id": deck_id, "draft": draft, "question": None}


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
    return _attachment(
        await run(printed, deck, form, options), f"application/{form.suffix}", deck, form.suffix
    )


@router.get("/api/deepwail/decks/{deck_id}/{suffix}")
def download(deck: DeckWithPictures, suffix: Literal["toml", "csv", "zip"]) -> Response:
    write, media_type = _WRITERS[suffix]
    return _attachment(write(deck), media_type, deck, suffix)


def _editor(request: Request, draft: Draft, deck_id: str = "", revision: str = "") -> HTMLResponse:
    opening = {
        "id": deck_id,
        "revision": revision,
        "deck": editable(draft),
        "proof": proof(draft),
        "vocabulary": vocabulary(),
    }
    return render(request, "deepwail/editor.html", name=draft.name, opening=opening)


def _attachment(content: bytes, media_type: str, deck: Deck, suffix: str) -> Response:
    """Named after the deck, since a spreadsheet's deck is named after its file."""
    stem = re.sub(r'[\\/:*?"<>|]', "_", deck.name).strip(". ") or "deck"
    disposition = f"attachment; filename*=UTF-8''{quote(stem, safe='')}.{suffix}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
