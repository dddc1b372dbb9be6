"""Who may see a game that was played on a challenge's cards."""

from manors.messages import msg
from manors.storage import Store
from manors.storage.challenges import Challenge, Row
from manors.storage.log import Head
from manors.storage.tries import ChallengeKind
from manors.tables.adapter import Adapters, Json, Refused
from manors.tables.challenges import challenge_behind, find_challenge, spectated
from manors.tables.history import History, read_history


def spoils() -> Refused:
    return Refused(
        "forbidden", msg("This game would give the cards away. Finish your own first try to see it.")
    )


def would_spoil(store: Store, table_id: str, settings: Json, player_id: str) -> bool:
    """Whether a table shows cards that the player may still meet in a first try elsewhere."""
    challenge = challenge_behind(store, table_id, settings)
    if challenge is None or challenge.kind == ChallengeKind.DESIGN:
        return False
    if (own := store.challenges.row_of(challenge.id, player_id)) is not None:
        return not own.ended and own.table_id != table_id
    # Only a daily game closes for good. A host may open theirs again.
    return not (challenge.kind == ChallengeKind.DAILY and challenge.is_closed)


def early_watchers(store: Store, head: Head, settings: Json) -> list[str]:
    """Those who joined a lobby, such as a daily game's, and must leave it before its cards are shown."""
    if "challenge" not in settings:
        return []
    watchers = store.log.member_ids(head.id) - set(head.players.values())
    return [watcher for watcher in watchers if would_spoil(store, head.id, settings, watcher)]


def may_compare(challenge: Challenge, player_id: str, own: Row | None) -> bool:
    """Whether the games behind a board's rows are open to a player, whose first try is `own`."""
    if challenge.kind == ChallengeKind.DESIGN:
        return player_id == challenge.host_id
    return own is not None and own.ended


def rival_history(store: Store, games: Adapters, table_id: str, player_id: str) -> History:
    """A table for one of its members, or a finished game on a board for those who may compare theirs."""
    row = store.challenges.row(table_id)
    if row is None or row.hidden or not row.ended or store.log.head(table_id, player_id):
        return read_history(store, games, table_id, player_id)
    challenge = find_challenge(store, games, row.challenge_id)
    if not may_compare(challenge, player_id, store.challenges.row_of(challenge.id, player_id)):
        raise spoils()
    return spectated(store, games, table_id)
