"""What each person at the table may do now. With two screens, this is where partners wait for each other."""

from typing import NamedTuple

from manors.adapters.deepwail.playthrough import Mode, Playthrough, acted, action_json, drew
from manors.adapters.deepwail.tutorial import lesson
from manors.deepwail.game import LEAVE, REVEAL
from manors.deepwail.sentences import consequence, label
from manors.deepwail.state import Action
from manors.tables.adapter import Context, Json

TAKE_OVER_SECONDS = 60


class Offer(NamedTuple):
    """A legal `move`, in words, with the event that it would be."""

    move: Json
    label: str
    detail: str
    event: Json


def controlled(seats: frozenset[int], context: Context) -> frozenset[int]:
    """The seats that someone holds, and their partner's once it has been empty for a minute."""
    gone = {seat for seat, since in context.away_since.items() if context.now >= since + TAKE_OVER_SECONDS}
    return seats | gone if seats else seats


def offers(playthrough: Playthrough, seats: frozenset[int]) -> list[Offer]:
    if playthrough.rules is None or playthrough.is_over or not seats:
        return []
    if playthrough.mode is Mode.KITCHEN:
        return _at_the_kitchen_table(playthrough)
    if len(seats) < playthrough.players:
        return _for_one_partner(playthrough, *seats)
    if taught := lesson(playthrough):  # Small print would be one more thing to read.
        return [_taking(playthrough, action)._replace(detail="") for action in taught.actions]
    return [_taking(playthrough, action) for action in playthrough.book.actions(playthrough.state)]


def may_interrupt(playthrough: Playthrough, seat: int) -> bool:
    """A partner with a ready ability gets to use it, or pass, before the turn ends."""
    return playthrough.book.can_use(playthrough.state, seat) and not playthrough.always_pass[seat]


def _for_one_partner(playthrough: Playthrough, seat: int) -> list[Offer]:
    own = [
        action
        for action in playthrough.book.actions(playthrough.state)
        if playthrough.seat_for(action) == seat
    ]
    if seat == playthrough.active:
        return [] if playthrough.intent else [_deciding(playthrough, action) for action in own]
    abilities = [_taking(playthrough, action) for action in own]
    if playthrough.intent is None:
        return abilities
    agreeing = _taking(playthrough, playthrough.intent)
    if playthrough.intent == LEAVE:
        return [agreeing._replace(move={"type": "pass"}, label="Pass", detail=agreeing.label), *abilities]
    detail = "And pass on your ability" if may_interrupt(playthrough, seat) else ""
    return [agreeing._replace(label="Reveal a card", detail=detail), *abilities]


def _deciding(playthrough: Playthrough, action: Action) -> Offer:
    """Going on hands the deck to the partner, whose reveal it is. Leaving waits only for an ability."""
    offer, partner = _taking(playthrough, action), 1 - playthrough.active
    hands_over = action == REVEAL and playthrough.state.started
    if hands_over or (action == LEAVE and may_interrupt(playthrough, partner)):
        offer = offer._replace(event={"type": "intended", "action": action_json(action)})
    return offer._replace(detail="Your partner reveals next") if hands_over else offer


def _taking(playthrough: Playthrough, action: Action) -> Offer:
    rules, state = playthrough.book, playthrough.state
    return Offer(
        {"type": "act", "action": action_json(action)},
        label(rules, state, action),
        consequence(rules, state, action),
        acted(playthrough.seat_for(action), action),
    )


def _at_the_kitchen_table(playthrough: Playthrough) -> list[Offer]:
    rules, state = playthrough.book, playthrough.state
    found = [_taking(playthrough, action) for action in rules.actions(state)]
    if state.drawing:
        for card, _ in rules.outcomes(state):
            left = f"{state.deck[card]} left"
            found.append(Offer({"type": "draw", "card": card}, rules.cards[card].name, left, drew(0, card)))
    if playthrough.rounds_are_over:
        found.append(Offer({"type": "confirm"}, "Finish the game", "", {"type": "confirmed"}))
    if playthrough.played:
        found.append(Offer({"type": "undo"}, "Undo", "", {"type": "undid"}))
    return found
