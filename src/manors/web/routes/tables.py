"""Opening, listing and showing tables."""

import string

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from manors.messages import translate
from manors.tables.history import member_head, no_such_table, running_sequel
from manors.tables.listing import summary_text
from manors.tables.protocol import TableRequest
from manors.web.languages import Language
from manors.web.services import Player, Services, address_of
from manors.web.templating import render

router = APIRouter()


class Opened(BaseModel):
    id: str
    code: str | None
    url: str


class Unfinished(BaseModel):
    id: str
    game: str
    title: str
    summary: str
    url: str
    updated_at: float


class UnfinishedTables(BaseModel):
    tables: list[Unfinished]


@router.post("/api/tables")
async def open_table(table: TableRequest, request: Request, services: Services, player: Player) -> Opened:
    """A table that starts at once has no join code. Any other waits in its lobby."""
    head = await services.tables.open(player, table, address_of(request))
    return Opened(id=head.id, code=head.code, url=f"/t/{head.id}")


@router.get("/api/tables")
def unfinished_tables(services: Services, player: Player, language: Language) -> UnfinishedTables:
    """The last played first."""
    tables = [
        Unfinished(
            id=table.id,
            game=table.game,
            title=translate(services.games[table.game].title, language),
            summary=translate(summary_text(services.games[table.game], table.summary), language),
            url=f"/t/{table.id}",
            updated_at=table.updated_at,
        )
        for table in services.store.log.unfinished(player)
        if table.game in services.games
    ]
    return UnfinishedTables(tables=tables)


@router.post("/api/tables/{table_id}/dismiss", status_code=204)
def dismiss_table(table_id: str, services: Services, player: Player) -> None:
    """Take a table off your unfinished list. It can still be opened."""
    services.store.log.dismiss(table_id, player)


@router.get("/api/tables/{table_id}/sequel", include_in_schema=False)
def sequel(table_id: str, services: Services, player: Player) -> dict[str, str | None]:
    return {"id": running_sequel(services.store, services.games, table_id, player)}


@router.get("/t/{table_id}", include_in_schema=False)
def table_page(table_id: str, request: Request, services: Services, player: Player) -> HTMLResponse:
    table_id = table_id.rstrip(string.punctuation)  # A link in a sentence may take the full stop along.
    head = member_head(services.store, table_id, player)
    if head.game not in services.games:
        raise no_such_table()
    return render(request, f"{head.game}/table.html", table_id=table_id)
