"""The moves that a player may send, which of them are on offer now, and the events that each leads to."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from manors.adapters.deepwail.playthrough import Goal, Mode, Playthrough, acted, action_json, drew
from manors.adapters.deepwail.tutorial import lesson
from manors.deepwail.decks import deck_words
from manors.deepwail.game import LEAVE, REVEAL
from manors.deepwail.goals import HIGHEST_TARGET
from manors.deepwail.reasons import why_no_coach
from manors.deepwail.sentences import REVEAL_A_CARD, consequence, label
from manors.deepwail.state import Action
from manors.messages import msg, nmsg, pmsg
from manors.tables.adapter import Context, Json, Move, Refused
from manors.tables.protocol import Strict

TAKE_OVER_SECONDS = 60


class Choose(Strict):
    type: Literal["choose"]
    characters: list[Annotated[str, Field(max_length=200)]] = Field(min_length=1, max_length=2)


class Answer(Strict):
    """A move that answers one position, and must be among its offers."""

    state: int


class NamedAction(Strict):
    kind: str = Field(max_length=20)
    target: int | None = None


class TakeAction(Answer):
    type: Literal["act"]
    action: NamedAction


class NameCard(Answer):
    type: Literal["draw"]
    card: int


class Say(Answer):
    type: Literal["pass", "undo", "confirm", "take_back"]


class Signal(Strict):
    type: Literal["signal"]
    signal: Literal["go on", "leave", "use yours"] | None


class AlwaysPass(Strict):
    type: Literal["always_pass"]
    on: bool


class AskAdvice(Strict):
    type: Literal["advice"]


class NamedGoal(Strict):
    kind: Literal["record", "rank", "total"]
    target: int = Field(ge=1, le=HIGHEST_TARGET)


class SetGoal(Strict):
    type: Literal["goal"]
    goal: NamedGoal | None


Body = Choose | TakeAction | NameCard | Say | Signal | AlwaysPass | AskAdvice | SetGoal
BODY: TypeAdapter[Body] = TypeAdapter(Annotated[Body, Field(discriminator="type")])


class Offer(NamedTuple):
    """A legal `move`, in words, with the event that it would be."""

    move: Json
    label: str
    detail: str
    event: Json
    action: Action | None = None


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
    return [_taking(playthrough, action) for action in playthrough.chosen_rules.actions(playthrough.state)]


def taking_back(playthrough: Playthrough, seats: frozenset[int]) -> Offer | None:
    """While a decision waits for the partner, its maker may think again.

    This is not among the `offers`, since a program that sends any offer would never finish waiting.
    """
    if playthrough.intent is None or seats != {playthrough.active}:
        return None
    return Offer({"type": "take_back"}, pmsg("answer", "Take it back"), "", {"type": "took back"})


def why_no_goal(playthrough: Playthrough) -> str | None:
    if playthrough.is_exercise:
        return msg("This game is an exercise, so its goal cannot be changed.")
    if playthrough.played:
        return msg("The goal is chosen before the first card.")
    return why_no_coach(playthrough.deck)


def may_interrupt(playthrough: Playthrough, seat: int) -> bool:
    """A partner with a ready ability gets to use it, or pass, before the turn ends."""
    return playthrough.chosen_rules.can_use(playthrough.state, seat) and not playthrough.always_pass[seat]


def _for_one_partner(playthrough: Playthrough, seat: int) -> list[Offer]:
    own = [
        action
        for action in playthrough.chosen_rules.actions(playthrough.state)
        if playthrough.seat_for(action) == seat
    ]
    if seat == playthrough.active:
        return [] if playthrough.intent else [_deciding(playthrough, action) for action in own]
    abilities = [_taking(playthrough, action) for action in own]
    if playthrough.intent is None:
        return abilities
    agreeing = _taking(playthrough, playthrough.intent)
    if playthrough.intent == LEAVE:
        # Translators: to let the partner leave, without using one's own ability first.
        passing = pmsg("answer", "Pass")
        return [agreeing._replace(move={"type": "pass"}, label=passing, detail=agreeing.label), *abilities]
    detail = pmsg("under an answer", "And pass on your ability") if may_interrupt(playthrough, seat) else ""
    return [agreeing._replace(label=REVEAL_A_CARD, detail=detail), *abilities]


def _deciding(playthrough: Playthrough, action: Action) -> Offer:
    """Going on hands the deck to the partner, whose reveal it is. Leaving waits only for an ability."""
    offer, partner = _taking(playthrough, action), 1 - playthrough.active
    hands_over = action == REVEAL and playthrough.state.started
    if hands_over or (action == LEAVE and may_interrupt(playthrough, partner)):
        offer = offer._replace(event={"type": "intended", "action": action_json(action)})
    return (
        offer._replace(detail=pmsg("under an answer", "Your partner reveals next")) if hands_over else offer
    )


def _taking(playthrough: Playthrough, action: Action) -> Offer:
    rules, state = playthrough.chosen_rules, playthrough.state
    return Offer(
        {"type": "act", "action": action_json(action)},
        label(rules, state, action),
        consequence(rules, state, action),
        acted(playthrough.seat_for(action), action),
        action,
    )


def _at_the_kitchen_table(playthrough: Playthrough) -> list[Offer]:
    rules, state = playthrough.chosen_rules, playthrough.state
    found = [_taking(playthrough, action) for action in rules.actions(state)]
    if state.drawing:
        words = deck_words(rules.deck)
        for card, _ in rules.outcomes(state):
            name = words(rules.cards[card].name)
            # Translators: how many copies of a card are still in the deck.
            left = nmsg("{n} left", "{n} left", state.deck[card] - state.known.count(card))
            found.append(Offer({"type": "draw", "card": card}, name, left, drew(0, card)))
    if playthrough.rounds_are_over:
        found.append(Offer({"type": "confirm"}, pmsg("answer", "Finish the game"), "", {"type": "confirmed"}))
    if playthrough.played:
        found.append(Offer({"type": "undo"}, pmsg("answer", "Undo"), "", {"type": "undid"}))
    return found


def events_for(playthrough: Playthrough, move: Move, context: Context) -> list[Json]:
    """Raises `Refused`, or `ValidationError`. A move that asks for what is so already leads to nothing."""
    body, seat = BODY.validate_python(move.body), move.seat
    if seat is None:
        raise Refused("forbidden", msg("Only a player can make a move."))
    seats = controlled(move.sender.seats | {seat}, context)
    if isinstance(body, Answer):
        return [_answer(playthrough, body, seats)]
    if playthrough.is_over:
        raise Refused("illegal", msg("The game is over."))
    if isinstance(body, Choose):
        return [_choose(playthrough, body.characters, seat, seats)]
    if isinstance(body, AskAdvice):
        if reason := why_no_coach(playthrough.deck):
            raise Refused("illegal", reason)
        return [] if playthrough.advised else [{"type": "asked advice", "seat": seat}]
    if isinstance(body, SetGoal):
        return _set_goal(playthrough, body.goal, seat)
    return _to_partner(playthrough, body, seat)


def _answer(playthrough: Playthrough, body: Answer, seats: frozenset[int]) -> Json:
    if body.state != playthrough.number:
        raise Refused("stale", msg("The game has moved on since then."))
    asked = body.model_dump(exclude={"state"})
    for offer in (*offers(playthrough, seats), taking_back(playthrough, seats)):
        if offer and offer.move == asked:
            return offer.event
    if any(offer.move == asked for offer in offers(playthrough, frozenset(range(playthrough.players)))):
        raise Refused("forbidden", msg("That is for your partner to do."))
    raise Refused("illegal", msg("The rules do not allow that just now."))


def _choose(playthrough: Playthrough, names: list[str], seat: int, seats: frozenset[int]) -> Json:
    """One name is the sender's own character. Two are both, for someone who plays both."""
    if playthrough.rules is not None:
        raise Refused("stale", msg("The characters are chosen already."))
    try:
        picked = [playthrough.deck.character(name).name for name in names]
    except ValueError as error:
        raise Refused("illegal", str(error)) from error
    chosen = list(playthrough.chosen)
    if len(picked) == 2 and len(seats) < playthrough.players:
        raise Refused("forbidden", msg("Your partner chooses their own character."))
    if len(picked) == 2:
        chosen[:] = picked
    elif playthrough.players == 2:
        chosen[seat] = picked[0]
    else:
        raise Refused("illegal", msg("Choose two characters."))
    if chosen[0] == chosen[1]:
        taken = deck_words(playthrough.deck)(picked[0])
        raise Refused("illegal", msg("{character} is taken. Choose another character.", character=taken))
    return {"type": "chose", "characters": chosen}


def _set_goal(playthrough: Playthrough, named: NamedGoal | None, seat: int) -> list[Json]:
    if reason := why_no_goal(playthrough):
        raise Refused("illegal", reason)
    goal = Goal(named.kind, named.target) if named else None
    return (
        [] if goal == playthrough.goal else [{"type": "aimed", "seat": seat, "goal": goal and goal._asdict()}]
    )


def _to_partner(playthrough: Playthrough, body: Signal | AlwaysPass, seat: int) -> list[Json]:
    if playthrough.players == 1:
        raise Refused("illegal", msg("There is no partner in this game."))
    if isinstance(body, Signal):
        unchanged = playthrough.signals[seat] == body.signal
        return [] if unchanged else [{"type": "signalled", "seat": seat, "signal": body.signal}]
    if playthrough.always_pass[seat] == body.on:
        return []
    events = [{"type": "set always pass", "seat": seat, "on": body.on}]
    if body.on and playthrough.intent == LEAVE and seat != playthrough.active:
        events.append(acted(playthrough.active, LEAVE))
    return events
