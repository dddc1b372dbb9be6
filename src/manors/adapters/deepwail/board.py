"""The cards as they lie on the table. The rules keep no order in the piles, so it is read from the moves."""

from collections.abc import Sequence
from typing import TypedDict

from manors.deepwail.game import Rules
from manors.deepwail.state import Event, Happened, Move

CLIENT_TYPES = "deepwail/types.js"


class CharacterJson(TypedDict):
    card: int
    terrified: bool
    exhausted: bool


class Board(TypedDict):
    round: int
    scores: list[int]
    ending: Happened | None  # LEFT, ESCAPED or LOST.
    leaving: int
    deck: list[int]  # The copies of each card.
    peeked: int | None
    known: list[int]  # The top cards that were peeked at, from the top down.
    discards: list[int]
    banked: int
    shielded: bool
    hurried: bool
    locations: list[int | None]  # From the bottom up. None is the Entrance.
    encounters: list[int]
    reveals: int
    revealed: int | None
    characters: list[CharacterJson]


def board(rules: Rules, moves: Sequence[Move]) -> Board:
    """The table after `moves`. A round that has ended lies as it was, until the next one begins."""
    ending = next((event for event in moves[-1].events if event.final), None) if moves else None
    latest = moves[-1].after if moves else rules.start()
    state = ending.final if ending and ending.final else latest
    this_round = [event for move in moves if move.before.scores == state.scores for event in move.events]
    pile = _pile(this_round)
    revealed = [event.target for event in this_round if event.kind is Happened.REVEALED]
    return {
        "round": len(state.scores) + 1,
        "scores": list(latest.scores),
        "ending": ending.kind if ending else None,
        "leaving": rules.leaving_score(state),
        "deck": list(state.deck),
        "peeked": latest.peeked,
        "known": list(latest.known),
        "discards": list(state.discards),
        "banked": state.banked,
        "shielded": state.shield,
        "hurried": state.hurried and any(state.deck),
        "locations": [card for card in pile if card is None or card in rules.locations],
        "encounters": [card for card in pile if card is not None and card not in rules.locations],
        "reveals": len(revealed),
        "revealed": revealed[-1] if revealed else None,
        "characters": [
            {"card": rules.deck.characters.index(card), "terrified": terrified, "exhausted": exhausted}
            for card, terrified, exhausted in zip(
                rules.characters, state.terrified, state.exhausted, strict=True
            )
        ],
    }


def _pile(events: Sequence[Event]) -> list[int | None]:
    """Both discard piles as one, from the bottom up. None is the Entrance."""
    pile: list[int | None] = [None]
    for kind, card, *_ in events:
        if kind in (Happened.SHUFFLED_BACK, Happened.SET_ASIDE, Happened.UNCOVERED):
            pile.remove(card)
        if kind in (Happened.REVEALED, Happened.FETCHED, Happened.UNCOVERED):
            pile.append(card)
    return pile
