"""All that leaves the server about a game. It is made from the moves so far, and never sees the secret."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NotRequired, TypedDict, cast

from manors.adapters.deepwail import moves, tutorial
from manors.adapters.deepwail.board import Board, board
from manors.adapters.deepwail.playthrough import Playthrough, player_name
from manors.adapters.deepwail.records import unranked_reason, why_unranked
from manors.deepwail import art
from manors.deepwail.cards import Deck
from manors.deepwail.decks import deck_words
from manors.deepwail.faces import Faces, Illustration, faces, illustrate
from manors.deepwail.game import LEAVE
from manors.deepwail.ranks import ending_picture, rank, rank_index
from manors.deepwail.reasons import why_no_coach
from manors.deepwail.sentences import narrate, question
from manors.deepwail.state import Draw, Happened
from manors.messages import msg
from manors.tables.adapter import Context, Seat, Viewer

CLIENT_TYPES = "deepwail/types.js"

MOVES_IN_LOG = 400  # More than any game with a built-in deck, and a bound on a view's size for all others.
RETRY = tutorial.Lesson(msg("There was a better move here. Can you find it?"), about="")

# Every view repeats these, and they would be most of its cost.
_faces = lru_cache(maxsize=32)(faces)
_narrate = lru_cache(maxsize=8192)(narrate)


class ActionJson(TypedDict):
    kind: str
    target: int | None


class MoveJson(TypedDict):
    type: str
    state: int
    action: NotRequired[ActionJson]
    card: NotRequired[int]


class OfferJson(Illustration):
    seat: int
    move: MoveJson
    label: str
    detail: str


class Line(TypedDict):
    move: int  # It counts the moves of the rules, so that a page can tell which lines are new.
    round: int
    kind: Happened
    text: str


class Partner(TypedDict):
    signal: str | None
    always_pass: bool
    take_over_in: float | None


class GoalJson(TypedDict):
    kind: Literal["record", "rank", "total"]
    target: int


class LessonJson(TypedDict):
    text: str
    about: str


class RankJson(TypedDict):
    title: str
    lowest: int


class ResultJson(TypedDict):
    total: int
    rank: str | None  # What identifies it, in every language.
    rank_index: int | None
    ranks: list[RankJson]
    picture: str  # The rank's.
    scene: str  # The picture that the game ends on.


class ChoosingView(TypedDict):
    """The view until both characters are chosen."""

    phase: Literal["choosing", "playing", "over"]
    state: int
    deck: Faces
    chosen: list[str | None]
    controls: list[int]
    advised: bool
    no_coach: str | None
    unranked: str | None
    goal: GoalJson | None
    goal_is_open: bool
    partners: list[Partner] | None
    question: str
    offers: list[OfferJson]
    log: list[Line]


class GameView(ChoosingView):
    board: Board
    active: int
    by_hand: bool
    retrying: bool
    take_back: OfferJson | None
    lesson: LessonJson | None
    result: ResultJson | None


def view(playthrough: Playthrough, viewer: Viewer, context: Context) -> ChoosingView | GameView:
    seats, goal = moves.controlled(viewer.seats, context), playthrough.goal
    choosing: ChoosingView = {
        "phase": "choosing",
        "state": playthrough.number,
        "deck": _faces(playthrough.deck),
        "chosen": list(playthrough.chosen),
        "controls": sorted(seats),
        "advised": playthrough.advised,
        "no_coach": why_no_coach(playthrough.deck),
        "unranked": unranked_reason(why_unranked(playthrough, context.settings, viewer.seats)),
        "goal": {"kind": goal.kind, "target": goal.target} if goal else None,
        "goal_is_open": bool(seats) and moves.why_no_goal(playthrough) is None,
        "partners": _partners(playthrough, context) if playthrough.players == 2 else None,
        "question": msg("Who goes in?"),
        "offers": [],
        "log": [],
    }
    if playthrough.rules is None:
        return choosing
    retrying = playthrough.number == len(context.settings.get("opening", ())) - 1
    taught = RETRY if retrying else tutorial.lesson(playthrough)
    take_back = moves.taking_back(playthrough, seats)
    game: GameView = {
        **choosing,
        "phase": "over" if playthrough.is_over else "playing",
        "board": board(playthrough.rules, playthrough.moves),
        "active": playthrough.active,
        "by_hand": bool(playthrough.state.by_hand),
        "retrying": retrying,
        "question": _question(playthrough, seats, context.seats),
        "offers": [_offer(playthrough, offer, viewer) for offer in moves.offers(playthrough, seats)],
        "take_back": _offer(playthrough, take_back, viewer) if take_back else None,
        "log": _log(playthrough, context.seats),
        "lesson": {"text": taught.text, "about": taught.about} if taught else None,
        "result": _result(sum(playthrough.state.scores), playthrough.deck) if playthrough.is_over else None,
    }
    return game


def _offer(playthrough: Playthrough, offer: moves.Offer, viewer: Viewer) -> OfferJson:
    rules, move = playthrough.chosen_rules, offer.move
    if offer.action:
        shown = illustrate(rules, playthrough.state, offer.action)
    elif move["type"] == "draw":
        picture = _faces(rules.deck)["cards"][move["card"]]["picture"]
        shown = {"picture": picture, "symbols": [], "points": None}
    else:
        symbol = art.symbol("done" if move["type"] == "confirm" else "undo")
        shown = {"picture": None, "symbols": [symbol], "points": None}
    return {
        "seat": min(viewer.seats),
        "move": cast(MoveJson, move | {"state": playthrough.number}),
        "label": offer.label,
        "detail": offer.detail,
        **shown,
    }


def _partners(playthrough: Playthrough, context: Context) -> list[Partner]:
    waits = {
        seat: since + moves.TAKE_OVER_SECONDS - context.now for seat, since in context.away_since.items()
    }
    return [
        {
            "signal": playthrough.signals[seat],
            "always_pass": playthrough.always_pass[seat],
            "take_over_in": max(0, round(waits[seat], 1)) if seat in waits else None,
        }
        for seat in range(playthrough.players)
    ]


def _question(playthrough: Playthrough, controls: frozenset[int], seats: Sequence[Seat]) -> str:
    rules, state = playthrough.chosen_rules, playthrough.state
    asked = question(rules, state)
    if playthrough.players == 1 or playthrough.rounds_are_over:
        return asked
    decider = playthrough.active if state.acting is None else state.acting
    player, partner = seats[decider].name, seats[1 - decider].name
    if len(controls) == 2:
        return msg("{player}: {question}", player=player, question=asked)
    if playthrough.intent is None:
        if decider in controls:
            return asked
        wording = msg("{player} is choosing…") if state.started else msg("{player} reveals the first card…")
    elif 1 - decider in controls:
        wording = (
            msg("{player} wants to leave. Use your ability first?")
            if playthrough.intent == LEAVE
            else msg("{player} goes on. The next card is yours.")
        )
    elif playthrough.intent == LEAVE:
        wording = msg("Waiting for {partner} to pass…")
    else:
        wording = msg("Waiting for {partner} to reveal a card…")
    return wording.format(player=player, partner=partner)


def _log(playthrough: Playthrough, seats: Sequence[Seat]) -> list[Line]:
    lines: list[Line] = []
    reveals, oldest = 0, len(playthrough.played) - MOVES_IN_LOG
    for number, move in enumerate(playthrough.moves):
        if number >= oldest and move.events:
            is_duo = playthrough.players == 2
            revealer = player_name(playthrough, seats, reveals % 2, number) if is_duo else None
            lines += [
                {"move": number, "round": len(move.before.scores) + 1, "kind": event.kind, "text": text}
                for event, text in zip(
                    move.events, _narrate(playthrough.chosen_rules, move, revealer), strict=True
                )
            ]
        reveals += move.before.drawing is Draw.REVEAL
    return lines


def _result(total: int, deck: Deck) -> ResultJson:
    words = deck_words(deck)
    return {
        "total": total,
        "rank": rank(total, deck.ranks),
        "rank_index": rank_index(total, deck.ranks),
        "ranks": [{"title": words(name), "lowest": lowest} for name, lowest in deck.ranks.items()],
        "picture": ending_picture(total, deck.ranks),
        "scene": deck.ending_scene(total),
    }
