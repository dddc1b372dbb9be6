"""The rank that a final score earns."""

RANKS = {
    "Cowardly Craven": 1,
    "Dubious Doubter": 16,
    "Passable Pathfinder": 31,
    "Showy Seeker": 46,
    "Wonderful Wanderer": 61,
    "Manor Master": 86,
}
"""Each rank with its lowest score, from low to high."""


def rank(score: int) -> str | None:
    """The rank of a total over three rounds. A score of 0 has none."""
    return next((name for name, lowest in reversed(RANKS.items()) if score >= lowest), None)
