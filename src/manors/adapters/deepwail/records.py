"""Which games set a record, and in which category."""

from manors.adapters.deepwail.playthrough import Mode, Playthrough
from manors.deepwail.ranks import RANKS, rank
from manors.storage import Store
from manors.tables.adapter import Json, Record
from manors.tables.history import History

UNRANKED = "unranked"  # Keeps a game that set no record within reach, for its review.
NOT_THE_FIRST_TRY = "Only the day’s first try counts."


def daily_category(day: str) -> str:
    return f"daily:{day}"


def category(playthrough: Playthrough, settings: Json) -> str:
    """Records are kept apart by number of players, deck content and house rule."""
    if playthrough.mode is Mode.DAILY:
        return daily_category(settings["day"])
    players = "solo" if playthrough.players == 1 else "duo"
    return (
        f"{players}:{playthrough.deck.fingerprint}:{'calm' if playthrough.calm_between_rounds else 'carry'}"
    )


def why_unranked(playthrough: Playthrough, settings: Json) -> str | None:
    """Why this game's score does not count, if it does not."""
    reasons = {
        "It is a lesson.": playthrough.mode is Mode.TUTORIAL,
        "It is a second try at a move.": playthrough.mode is Mode.RETRY,
        "The cards are drawn by hand.": playthrough.mode is Mode.KITCHEN,
        "The seed was chosen.": settings["seed"] is not None,
        NOT_THE_FIRST_TRY: settings.get("tried"),
        "The tutor was on.": settings["tutor"],
        "The coach gave advice.": playthrough.advised,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def records(before: Playthrough, after: Playthrough, settings: Json) -> list[Record]:
    """What a move leaves in the players' records. The day's try is spent by its first reveal."""
    if after.is_exercise or after.rules is None:
        return []
    is_daily = after.mode is Mode.DAILY
    detail: Json = {
        "deck": after.deck.name,
        "players": after.players,
        "calm": after.calm_between_rounds,
        "characters": list(after.chosen),
        "coach": not after.deck.by_hand,
    }
    if not after.is_over:
        begins = is_daily and after.played and not before.played
        return [Record(0, category(after, settings), None, detail, first_try_only=True)] if begins else []
    total = sum(after.state.scores)
    title = rank(total)
    rank_index = None if title is None else list(RANKS).index(title)
    detail |= {"total": total, "rank": title, "rank_index": rank_index, "ranks": list(RANKS)}
    seats = range(after.players)
    if reason := why_unranked(after, settings):
        return [Record(seat, UNRANKED, None, detail | {"unranked": reason}) for seat in seats]
    return [Record(seat, category(after, settings), total, detail, first_try_only=is_daily) for seat in seats]


def standing(store: Store, player_id: str, history: History) -> Json:
    """The player's record to beat at a table, whether it was set there, and why the game sets none."""
    playthrough, settings = history.state, history.settings
    kept_under = category(playthrough, settings)
    recent = store.records.recent(player_id, "deepwail", kept_under)
    if playthrough.mode is Mode.DAILY:
        # Another table may have had the day's first reveal since this one was opened.
        settings = settings | {"tried": any(kept.table_id != history.id for kept in recent)}
    found = {"score": None, "set_here": False, "unranked": why_unranked(playthrough, settings)}
    best = store.records.best(player_id, "deepwail", kept_under)
    if best is None or best.score is None:
        return found
    # To equal a record is not to beat it.
    holders = {kept.table_id for kept in (best, *recent) if kept.score == best.score}
    return found | {"score": int(best.score), "set_here": holders == {history.id}}
