"""A deck's own pictures: sending one from the editor, and showing it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response

from manors.adapters.deepwail.deck_jobs import cropped_picture, picture_to_crop
from manors.adapters.deepwail.own_pictures import keep_pictures
from manors.tables.adapter import Json
from manors.web.deepwail.decks import FILES, Jobs
from manors.web.services import SAVES, Player, Services

Start = Annotated[float, Query(ge=0, le=0.9999)]
Extent = Annotated[float, Query(ge=0.0001, le=1)]

router = APIRouter(include_in_schema=False)


@router.post(f"{FILES}/upright", dependencies=SAVES)
async def upright(request: Request, run: Jobs, filename: str = "") -> Response:
    """Nothing is stored until the player has cropped it."""
    return Response(await run(picture_to_crop, filename, await request.body()), media_type="image/jpeg")


@router.post(f"{FILES}/picture", dependencies=SAVES)
async def add(
    request: Request,
    services: Services,
    player: Player,
    run: Jobs,
    filename: str = "",
    left: Start = 0,
    top: Start = 0,
    width: Extent = 1,
    height: Extent = 1,
) -> Json:
    crop = (left, top, min(1, left + width), min(1, top + height))
    name, picture = await run(cropped_picture, filename, await request.body(), crop)
    await asyncio.to_thread(keep_pictures, services.store, player, {name: picture}, services.options.limits)
    return {"name": name}


@router.get("/pictures/{name}")
def show(name: str, services: Services) -> Response:
    if (picture := services.store.pictures.read([name]).get(name)) is None:
        raise HTTPException(404)
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(picture, media_type="image/webp", headers=headers)
