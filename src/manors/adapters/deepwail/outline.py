"""A finished game in a few pictures, to be laid beside another. It needs no coach."""

from typing import TypedDict

from manors.adapters.deepwail.playthrough import Playthrough
from manors.deepwail.faces import Faces, faces
from manors.deepwail.reasons import why_no_coach
from manors.deepwail.state import Happened

CLIENT_TYPES = "deepwail/coach-types.js"


class RoundOutline(TypedDict):
    cards: list[int]  # As they were revealed.
    ending: Happened
    score: int


class Outline(TypedDict):
    deck: Faces
    characters: list[int]
    rounds: list[RoundOutline]
    total: int
    has_review: bool


def outline(playthrough: Playthrough) -> Outline:
    scores, deck = playthrough.state.scores, playthrough.deck
    rounds: list[RoundOutline] = []
    cards: list[int] = []
    for event in (event for move in playthrough.moves for event in move.events):
        if event.kind is Happened.REVEALED and event.target is not None:
            cards.append(event.target)
        elif event.final:
            rounds.append({"cards": cards, "ending": event.kind, "score": scores[len(rounds)]})
            cards = []
    return {
        "deck": faces(deck),
        "characters": [deck.characters.index(each) for each in playthrough.chosen_rules.characters],
        "rounds": rounds,
        "total": sum(scores),
        "has_review": why_no_coach(deck) is None,
    }
