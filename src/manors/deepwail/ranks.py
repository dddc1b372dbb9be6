"""The rank that a final score earns, and the picture that goes with it."""

from collections.abc import Mapping

Ranks = Mapping[str, int]  # Each rank's name and its lowest total, from low to high.

RANKS = {
    "Cowardly Craven": 1,
    "Dubious Doubter": 16,
    "Passable Pathfinder": 31,
    "Showy Seeker": 46,
    "Wonderful Wanderer": 61,
    "Manor Master": 86,
}
"""The rulebook's ranks, which hold for every deck that has none of its own."""

_PICTURES = (
    "ending-cowardly-craven",
    "ending-dubious-doubter",
    "ending-passable-pathfinder",
    "ending-showy-seeker",
    "ending-wonderful-wanderer",
    "ending-manor-master",
)


def rank(score: int, ranks: Ranks = RANKS) -> str | None:
    """The rank of a total over three rounds. A total below the lowest rank, such as 0, has none."""
    index = rank_index(score, ranks)
    return None if index is None else list(ranks)[index]


def rank_index(score: int, ranks: Ranks = RANKS) -> int | None:
    """The position of a total's rank, counted from 0 for the lowest."""
    earned = sum(score >= lowest for lowest in ranks.values())
    return earned - 1 if earned else None


def rank_picture(index: int | None, count: int = len(RANKS)) -> str:
    """The picture for the rank at this position among `count`. The highest always gets the grandest."""
    if index is None:
        return "ending-none"
    share = index / (count - 1) if count > 1 else 1
    return _PICTURES[round(share * (len(_PICTURES) - 1))]


def ending_picture(score: int, ranks: Ranks = RANKS) -> str:
    """The picture that closes a game with this total."""
    return rank_picture(rank_index(score, ranks), len(ranks))
