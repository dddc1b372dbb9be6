"""The first events of a table: a new one, or the next game of a finished one."""

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from manors.messages import listed, msg
from manors.storage import Conflict, Store
from manors.storage.errors import TryUnderWay
from manors.storage.log import Commit, Head, NewRecord
from manors.storage.schema import new_id
from manors.tables.adapter import Adapter, Adapters, AlreadyOpen, Context, Decision, Json, Refused
from manors.tables.challenges import (
    CODE_TRIES,
    ChallengeKind,
    end_if_lost,
    find_challenge,
    prepare_try,
    try_change,
    under_way,
)
from manors.tables.cup import fixed_settings, moved_on
from manors.tables.history import TableState, stored
from manors.tables.listing import summary_of
from manors.tables.names import new_code
from manors.tables.party import Party
from manors.tables.protocol import TableRequest
from manors.tables.seating import Seating, require_seat_count, seat_added


def configured(asked: Json, settings: Json) -> Json:
    return {"type": "table.configured", "asked": asked, "settings": settings}


def commit_of(
    game: Adapter[Any],
    after: TableState,
    decision: Decision,
    players: Mapping[int, str],
    move_key: str | None = None,
) -> Commit:
    """A decision as it is stored. `after` is the state that it leads to."""
    started = after.game is not None
    return Commit(
        events=[
            stored(game, event, None if index else move_key) for index, event in enumerate(decision.events)
        ],
        summary=summary_of(game, after.game),
        unlisted=started and not game.is_worth_resuming(after.game),
        records=[
            NewRecord(
                players[record.seat], record.category, record.score, record.detail, record.first_try_only
            )
            for record in decision.records
            if record.seat in players
        ],
        blobs=decision.blobs,
    )


def game_named(games: Adapters, name: str) -> Adapter[Any]:
    if (game := games.get(name)) is None:
        raise Refused("malformed", msg("There is no such game. Choose {games}.", games=listed(games, "or")))
    return game


def open_table(store: Store, games: Adapters, player_id: str, request: TableRequest) -> Head:
    game = game_named(games, request.game)
    try:
        return _open_new(store, game, player_id, request)
    except AlreadyOpen as already:
        if end_if_lost(store, games, already.table_id):
            return _open_new(store, game, player_id, request)
        if (head := store.log.head(already.table_id, player_id)) is None:
            raise
        return head


def _settings_of_try(store: Store, game: Adapter[Any], player_id: str, request: TableRequest) -> Json:
    challenge = find_challenge(store, {game.name: game}, request.challenge or "")
    if request.settings or [(seat.bot, seat.options or {}) for seat in request.seats] != [(None, {})]:
        raise Refused("illegal", msg("A try has one player, and the challenge’s own settings."))
    return prepare_try(store, game, challenge, player_id)


def _open_new(store: Store, game: Adapter[Any], player_id: str, request: TableRequest) -> Head:
    if request.challenge is None:
        settings = game.prepare(request.settings, player_id, store)
    else:
        settings = _settings_of_try(store, game, player_id, request)
        request = request.model_copy(update={"start": True})
    events = [configured(request.settings, settings)]
    seating = Seating(game, TableState().after(game, events), {})
    require_seat_count(game, seating.state.settings, len(request.seats), starting=request.start)
    remembered = store.players.name(player_id)
    for seat in request.seats:
        if seat.bot is not None:
            change = seating.add_bot(seat.bot)
        else:
            change = seating.sit(
                player_id, remembered if seat.name is None and not seating.players else seat.name
            )
        events.append(change.event | ({"options": game.seat_options(seat.options)} if seat.options else {}))
        seating = Seating(game, seating.state.after(game, events[-1:]), change.players or seating.players)

    head, commit = _first_commit(game, player_id, seating.players, events, start=request.start)
    own = seating.state.seats[min(seating.players)] if seating.players else None
    if remembered is None and own is not None and own.ready_made is None:
        store.players.remember_name(player_id, own.name)
    for _ in range(CODE_TRIES):
        head = replace(head, code=None if request.start else new_code())
        try:
            store.log.create(head, commit)
        except Conflict:
            continue
        except TryUnderWay as first:
            raise under_way(first.table_id) from None
        return head
    raise Refused("limit", msg("Every join code is in use. Try again later."))


def sequel(
    store: Store, game: Adapter[Any], head: Head, state: TableState, host_id: str
) -> tuple[Head, Commit]:
    """The same game for the same people. A table with a join code goes back to its lobby."""
    kept = [number for number, seat in enumerate(state.seats) if seat.bot or number in head.players]
    players = {place: head.players[number] for place, number in enumerate(kept) if number in head.players}
    seats = [state.seats[number] for number in kept]
    party = _next_party(game, head, state, kept)
    state = replace(state, asked=state.asked | fixed_settings(game, party))
    events = [
        configured(state.asked, _settings_again(store, game, state, host_id)),
        *(seat_added(seat.stored_name, seat.bot, seat.options) for seat in seats),
        {"type": "table.party_carried", "party": party.to_json()},
    ]
    start = head.code is None
    require_seat_count(game, events[0]["settings"], len(kept), starting=start)
    new, commit = _first_commit(game, host_id, players, events, start=start)
    return replace(new, code=head.code), commit


def _next_party(game: Adapter[Any], head: Head, state: TableState, kept: Sequence[int]) -> Party:
    party = moved_on(game, state.party.after_game(game.outcome(state.game)))
    for seat in reversed(range(len(state.seats))):
        if seat not in kept:
            party = party.without_guest(seat, state.left_by.get(seat))
    return replace(party, key=party.key or head.secret.hex())


def _settings_again(store: Store, game: Adapter[Any], state: TableState, host_id: str) -> Json:
    """After a try comes another at the same challenge, and after a daily game the one of today."""
    if (tried := state.settings.get("challenge")) is None or (
        tried["kind"] == ChallengeKind.DAILY and state.asked
    ):
        return game.prepare_again(state.asked, state.settings, host_id, store)
    return prepare_try(store, game, find_challenge(store, {game.name: game}, tried["id"]), host_id)


def _first_commit(
    game: Adapter[Any], host_id: str, players: Mapping[int, str], events: Sequence[Json], *, start: bool
) -> tuple[Head, Commit]:
    head = Head(new_id(), game.name, None, secrets.token_bytes(32), host_id, players)
    state = TableState().after(game, events)
    decision = Decision()
    if start:
        decision = game.start(Context(head.id, state.settings, state.seats, {}, time.time(), head.secret))
        state = state.after(game, decision.events)
    commit = commit_of(game, state, replace(decision, events=[*events, *decision.events]), players)
    return head, replace(commit, players=players, try_change=try_change(game, TableState(), state, players))
