"""All that leaves the server about a game. It is made from the moves so far, and never sees the secret."""

from functools import lru_cache

from manors.adapters.deepwail.board import board
from manors.adapters.deepwail.offers import TAKE_OVER_SECONDS, controlled, offers
from manors.adapters.deepwail.playthrough import Playthrough
from manors.adapters.deepwail.records import why_unranked
from manors.adapters.deepwail.tutorial import Lesson, lesson
from manors.deepwail import art
from manors.deepwail.faces import faces
from manors.deepwail.game import LEAVE
from manors.deepwail.ranks import RANKS, rank
from manors.deepwail.reasons import why_no_coach
from manors.deepwail.sentences import narrate, question
from manors.deepwail.state import Draw
from manors.tables.adapter import Context, Json, Viewer

MOVES_IN_LOG = 400  # More than any game with the built-in deck, and a bound on a view's size for all others.
RETRY = Lesson("There was a better move here. Can you find it?", about="")

_faces = lru_cache(maxsize=32)(faces)  # They were two fifths of the cost of a view.


def view(playthrough: Playthrough, viewer: Viewer, context: Context) -> Json:
    seats = controlled(viewer.seats, context)
    shown: Json = {
        "phase": "choosing",
        "state": playthrough.number,
        "deck": _faces(playthrough.deck),
        "chosen": list(playthrough.chosen),
        "controls": sorted(seats),
        "advised": playthrough.advised,
        "no_coach": why_no_coach(playthrough.deck),
        "unranked": why_unranked(playthrough, context.settings),
        "partners": _partners(playthrough, context) if playthrough.players == 2 else None,
        "question": "Who goes into the manor?",
        "offers": [],
        "log": [],
    }
    if playthrough.rules is None:
        return shown
    names = [seat.name for seat in context.seats]
    retrying = playthrough.number == len(context.settings.get("opening", ())) - 1
    taught = RETRY if retrying else lesson(playthrough)
    offered = [
        {
            "seat": min(viewer.seats),
            "move": offer.move | {"state": playthrough.number},
            "label": offer.label,
            "detail": offer.detail,
        }
        for offer in offers(playthrough, seats)
    ]
    return shown | {
        "phase": "over" if playthrough.is_over else "playing",
        "board": board(playthrough.rules, playthrough.moves),
        "active": playthrough.active,
        "by_hand": bool(playthrough.state.by_hand),
        "retrying": retrying,
        "question": _question(playthrough, seats, names),
        "offers": offered,
        "log": _log(playthrough, names),
        "lesson": taught and {"text": taught.text, "about": taught.about},
        "result": _result(sum(playthrough.state.scores)) if playthrough.is_over else None,
    }


def _partners(playthrough: Playthrough, context: Context) -> list[Json]:
    waits = {seat: since + TAKE_OVER_SECONDS - context.now for seat, since in context.away_since.items()}
    return [
        {
            "signal": playthrough.signals[seat],
            "always_pass": playthrough.always_pass[seat],
            "take_over_in": max(0, round(waits[seat], 1)) if seat in waits else None,
        }
        for seat in range(playthrough.players)
    ]


def _question(playthrough: Playthrough, seats: frozenset[int], names: list[str]) -> str:
    rules, state = playthrough.book, playthrough.state
    asked = question(rules, state)
    if playthrough.players == 1 or playthrough.rounds_are_over:
        return asked
    decider = playthrough.active if state.acting is None else state.acting
    if len(seats) == 2:
        return f"{names[decider]}: {asked}"
    partner = 1 - decider
    if playthrough.intent is None:
        doing = "is choosing" if state.started else "reveals the first card"
        return asked if decider in seats else f"{names[decider]} {doing}…"
    if partner not in seats:
        return (
            f"Waiting for {names[partner]} to {'pass' if playthrough.intent == LEAVE else 'reveal a card'}…"
        )
    if playthrough.intent == LEAVE:
        return f"{names[decider]} wants to leave. Use your ability first?"
    return f"{names[decider]} goes on. The next card is yours."


def _log(playthrough: Playthrough, names: list[str]) -> list[Json]:
    """`move` counts the moves of the rules, so that a page can tell which lines are new."""
    lines: list[Json] = []
    reveals, oldest = 0, len(playthrough.played) - MOVES_IN_LOG
    for number, move in enumerate(playthrough.moves):
        if number >= oldest:
            revealer = names[reveals % 2] if playthrough.players == 2 else None
            place = {"move": number, "round": len(move.before.scores) + 1}
            told = zip(move.events, narrate(playthrough.book, move, revealer), strict=True)
            lines += [place | {"kind": event.kind.value, "text": text} for event, text in told]
        reveals += move.before.drawing is Draw.REVEAL
    return lines


def _result(total: int) -> Json:
    title = rank(total)
    return {"total": total, "rank": title, "ranks": RANKS, "picture": art.ending(title)}
