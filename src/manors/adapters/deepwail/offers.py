"""What each person at the table may do now. With two screens, this is where partners wait for each other."""

from typing import NamedTuple

from manors.adapters.deepwail.sitting import Mode, Sitting, acted, action_json, drew
from manors.adapters.deepwail.tutorial import lesson
from manors.deepwail.game import LEAVE, REVEAL
from manors.deepwail.sentences import consequence, label
from manors.deepwail.state import Action
from manors.tables.game import Context, Json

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


def offers(sitting: Sitting, seats: frozenset[int]) -> list[Offer]:
    if sitting.rules is None or sitting.is_over or not seats:
        return []
    if sitting.mode is Mode.KITCHEN:
        return _at_the_kitchen_table(sitting)
    if len(seats) < sitting.players:
        return _for_one_partner(sitting, *seats)
    if taught := lesson(sitting):  # Small print would be one more thing to read.
        return [_taking(sitting, action)._replace(detail="") for action in taught.actions]
    return [_taking(sitting, action) for action in sitting.book.actions(sitting.state)]


def may_interrupt(sitting: Sitting, seat: int) -> bool:
    """A partner with a ready ability gets to use it, or pass, before the turn ends."""
    return sitting.book.can_use(sitting.state, seat) and not sitting.always_pass[seat]


def _for_one_partner(sitting: Sitting, seat: int) -> list[Offer]:
    own = [action for action in sitting.book.actions(sitting.state) if sitting.seat_for(action) == seat]
    if seat == sitting.active:
        return [] if sitting.intent else [_deciding(sitting, action) for action in own]
    abilities = [_taking(sitting, action) for action in own]
    if sitting.intent is None:
        return abilities
    agreeing = _taking(sitting, sitting.intent)
    if sitting.intent == LEAVE:
        return [agreeing._replace(move={"type": "pass"}, label="Pass", detail=agreeing.label), *abilities]
    detail = "And pass on your ability" if may_interrupt(sitting, seat) else ""
    return [agreeing._replace(label="Reveal a card", detail=detail), *abilities]


def _deciding(sitting: Sitting, action: Action) -> Offer:
    """Going on hands the deck to the partner, whose reveal it is. Leaving waits only for an ability."""
    offer, partner = _taking(sitting, action), 1 - sitting.active
    hands_over = action == REVEAL and sitting.state.started
    if hands_over or (action == LEAVE and may_interrupt(sitting, partner)):
        offer = offer._replace(event={"type": "intended", "action": action_json(action)})
    return offer._replace(detail="Your partner reveals next") if hands_over else offer


def _taking(sitting: Sitting, action: Action) -> Offer:
    rules, state = sitting.book, sitting.state
    return Offer(
        {"type": "act", "action": action_json(action)},
        label(rules, state, action),
        consequence(rules, state, action),
        acted(sitting.seat_for(action), action),
    )


def _at_the_kitchen_table(sitting: Sitting) -> list[Offer]:
    rules, state = sitting.book, sitting.state
    found = [_taking(sitting, action) for action in rules.actions(state)]
    if state.drawing:
        for card, _ in rules.outcomes(state):
            left = f"{state.deck[card]} left"
            found.append(Offer({"type": "draw", "card": card}, rules.cards[card].name, left, drew(0, card)))
    if sitting.rounds_are_over:
        found.append(Offer({"type": "confirm"}, "Finish the game", "", {"type": "confirmed"}))
    if sitting.played:
        found.append(Offer({"type": "undo"}, "Undo", "", {"type": "undid"}))
    return found
