"""A player's decks: the list, the editor, uploads, downloads and prints. Only our pages use these routes."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from manors.adapters.decks import STARTER, add_deck, delete_deck, find_deck, replace_deck, restore
from manors.deepwail import art
from manors.deepwail.cards import Deck
from manors.deepwail.decks import DeckError, starter_deck
from manors.deepwail.decks.checking import check
from manors.deepwail.decks.draft import COLUMNS, Draft
from manors.deepwail.decks.editing import editable, proof, vocabulary
from manors.deepwail.decks.limits import LONGEST_NAME, MOST_CARDS
from manors.deepwail.decks.writing import to_csv, to_toml
from manors.deepwail.printing.options import MOST_OFFSET, Layout, Paper, PrintOptions
from manors.deepwail.spelling import LONGEST_TIDIED, tidy
from manors.tables.game import Json, Refused
from manors.tables.protocol import Strict
from manors.web.deepwail.deck_jobs import DeckJobs, pdf, print_warnings, read_upload
from manors.web.services import Player, Services, address_of, render

Cell = Annotated[str, Field(max_length=3 * LONGEST_TIDIED)]  # Normalising can make one letter three.
Offset = Annotated[float, Query(ge=-MOST_OFFSET, le=MOST_OFFSET)]

_WRITERS = {"toml": (to_toml, "application/toml"), "csv": (to_csv, "text/csv")}


class EditedCard(Strict):
    cells: dict[Cell, Cell] = Field(max_length=len(COLUMNS))
    row: int | None = Field(None, ge=1, le=10**7)


class EditedDeck(Strict):
    name: Cell
    cards: list[EditedCard] = Field(max_length=MOST_CARDS)

    def draft(self) -> Draft:
        draft = Draft(tidy(self.name))
        for card in self.cards:
            draft.add(card.cells, card.row)
        return draft


@asynccontextmanager
async def _with_jobs(app: FastAPI) -> AsyncIterator[None]:
    with closing(DeckJobs(app.state.services.options.limits)) as app.state.deck_jobs:
        yield


async def _jobs(request: Request) -> DeckJobs:
    jobs: DeckJobs = request.app.state.deck_jobs
    return jobs


def _chosen_deck(deck_id: str, services: Services, player: Player) -> Deck:
    return find_deck(services.store, player, deck_id)


Jobs = Annotated[DeckJobs, Depends(_jobs)]
ChosenDeck = Annotated[Deck, Depends(_chosen_deck)]

router = APIRouter(lifespan=_with_jobs, include_in_schema=False)


@router.get("/decks")
def list_page(request: Request, services: Services, player: Player) -> HTMLResponse:
    own = [(stored, restore(stored)) for stored in services.store.decks.list(player)]
    return render(request, "deepwail/decks.html", own=own, starter=starter_deck(), picture=art.picture)


@router.get("/decks/new")
def new_page(request: Request, services: Services, player: Player, copy: str = STARTER) -> HTMLResponse:
    draft = Draft.of(find_deck(services.store, player, copy))
    draft.name = "My manor" if copy == STARTER else f"Copy of {draft.name}"[:LONGEST_NAME]
    return _editor(request, "", draft)


@router.get("/decks/{deck_id}")
def editor_page(
    request: Request, deck_id: str, deck: ChosenDeck, services: Services, player: Player
) -> Response:
    if deck_id == STARTER:
        return new_page(request, services, player)
    return _editor(request, deck_id, Draft.of(deck))


@router.post("/api/deepwail/decks/proof")
def proof_read(edited: EditedDeck) -> Json:
    return proof(edited.draft())


@router.post("/api/deepwail/decks")
def add(edited: EditedDeck, services: Services, player: Player) -> Json:
    with _as_refusal():
        return {"id": add_deck(services.store, player, check(edited.draft()), services.options.limits)}


@router.put("/api/deepwail/decks/{deck_id}")
def replace(deck_id: str, edited: EditedDeck, services: Services, player: Player) -> Json:
    with _as_refusal():
        return {"id": replace_deck(services.store, player, deck_id, check(edited.draft()))}


@router.delete("/api/deepwail/decks/{deck_id}", status_code=204)
def delete(deck_id: str, services: Services, player: Player) -> None:
    delete_deck(services.store, player, deck_id)


@router.post("/api/deepwail/decks/upload")
async def upload(
    request: Request, services: Services, player: Player, jobs: Jobs, filename: str = ""
) -> Json:
    """A sound deck is saved. One with problems has no id, and goes to the editor to be mended."""
    data = await request.body()
    with _as_refusal():
        deck, draft = await jobs.run(address_of(request), read_upload, filename, data)
    if deck is None:
        return {"id": None, "draft": draft}
    deck_id = await asyncio.to_thread(add_deck, services.store, player, deck, services.options.limits)
    return {"id": deck_id, "draft": draft}


@router.get("/api/deepwail/decks/{deck_id}/print-warnings")
async def warnings(request: Request, deck: ChosenDeck, jobs: Jobs) -> Json:
    return {"warnings": await jobs.run(address_of(request), print_warnings, deck)}


@router.get("/api/deepwail/decks/{deck_id}/pdf")
async def download_pdf(
    request: Request,
    deck: ChosenDeck,
    jobs: Jobs,
    paper: Paper = Paper.A4,
    layout: Layout = Layout.DUPLEX,
    ink_saving: bool = False,
    rules_card: bool = True,
    offset_x: Offset = 0,
    offset_y: Offset = 0,
) -> Response:
    options = PrintOptions(paper, layout, ink_saving, rules_card, offset_x, offset_y)
    return _attachment(
        await jobs.run(address_of(request), pdf, deck, options), "application/pdf", deck, "pdf"
    )


@router.get("/api/deepwail/decks/{deck_id}/{suffix}")
def download(deck: ChosenDeck, suffix: Literal["toml", "csv"]) -> Response:
    write, media_type = _WRITERS[suffix]
    return _attachment(write(deck), media_type, deck, suffix)


def _editor(request: Request, deck_id: str, draft: Draft) -> HTMLResponse:
    opening = {"id": deck_id, "deck": editable(draft), "proof": proof(draft), "vocabulary": vocabulary()}
    return render(request, "deepwail/editor.html", name=draft.name, opening=opening)


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        raise Refused("malformed", str(error)) from error


def _attachment(content: bytes, media_type: str, deck: Deck, suffix: str) -> Response:
    """Named after the deck, since a spreadsheet's deck is named after its file."""
    stem = re.sub(r'[\\/:*?"<>|]', "_", deck.name).strip(". ") or "deck"
    disposition = f"attachment; filename*=UTF-8''{quote(stem, safe='')}.{suffix}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
