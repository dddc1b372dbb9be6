"""The routes that every kind of design has: its list, its editor, saving, uploads and downloads.

Only our pages use them.
"""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, closing
from typing import Annotated, Any, Generic, NamedTuple, Protocol
from urllib.parse import quote

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, Response

from manors.adapters.design_jobs import DesignJobs
from manors.adapters.designs import Design, SavedDesigns
from manors.messages import msg, translate
from manors.storage import Store
from manors.tables.adapter import Json, Refused
from manors.web.languages import Language
from manors.web.services import SAVES, Player, Services, address_of
from manors.web.templating import render

Run = Callable[..., Awaitable[Any]]
Key = Annotated[str, Query(max_length=64, pattern=r"^[a-z0-9]*$")]


@asynccontextmanager
async def _with_jobs(app: FastAPI) -> AsyncIterator[None]:
    """Checks have a queue of their own, so that typing never waits for someone's PDF."""
    limits = app.state.services.options.limits
    with (
        closing(DesignJobs(limits, "queued_deck_jobs")) as app.state.design_jobs,
        closing(DesignJobs(limits, "queued_deck_checks")) as app.state.design_checks,
    ):
        yield


router = APIRouter(lifespan=_with_jobs)  # The games share the queues, and bring their own routes.


def queue(name: str, mistake: type[Exception]) -> Callable[[Request], Awaitable[Run]]:
    """A dependency that runs jobs in `design_jobs` or `design_checks`. A `mistake` is the player's."""

    async def dependency(request: Request) -> Run:
        async def run(job: Callable[..., Any], *arguments: Any) -> Any:
            try:
                return await getattr(request.app.state, name).run(address_of(request), job, *arguments)
            except mistake as error:
                raise Refused("malformed", str(error)) from error

        return run

    return dependency


class Edited(Protocol):
    """What an editor sends. Both methods run in a worker."""

    def proof(self) -> object:
        """Its problems, and whatever else the editor shows of it."""

    def check(self) -> Any:
        """The design, if it has no problems."""


class Upload(NamedTuple, Generic[Design]):
    design: Design | None  # If it can be saved at once.
    draft: object  # As the editor takes it.
    question: object = None  # What must be asked first.


class DesignPages(ABC, Generic[Design]):
    """A game's part of these routes."""

    saved: SavedDesigns[Design]
    page: str  # Of the list. The editors are below it.
    api: str
    list_template: str  # It extends designs/list.html.
    editor_template: str  # It extends designs/editor.html, and is handed `opening`.
    mistake: type[Exception]  # What a faulty design or file raises.
    writers: Mapping[str, tuple[Callable[[Design], bytes], str]]  # And media types, by suffix.
    more_upload_routes: Sequence[str] = ()

    @abstractmethod
    def listing(self, store: Store, player_id: str) -> Json:
        """What the list's template is handed.

        Each of its `designs` has an `id`, a `name`, `is_built_in`, `is_damaged`, `version` and `saved_at`.
        """

    @abstractmethod
    def first_design(self) -> Design:
        """What a new one is copied from, unless the player chose another."""

    @abstractmethod
    def opening(self, design: Design) -> Json:
        """What the editor begins with: `design`, its `proof`, and any more that it needs."""

    @abstractmethod
    def opening_of_copy(self, design: Design, name: str, language: str) -> Json: ...

    @abstractmethod
    async def edited(self, edited: Any) -> Edited:
        """A dependency, which gives the request's body its type."""

    @abstractmethod
    async def read_upload(self, *arguments: Any, **more: Any) -> Upload[Design]:
        """A dependency, so it may ask for whatever a route may."""

    def for_download(self, store: Store, design: Design) -> Design:
        return design


def design_routes(pages: DesignPages[Any]) -> APIRouter:
    """Include these after any other routes under the same paths."""
    routes = APIRouter(include_in_schema=False)
    _add_pages(routes, pages)
    _add_saving(routes, pages)
    _add_files(routes, pages)
    return routes


