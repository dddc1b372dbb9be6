from dataclasses import replace

from manors.storage.log import Commit, Head, NewRecord, StoredEvent
from manors.storage.schema import new_id

AWKWARD = "Łódź \x00 '; DROP TABLE tables; -- 👻"


def commit(*texts, **more):
    return Commit([StoredEvent(1, {"type": "said", "text": text}) for text in texts], AWKWARD, **more)


def new_table(store, *players, code=None, **more):
    head = Head(new_id(), "nim", code, b"\x00\xffsecret", players[0], dict(enumerate(players)))
    store.log.create(head, commit(AWKWARD, players=head.players, **more))
    return replace(head, last_seq=1)


def record(player, category="wins", score=1, **more):
    return NewRecord(player, category, score, {"note": AWKWARD}, **more)
