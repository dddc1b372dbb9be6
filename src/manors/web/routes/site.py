"""The home page and the rules."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from manors.deepwail import art
from manors.deepwail.decks import starter_deck
from manors.deepwail.effects import MEANINGS
from manors.deepwail.faces import faces
from manors.deepwail.ranks import RANKS
from manors.web.services import render

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request) -> Response:
    return render(request, "home.html")


@router.get("/rules/shaky")
def shaky_rules(request: Request) -> Response:
    return render(request, "rules/shaky.html")


@router.get("/rules/deepwail")
def deepwail_rules(request: Request) -> Response:
    ranks = [(name, lowest, art.ending(name)) for name, lowest in RANKS.items()]
    return render(request, "rules/deepwail.html", deck=faces(starter_deck()), ranks=ranks, meanings=MEANINGS)
