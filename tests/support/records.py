"""Finished games, written straight into a store, with the details that the two adapters give them."""

from manors.deepwail.ranks import RANKS, rank
from manors.storage.log import Commit, Head, NewRecord, StoredEvent
from manors.storage.schema import new_id


def keep(store, player, game, *records):
    """Store one table that left these (category, score, detail) records, and return its id."""
    head = Head(new_id(), game, None, b"secret", player, {0: player})
    store.log.create(
        head,
        Commit(
            [StoredEvent(1, {"type": "played"}, None)],
            "",
            unlisted=True,
            records=[NewRecord(player, *each) for each in records],
        ),
    )
    return head.id


def deepwail_game(store, player, total, category=None, **more):
    detail = {
        "deck": "Starter",
        "players": 1,
        "calm": False,
        "characters": ["Mabel", "Otis"],
        "coach": True,
    } | more
    if total is not None:
        detail |= {"total": total, "rank": rank(total), "ranks": list(RANKS)}
    usual = f"{['solo', 'duo'][detail['players'] - 1]}:{detail['deck']}:{detail['calm']}"
    return keep(store, player, "deepwail", (category or usual, None if "unranked" in more else total, detail))


def trial(store, player, splits, game="1", day=None):
    detail = {"game": game, "rounds": [1, 2, 3, 4, 5], "splits": splits, "daily": day}
    categories = [f"trial:{game}", *([f"daily:{game}:{day}"] if day else [])]
    return keep(store, player, "shaky", *((category, sum(splits), detail) for category in categories))


def match(store, player, points):
    """`points` is by name, the player's own first."""
    scores = list(points.values())
    detail = {"game": "2", "rounds": list(range(1, sum(scores) + 1)), "names": list(points), "points": scores}
    return keep(
        store, player, "shaky", ("match", scores[0], detail | {"seat": 0, "won": scores[0] == max(scores)})
    )


def a_long_career(store, player):
    """Something for every part of the page."""
    for game, total in enumerate([12, 31, 0, 27, 44, 38, 52, 47, 35, 63]):
        deepwail_game(
            store, player, total, mistakes=(20 - game * 1.7) * (1, 0.6, 1.2)[game % 3], exact=game != 4
        )
    deepwail_game(
        store,
        player,
        41,
        players=2,
        calm=True,
        coach=False,
        deck="Zażółć gęślą jaźń w starym dworze nad rzeką Łyną",
    )
    deepwail_game(store, player, 55, "daily:2026-03-01", mistakes=2.5)
    deepwail_game(store, player, None, "daily:2026-03-02")
    deepwail_game(store, player, 90, "unranked", unranked="The tutor was on.", mistakes=0.0)
    trial(store, player, [12.3, 20.1, 18.0, 64.2, 31.9])
    trial(store, player, [9.9, 14.0, 17.5, 22.2, 26.0], day="2026-03-01")
    trial(store, player, [21.0, 34.4, 47.5, 82.2, 125.0], game="2")
    match(store, player, {"Ada": 5, "Bo": 3})
    match(store, player, {"Ada": 2, "ليلى": 5, "W" * 24: 4, "小明": 0})
