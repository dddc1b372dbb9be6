"""A player's records page. It reads a bounded number of rows, each by an index."""

from fastapi import APIRouter, Request, Response

from manors.web.routes.records.deepwail import deepwail_records
from manors.web.routes.records.shaky import shaky_records
from manors.web.services import Player, Services, render

router = APIRouter()


@router.get("/records", include_in_schema=False)
def records_page(request: Request, services: Services, player: Player) -> Response:
    deepwail, shaky = deepwail_records(services.store, player), shaky_records(services.store, player)
    return render(request, "records.html", deepwail=deepwail, shaky=shaky)