def _add_pages(routes: APIRouter, pages: DesignPages[Design]) -> None:
    saved = pages.saved

    def editor(request: Request, opening: Json, design_id: str = "", revision: str = "") -> Response:
        opening = {"page": pages.page, "api": pages.api, "id": design_id, "revision": revision, **opening}
        return render(request, pages.editor_template, opening=opening)

    @routes.get(pages.page)
    def list_page(request: Request, services: Services, player: Player) -> Response:
        values: Json = {"page": pages.page, "api": pages.api, "damaged": saved.refusals.damaged}
        return render(request, pages.list_template, **values, **pages.listing(services.store, player))

    @routes.get(f"{pages.page}/new")
    def new_page(
        request: Request, services: Services, player: Player, language: Language, copy: str = ""
    ) -> Response:
        design = saved.find(services.store, player, copy) if copy else pages.first_design()
        is_own = copy and copy not in saved.built_in_ids
        # Translators: the name of a new deck, or of a new manor.
        name = msg("Copy of {name}", name=design.name) if is_own else msg("My manor")
        return editor(request, pages.opening_of_copy(design, translate(name, language), language))

    @routes.get(pages.page + "/{design_id}")
    def editor_page(
        request: Request, design_id: str, services: Services, player: Player, language: Language
    ) -> Response:
        if design_id in saved.built_in_ids:
            return new_page(request, services, player, language, design_id)
        design = saved.find(services.store, player, design_id)
        return editor(request, pages.opening(design), design_id, saved.revision(design))


def _add_saving(routes: APIRouter, pages: DesignPages[Design]) -> None:
    saved = pages.saved
    body, checks = Depends(pages.edited), Depends(queue("design_checks", pages.mistake))

    @routes.post(f"{pages.api}/proof")
    async def proof_read(
        edited: Annotated[Edited, body], run: Annotated[Run, checks], language: Language
    ) -> Json:
        found: Json = await run(edited.proof)
        return translate(found, language)

    @routes.post(pages.api, dependencies=SAVES)
    async def add(
        edited: Annotated[Edited, body],
        services: Services,
        player: Player,
        run: Annotated[Run, checks],
        key: Key = "",
    ) -> Json:
        design, limits = await run(edited.check), services.options.limits
        design_id = await asyncio.to_thread(saved.add, services.store, player, design, limits, key)
        return {"id": design_id, "revision": saved.revision(design)}

    @routes.put(pages.api + "/{design_id}")
    async def replace(
        design_id: str,
        edited: Annotated[Edited, body],
        services: Services,
        player: Player,
        run: Annotated[Run, checks],
        revision: str | None = None,
    ) -> Json:
        """`revision` is the one that the editor began from. Without it, whatever is there is replaced."""
        design = await run(edited.check)
        await asyncio.to_thread(saved.replace, services.store, player, design_id, design, revision)
        return {"id": design_id, "revision": saved.revision(design)}

    @routes.delete(pages.api + "/{design_id}", status_code=204)
    def delete(design_id: str, services: Services, player: Player) -> None:
        saved.delete(services.store, player, design_id)


def _add_files(routes: APIRouter, pages: DesignPages[Design]) -> None:
    saved = pages.saved

    async def upload(
        read: Annotated[Any, Depends(pages.read_upload)],
        services: Services,
        player: Player,
        language: Language,
    ) -> Json:
        """A sound design is saved. A file with a `question` is sent again. Others go to the editor."""
        design_id = None
        if read.design is not None:
            limits, key = services.options.limits, saved.revision(read.design)
            design_id = await asyncio.to_thread(saved.add, services.store, player, read.design, limits, key)
        return translate({"id": design_id, "draft": read.draft, "question": read.question}, language)

    for path in (f"{pages.api}/upload", *pages.more_upload_routes):
        routes.post(path, dependencies=SAVES)(upload)

    @routes.get(pages.api + "/{design_id}/{suffix}")
    def download(design_id: str, suffix: str, services: Services, player: Player) -> Response:
        if suffix not in pages.writers:
            raise HTTPException(404)
        design = pages.for_download(services.store, saved.find(services.store, player, design_id))
        write, media_type = pages.writers[suffix]
        return attachment(write(design), media_type, design.name, suffix)


def attachment(content: bytes, media_type: str, name: str, suffix: str) -> Response:
    """Named after the design, since a spreadsheet's deck is named after its file."""
    stem = re.sub(r'[\\/:*?"<>|]', "_", name).strip(". ") or "_"
    disposition = f"attachment; filename*=UTF-8''{quote(stem, safe='')}.{suffix}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
