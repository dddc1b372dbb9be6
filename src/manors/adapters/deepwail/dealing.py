"""The order of the deck, which only the table's secret knows."""

import hmac
from collections.abc import Sequence

from manors.adapters.deepwail import tutorial
from manors.adapters.deepwail.playthrough import Mode, Playthrough
from manors.deepwail.game import drawing_depth
from manors.deepwail.state import Happened, Move, State
from manors.tables.adapter import Context

SHUFFLES = {Happened.SHUFFLED, Happened.SHUFFLED_BACK, Happened.FETCHED}


def next_card(playthrough: Playthrough, context: Context) -> int | None:
    """The card that the table draws now, if it is waiting for one that it knows."""
    if playthrough.rules is None or not playthrough.state.drawing:
        return None
    if playthrough.mode is Mode.KITCHEN:
        (card, _), *others = playthrough.rules.outcomes(playthrough.state)
        return None if others else card
    if (taught := tutorial.lesson(playthrough)) and taught.card:
        return [card.name for card in playthrough.rules.cards].index(taught.card)
    shared = context.settings.get("secret")
    given = sum(event["type"] != "chose" for event in context.settings.get("opening", ()))
    return top_card(bytes.fromhex(shared) if shared else context.secret, playthrough.moves, given)


def top_card(secret: bytes, moves: Sequence[Move], given: int = 0) -> int:
    """The card that the last of `moves` is waiting for, which for a deep peek lies under the top one.

    Each round's order depends on the secret and the round alone, so players who share a secret meet the
    same cards however they played before. Only a shuffle within the round gives a new order, and so does the
    end of the first `given` moves, whose cards came from another table.
    """
    state = moves[-1].after
    this_round = [(count, move) for count, move in enumerate(moves, 1) if move.before.scores == state.scores]
    shuffles = [
        move
        for count, move in this_round
        if count == given or any(each.kind in SHUFFLES for each in move.events)
    ]
    shuffled = shuffles[-1].after if shuffles else this_round[0][1].before
    order = _order(secret, shuffled, len(shuffles))
    return order[sum(shuffled.deck) - sum(state.deck) + drawing_depth(state)]


def _order(secret: bytes, state: State, shuffles: int) -> list[int]:
    """Sorting by a keyed hash gives the same order under every version of Python, as a saved game needs."""

    def place(copy: tuple[int, int]) -> bytes:
        return hmac.digest(secret, f"{len(state.scores)}/{shuffles}/{copy[0]}/{copy[1]}".encode(), "sha256")

    seen = list(state.known)
    copies = [
        (card, copy) for card, count in enumerate(state.deck) for copy in range(count - seen.count(card))
    ]
    return seen + [card for card, _ in sorted(copies, key=place)]
