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

from manors.adapters.deepwail.deck_jobs import DeckJobs, EditedDeck, pdf, print_warnings, read_upload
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
from manors.deepwail.decks.draft import Draft
from manors.deepwail.decks.editing import editable, proof, vocabulary
from manors.deepwail.decks.limits import LONGEST_NAME
from manors.deepwail.decks.writing import to_csv, to_toml
from manors.deepwail.printing.options import MOST_OFFSET, Layout, Paper, PrintOptions
from manors.tables.adapter import Json
from manors.web.services import SAVES, Player, Services, address_of
from manors.web.templating import render

Run = Callable[..., Awaitable[Any]]
Offset = Annotated[float, Query(ge=-MOST_OFFSET, le=MOST_OFFSET)]

_WRITERS = {"toml": (to_toml, "application/toml"), "csv": (to_csv, "text/csv")}


@asynccontextmanager
async def _with_jobs(app: FastAPI) -> AsyncIterator[None]:
    """Checks have a queue of their own, so that typing never waits for someone's PDF."""
    limits = app.state.services.options.limits
    with (
        closing(DeckJobs(limits, "queued_deck_jobs", "uploads and prints")) as app.state.deck_jobs,
        closing(DeckJobs(limits, "queued_deck_checks", "decks to be checked")) as app.state.deck_checks,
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

router = APIRouter(lifespan=_with_jobs, include_in_schema=False)


@router.get("/decks")
def list_page(request: Request, services: Services, player: Player) -> HTMLResponse:
    return render(request, "deepwail/decks.html", decks=list_decks(services.store, player))


@router.get("/decks/new")
def new_page(request: Request, services: Services, player: Player, copy: str = STARTER) -> HTMLResponse:
    draft = Draft.of(find_deck(services.store, player, copy))
    draft.name = "My manor" if copy in BUILT_IN else f"Copy of {draft.name}"[:LONGEST_NAME]
    return _editor(request, draft)


@router.get("/decks/{deck_id}")
def editor_page(
    request: Request, deck_id: str, deck: ChosenDeck, services: Services, player: Player
) -> Response:
    if deck_id in BUILT_IN:
        return new_page(request, services, player, deck_id)
    return _editor(request, Draft.of(deck), deck_id, revision_of(deck))


@router.post("/api/deepwail/decks/proof")
async def proof_read(edited: EditedDeck, run: Checks) -> Json:
    found: Json = await run(edited.proof)
    return found


@router.post("/api/deepwail/decks", dependencies=SAVES)
async def add(edited: EditedDeck, services: Services, player: Player, run: Checks) -> Json:
    deck = await run(edited.check)
    deck_id = await asyncio.to_thread(add_deck, services.store, player, deck, services.options.limits)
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


@router.post("/api/deepwail/decks/upload", dependencies=SAVES)
async def upload(request: Request, services: Services, player: Player, run: Jobs, filename: str = "") -> Json:
    """A sound deck is saved. One with problems has no id, and goes to the editor to be mended."""
    deck, draft = await run(read_upload, filename, await request.body())
    if deck is None:
        return {"id": None, "draft": draft}
    deck_id = await asyncio.to_thread(add_deck, services.store, player, deck, services.options.limits)
    return {"id": deck_id, "draft": draft}


@router.get("/api/deepwail/decks/{deck_id}/print-warnings")
async def warnings(deck: ChosenDeck, run: Jobs) -> Json:
    return {"warnings": await run(print_warnings, deck)}


@router.get("/api/deepwail/decks/{deck_id}/pdf")
async def download_pdf(
    deck: ChosenDeck,
    run: Jobs,
    paper: Paper = Paper.A4,
    layout: Layout = Layout.DUPLEX,
    ink_saving: bool = False,
    rules_card: bool = True,
    offset_x: Offset = 0,
    offset_y: Offset = 0,
) -> Response:
    options = PrintOptions(paper, layout, ink_saving, rules_card, offset_x, offset_y)
    return _attachment(await run(pdf, deck, options), "application/pdf", deck, "pdf")


@router.get("/api/deepwail/decks/{deck_id}/{suffix}")
def download(deck: ChosenDeck, suffix: Literal["toml", "csv"]) -> Response:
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
