"""The icons that browsers ask for at fixed paths, whatever a page links to."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse

router = APIRouter(include_in_schema=False)

_FOLDER = Path(__file__).parents[1] / "static" / "app"
_CACHED = {"Cache-Control": "max-age=86400"}


@router.get("/favicon.ico")
async def favicon() -> FileResponse:
    return FileResponse(_FOLDER / "favicon.ico", media_type="image/x-icon", headers=_CACHED)


@router.get("/apple-touch-icon.png")
async def apple_touch_icon() -> FileResponse:
    return FileResponse(_FOLDER / "icon-maskable.png", media_type="image/png", headers=_CACHED)
