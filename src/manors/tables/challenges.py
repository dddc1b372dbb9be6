"""Making challenges and trying them. A game's own part is its `ChallengeRules`."""

import hmac
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Any

from manors.messages import msg
from manors.storage import Conflict, Pruned, Store, Unavailable
from manors.storage.challenges import Challenge, Row
from manors.storage.codes import CODE_LIFETIME
from manors.storage.schema import new_id
from manors.storage.tries import ChallengeKind, Entrant, Progress, TryChange
from manors.tables.adapter import Adapter, Adapters, AlreadyOpen, Json, Refused
from manors.tables.challenge_rules import ChallengeRules, Column, Standing
from manors.tables.history import History, TableState, history_of, replay
from manors.tables.names import new_code

__all__ = ["Challenge", "ChallengeKind", "ChallengeRules", "Column", "Row", "Standing"]

CODE_TRIES = 20


def no_such_challenge() -> Refused:
    return Refused("missing", msg("There is no such challenge. Its host may have deleted it."))


def under_way(table_id: str) -> AlreadyOpen:
    return AlreadyOpen(table_id, msg("Finish your first try before you begin another."))


def rules_of(game: Adapter[Any]) -> ChallengeRules[Any]:
    if game.challenges is None:
        raise Refused("illegal", msg("This game has no challenges."))
    return game.challenges


def find_challenge(store: Store, games: Adapters, challenge_id: str) -> Challenge:
    challenge = store.challenges.get(challenge_id)
    if challenge is None or challenge.game not in games:
        raise no_such_challenge()
    return challenge


def challenge_behind(store: Store, table_id: str, settings: Json) -> Challenge | None:
    """The challenge that a table is a try at, or was made into."""
    if row := store.challenges.row(table_id):
        return store.challenges.get(row.challenge_id)
    return store.challenges.get(settings["challenge"]["id"]) if "challenge" in settings else None


def make_from_run(store: Store, game: Adapter[Any], history: History, player_id: str) -> Challenge:
    if history.state is None or not game.is_over(history.state):
        raise Refused("illegal", msg("This game is not over yet."))
    is_solo = len(history.seats) == 1 and not history.seats[0].predecessors
    if not (is_solo and history.viewer.seats):
        raise Refused("forbidden", msg("A challenge is made from a game that you played alone."))
    setup = rules_of(game).from_run(history)
    challenge = Challenge(new_id(), game.name, ChallengeKind.RUN, history.id, player_id, setup)
    progress = _progress(game, history.state, history.settings)
    entrant = Entrant(player_id, store.players.name(player_id) or history.seats[0].stored_name)
    store.challenges.create(challenge, TryChange(challenge.id, progress, entrant))
    first = challenge_behind(store, history.id, {}) or challenge
    if first.id != challenge.id:  # Of two requests at once, the one that has the game's row stands.
        store.challenges.delete(challenge.id)
    return first


def make_from_settings(
    store: Store, game: Adapter[Any], asked: Json, player_id: str, design: str | None
) -> Challenge:
    setup = rules_of(game).from_settings(asked, player_id, store, design is not None)
    kind = ChallengeKind.PARTY if design is None else ChallengeKind.DESIGN
    challenge = Challenge(new_id(), game.name, kind, design, player_id, setup)
    store.challenges.create(challenge)
    return challenge


def today() -> date:
    """A server's day is the same for all its players."""
    return datetime.now(UTC).date()


def end_of(day: date) -> float:
    return (datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(days=1)).timestamp()


def daily_challenge(store: Store, game: str, key: str, setup: Json, ends_at: float) -> Challenge:
    """The server's own challenge for one day. Its id is fixed, so that two requests at once make one."""
    fixed_id = hmac.digest(store.secret(), f"challenge/{game}/{key}".encode(), "sha256").hex()[:20]
    new = Challenge(fixed_id, game, ChallengeKind.DAILY, key, None, setup, ends_at)
    if (made := store.challenges.get(new.id)) is None:
        store.challenges.create(new)
    return made or new


def daily_try(store: Store, game: str, key: str, setup: Json, ends_at: float, player_id: str) -> Json:
    """What a game adds to the settings of a daily table. Raises `AlreadyOpen`."""
    return _mark_of_try(store, daily_challenge(store, game, key, setup, ends_at), player_id)


def prepare_try(store: Store, game: Adapter[Any], challenge: Challenge, player_id: str) -> Json:
    """The settings of a try. Raises `AlreadyOpen`, even once the challenge has closed."""
    mark = _mark_of_try(store, challenge, player_id)
    if challenge.is_closed:
        raise Refused("illegal", msg("This challenge is closed."))
    return rules_of(game).prepare_try(challenge, player_id, store) | mark


def _mark_of_try(store: Store, challenge: Challenge, player_id: str) -> Json:
    first = store.challenges.row_of(challenge.id, player_id)
    if first is not None and not first.ended:
        raise under_way(first.table_id)
    return {"challenge": {"id": challenge.id, "kind": str(challenge.kind), "counts": first is None}}


def end_if_lost(store: Store, games: Adapters, table_id: str) -> bool:
    """End a first try that can never be finished, so that it holds nobody up. True if it was one."""
    try:
        replay(store, games, table_id)
    except (Refused, Pruned):
        store.challenges.end_without_result(table_id)
        return True
    return False


def try_change(
    game: Adapter[Any], before: TableState, after: TableState, players: Mapping[int, str]
) -> TryChange | None:
    """What a step from one state to the next does to a board."""
    if "challenge" not in after.settings or after.game is None:
        return None
    challenge_id = after.settings["challenge"]["id"]
    progress = _progress(game, after.game, after.settings)
    if before.game is None:
        return TryChange(
            challenge_id, progress, Entrant(players[0], after.seats[0].stored_name) if players else None
        )
    is_same = progress == _progress(game, before.game, before.settings)
    return None if is_same else TryChange(challenge_id, progress)


def _progress(game: Adapter[Any], state: Any, settings: Json) -> Progress:
    rules = rules_of(game)
    standing = rules.standing(state, settings)
    so_far = sum(standing.rounds) if standing.score is None else standing.score
    return Progress(
        rounds=list(standing.rounds),
        score=standing.score,
        ended=standing.score is not None or game.is_over(state),
        unranked=standing.unranked,
        detail=standing.detail,
        merit=so_far if rules.lowest_wins else -so_far,
    )


def working_code(store: Store, challenge: Challenge) -> str | None:
    """Someone has come to the challenge, so it needs a code that works for a good while yet."""
    if challenge.is_closed:
        return None
    if challenge.code is not None and challenge.visited_at > time.time() - CODE_LIFETIME / 2:
        return challenge.code
    with suppress(Unavailable):  # With a full disk, a board can still be looked at.
        for _ in range(CODE_TRIES):
            with suppress(Conflict):
                return store.challenges.keep_code(challenge.id, new_code())
    return None


def spectated(store: Store, games: Adapters, table_id: str) -> History:
    """A table as a spectator would study it. The caller has checked who is asking."""
    return history_of(replay(store, games, table_id), None)
