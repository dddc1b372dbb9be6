"""A player's manors: their part of the routes for designs, and the expert's try at one."""

import asyncio
from types import MappingProxyType
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Path, Request, Response

from manors.adapters.shaky.editing import SMALLEST, WATCHED_CARDS, EditedManor, opening, read_upload
from manors.adapters.shaky.plan import floor_plan
from manors.adapters.shaky.saved_manors import MANORS, list_manors
from manors.shaky.checking import LONGEST_NAME, ManorError
from manors.shaky.files import manor_toml
from manors.shaky.manor import Manor
from manors.storage import Store
from manors.tables.adapter import Json
from manors.web.designs import DesignPages, Run, Upload, design_routes, queue
from manors.web.languages import Language
from manors.web.shaky.responses import compressed
from manors.web.templating import render

Jobs = Annotated[Run, Depends(queue("design_jobs", ManorError))]
WatchedCard = Annotated[int, Path(ge=1, le=WATCHED_CARDS)]


class ManorPages(DesignPages[Manor]):
    saved = MANORS
    page = "/manors"
    api = "/api/shaky/manors"
    list_template = "shaky/manors.html"
    editor_template = "shaky/editor.html"
    mistake = ManorError
    writers = MappingProxyType({"toml": (manor_toml, "application/toml")})

    def listing(self, store: Store, player_id: str) -> Json:
        return {"designs": list_manors(store, player_id), "floor_plan": floor_plan}

    def first_design(self) -> Manor:
        return SMALLEST

    def opening(self, design: Manor) -> Json:
        return dict(opening(design.to_json()))

    def opening_of_copy(self, design: Manor, name: str, language: str) -> Json:
        return dict(opening({**design.to_json(), "name": name[:LONGEST_NAME]}))

    async def edited(self, edited: EditedManor) -> EditedManor:
        return edited

    async def read_upload(self, request: Request, run: Jobs) -> Upload[Manor]:
        manor, draft, warnings = await run(read_upload, await request.body())
        return Upload(manor, {**draft, "notes": warnings})


router = APIRouter(include_in_schema=False)


@router.post("/api/shaky/manors/verdict")
async def expert_verdict(edited: EditedManor, run: Jobs) -> Json:
    return dict(await run(edited.verdict))


@router.get("/api/shaky/manors/expert/replays/{number}")
async def expert_replay(
    request: Request, number: WatchedCard, manor: str, run: Jobs, language: Language
) -> Response:
    """The address holds the manor itself, as JSON, so it need not be saved."""
    replay = await run(EditedManor.model_validate_json(manor).expert_replay, number)
    return await asyncio.to_thread(compressed, request, replay, language)


@router.get("/manors/expert/replay/{number}")
def expert_replay_page(request: Request, number: WatchedCard, manor: str) -> Response:
    url = f"/api/shaky/manors/expert/replays/{number}?{urlencode({'manor': manor})}"
    return render(request, "shaky/replay.html", round=number, replay_url=url)


router.include_router(design_routes(ManorPages()))
