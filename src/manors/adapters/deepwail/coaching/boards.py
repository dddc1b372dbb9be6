"""What the coach adds to a challenge's board: its own score, and what each player's mistakes cost."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from manors.adapters.deepwail.challenges import COACH_NOTE
from manors.adapters.deepwail.coaching.jobs import Waiting
from manors.adapters.deepwail.coaching.service import Coaching
from manors.deepwail.cards import Deck
from manors.deepwail.game import Rules
from manors.storage import Pruned, Store
from manors.tables.adapter import Refused
from manors.tables.challenges import Challenge, Row
from manors.tables.history import History

PASSING = ("limit", "unavailable")  # Refusals after which asking again may help.


def work_on_board(
    coaching: Coaching,
    store: Store,
    challenge: Challenge,
    rows: Sequence[Row],
    read: Callable[[str], History],
) -> None:
    """Ask for the next piece of work, or store what is ready. It waits for nothing.

    A board takes its turns in the coach's queue as one player, however many are looking at it.
    """
    finished = [row for row in rows if row.detail.get("coach")]  # `standing` sets it when a try ends.
    with suppress(Refused):
        if finished and "secret" in challenge.setup:
            _play_as(finished[0], coaching, store, challenge)
        for row in finished:
            if "exact" not in row.detail and not _review(row, coaching, store, read):
                break


def _play_as(leader: Row, coaching: Coaching, store: Store, challenge: Challenge) -> None:
    """Where players choose their own characters, the coach takes the leader's."""
    characters, setup = leader.detail["characters"], challenge.setup
    if (key := COACH_NOTE + "/".join(sorted(characters))) in challenge.notes:
        return
    rules = Rules(Deck.from_dict(setup["cards"]), characters, setup["calm_between_rounds"])
    total = coaching.score(rules, bytes.fromhex(setup["secret"]), challenge.id)
    if not isinstance(total, Waiting):
        note = None if total is None else {"characters": characters, "total": total}
        store.challenges.note(challenge.id, {key: note})


def _review(row: Row, coaching: Coaching, store: Store, read: Callable[[str], History]) -> bool:
    """Whether this row is dealt with."""
    try:
        found = coaching.review(read(row.table_id), row.challenge_id, is_open=False, patience=0)
    except (Refused, Pruned) as refusal:
        if isinstance(refusal, Refused) and refusal.code in PASSING:
            raise
        store.challenges.annotate(row.table_id, {"coach": False})  # It will never have a review.
        return True
    return not isinstance(found, Waiting)
