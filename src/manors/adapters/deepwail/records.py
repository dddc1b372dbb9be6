"""Which games set a record, and in which category."""

from collections.abc import Collection
from enum import StrEnum
from typing import TypedDict

from manors.adapters.deepwail.playthrough import Mode, Playthrough
from manors.deepwail.ranks import rank, rank_index
from manors.messages import msg
from manors.storage import Store
from manors.tables.adapter import Json, Record
from manors.tables.history import History

CLIENT_TYPES = "deepwail/types.js"

UNRANKED = "unranked"  # Keeps a game that set no record within reach, for its review.


class Unranked(StrEnum):
    """Why a game sets no record."""

    LESSON = "lesson"
    RETRY = "retry"
    KITCHEN = "kitchen"
    SEED = "seed"
    LATER_TRY = "later try"
    CHALLENGE = "challenge"
    TUTOR = "tutor"
    ADVICE = "advice"
    JOINED_LATE = "joined late"


_REASONS: dict[str, str] = {
    Unranked.LESSON: msg("It is a lesson."),
    Unranked.RETRY: msg("It is a second try at a move."),
    Unranked.KITCHEN: msg("The cards are drawn by hand."),
    Unranked.SEED: msg("The seed was chosen."),
    Unranked.LATER_TRY: msg("Only the day’s first try counts."),
    Unranked.CHALLENGE: msg("It is a try at a challenge."),
    Unranked.TUTOR: msg("The tutor was on."),
    Unranked.ADVICE: msg("The coach gave advice."),
    Unranked.JOINED_LATE: msg("You joined after it had begun."),
}

# The first release stored these in place of codes.
_STORED_SENTENCES = {
    "The cards are drawn by hand.": Unranked.KITCHEN,
    "The seed was chosen.": Unranked.SEED,
    "Only the day’s first try counts.": Unranked.LATER_TRY,
    "The tutor was on.": Unranked.TUTOR,
    "The coach gave advice.": Unranked.ADVICE,
}


class RecordToBeat(TypedDict):
    score: int | None  # The player's record to beat.
    set_here: bool
    unranked: str | None


def unranked_reason(stored: str | None) -> str | None:
    """An `Unranked` code as a sentence."""
    return stored and _REASONS.get(_STORED_SENTENCES.get(stored, stored), stored)


def unranked_by_settings(settings: Json) -> Unranked | None:
    """What is known before the game begins."""
    is_daily, tried = settings["mode"] == Mode.DAILY, settings.get("challenge")
    causes = {
        Unranked.LESSON: settings["mode"] == Mode.TUTORIAL,
        Unranked.RETRY: settings["mode"] == Mode.RETRY,
        Unranked.KITCHEN: settings["mode"] == Mode.KITCHEN,
        Unranked.SEED: settings["seed"] is not None,
        # A daily table from before there were challenges has `tried`.
        Unranked.LATER_TRY: is_daily and (not tried["counts"] if tried else settings.get("tried")),
        Unranked.CHALLENGE: tried and not is_daily,
        Unranked.TUTOR: settings["tutor"],
    }
    return next((cause for cause, holds in causes.items() if holds), None)


def why_unranked(playthrough: Playthrough, settings: Json, seats: Collection[int]) -> Unranked | None:
    """Why this game's score does not count for the holder of `seats`, if it does not."""
    if cause := unranked_by_settings(settings):
        return cause
    if playthrough.advised:
        return Unranked.ADVICE
    joined_late = {each.seat for each in playthrough.handovers if each.moves}
    return Unranked.JOINED_LATE if seats and joined_late.issuperset(seats) else None


def category(playthrough: Playthrough, settings: Json) -> str:
    """Records are kept apart by number of players, deck content and house rule."""
    if playthrough.mode is Mode.DAILY:
        return f"daily:{settings['day']}"
    players = "solo" if playthrough.players == 1 else "duo"
    house_rule = "calm" if playthrough.calm_between_rounds else "carry"
    return f"{players}:{playthrough.deck.fingerprint}:{house_rule}"


def records(after: Playthrough, settings: Json) -> list[Record]:
    """What a move leaves in the players' records."""
    if after.is_exercise or not after.is_over:
        return []
    is_daily = after.mode is Mode.DAILY
    kept_under = category(after, settings)
    detail: Json = {
        "deck": after.deck.name,
        "fingerprint": after.deck.fingerprint,
        "players": after.players,
        "calm": after.calm_between_rounds,
        "characters": list(after.chosen),
        "coach": not after.deck.by_hand,
    }
    if after.goal:
        detail["target"] = after.goal.target
    total, ranks = sum(after.state.scores), after.deck.ranks
    detail |= {
        "total": total,
        "rank": rank(total, ranks),
        "rank_index": rank_index(total, ranks),
        "ranks": list(ranks),
    }

    def record(seat: int) -> Record:
        if (cause := why_unranked(after, settings, [seat])) is None:
            return Record(seat, kept_under, total, detail, first_try_only=is_daily)
        listed_under = kept_under if is_daily else UNRANKED
        return Record(seat, listed_under, None, detail | {"unranked": cause.value}, first_try_only=is_daily)

    return [record(seat) for seat in range(after.players)]


def standing(store: Store, player_id: str, history: History) -> RecordToBeat:
    """The player's record to beat at a table, whether it was set there, and why the game sets none."""
    playthrough, settings = history.state, history.settings
    kept_under = category(playthrough, settings)
    recent = store.records.recent(player_id, "deepwail", kept_under)
    unranked = unranked_reason(why_unranked(playthrough, settings, history.viewer.seats))
    best = store.records.best(player_id, "deepwail", kept_under)
    if best is None or best.score is None:
        return {"score": None, "set_here": False, "unranked": unranked}
    # To equal a record is not to beat it.
    holders = {kept.table_id for kept in (best, *recent) if kept.score == best.score}
    return {"score": int(best.score), "set_here": holders == {history.id}, "unranked": unranked}
