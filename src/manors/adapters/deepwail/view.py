"""All that leaves the server about a game. It is made from the moves so far, and never sees the secret."""

from functools import lru_cache

from manors.adapters.deepwail.board import board
from manors.adapters.deepwail.offers import TAKE_OVER_SECONDS, controlled, offers
from manors.adapters.deepwail.records import why_unranked
from manors.adapters.deepwail.sitting import Sitting
from manors.adapters.deepwail.tutorial import Lesson, lesson
from manors.deepwail import art
from manors.deepwail.faces import faces
from manors.deepwail.game import LEAVE
from manors.deepwail.ranks import RANKS, rank
from manors.deepwail.reasons import why_no_coach
from manors.deepwail.sentences import narrate, question
from manors.deepwail.state import Draw
from manors.tables.game import Context, Json, Viewer

MOVES_IN_LOG = 400  # More than any game with the built-in deck, and a bound on a view's size for all others.
RETRY = Lesson("There was a better move here. Can you find it?", about="")

_faces = lru_cache(maxsize=32)(faces)  # They were two fifths of the cost of a view.


def view(sitting: Sitting, viewer: Viewer, context: Context) -> Json:
    seats = controlled(viewer.seats, context)
    shown: Json = {
        "phase": "choosing",
        "state": sitting.number,
        "deck": _faces(sitting.deck),
        "chosen": list(sitting.chosen),
        "controls": sorted(seats),
        "advised": sitting.advised,
        "no_coach": why_no_coach(sitting.deck),
        "unranked": why_unranked(sitting, context.settings),
        "partners": _partners(sitting, context) if sitting.players == 2 else None,
        "question": "Who goes into the manor?",
        "offers": [],
        "log": [],
    }
    if sitting.rules is None:
        return shown
    names = [seat.name for seat in context.seats]
    retrying = sitting.number == len(context.settings.get("opening", ())) - 1
    taught = RETRY if retrying else lesson(sitting)
    offered = [
        {
            "seat": min(viewer.seats),
            "move": offer.move | {"state": sitting.number},
            "label": offer.label,
            "detail": offer.detail,
        }
        for offer in offers(sitting, seats)
    ]
    return shown | {
        "phase": "over" if sitting.is_over else "playing",
        "board": board(sitting.rules, sitting.moves),
        "active": sitting.active,
        "by_hand": bool(sitting.state.by_hand),
        "retrying": retrying,
        "question": _question(sitting, seats, names),
        "offers": offered,
        "log": _log(sitting, names),
        "lesson": taught and {"text": taught.text, "about": taught.about},
        "result": _result(sum(sitting.state.scores)) if sitting.is_over else None,
    }


def _partners(sitting: Sitting, context: Context) -> list[Json]:
    waits = {seat: since + TAKE_OVER_SECONDS - context.now for seat, since in context.away_since.items()}
    return [
        {
            "signal": sitting.signals[seat],
            "always_pass": sitting.always_pass[seat],
            "take_over_in": max(0, round(waits[seat], 1)) if seat in waits else None,
        }
        for seat in range(sitting.players)
    ]


def _question(sitting: Sitting, seats: frozenset[int], names: list[str]) -> str:
    rules, state = sitting.book, sitting.state
    asked = question(rules, state)
    if sitting.players == 1 or sitting.rounds_are_over:
        return asked
    decider = sitting.active if state.acting is None else state.acting
    if len(seats) == 2:
        return f"{names[decider]}: {asked}"
    partner = 1 - decider
    if sitting.intent is None:
        doing = "is choosing" if state.started else "reveals the first card"
        return asked if decider in seats else f"{names[decider]} {doing}…"
    if partner not in seats:
        return f"Waiting for {names[partner]} to {'pass' if sitting.intent == LEAVE else 'reveal a card'}…"
    if sitting.intent == LEAVE:
        return f"{names[decider]} wants to leave. Use your ability first?"
    return f"{names[decider]} goes on. The next card is yours."


def _log(sitting: Sitting, names: list[str]) -> list[Json]:
    """`move` counts the moves of the rules, so that a page can tell which lines are new."""
    lines: list[Json] = []
    reveals, oldest = 0, len(sitting.played) - MOVES_IN_LOG
    for number, move in enumerate(sitting.moves):
        if number >= oldest:
            revealer = names[reveals % 2] if sitting.players == 2 else None
            place = {"move": number, "round": len(move.before.scores) + 1}
            told = zip(move.events, narrate(sitting.book, move, revealer), strict=True)
            lines += [place | {"kind": event.kind.value, "text": text} for event, text in told]
        reveals += move.before.drawing is Draw.REVEAL
    return lines


def _result(total: int) -> Json:
    title = rank(total)
    return {"total": total, "rank": title, "ranks": RANKS, "picture": art.ending(title)}
