"""What the three games are called, and how a time is written."""

from typing import NamedTuple

from manors.messages import joined, msg, number, pmsg


class GameName(NamedTuple):
    name: str
    number: str  # The rulebook's.
    gist: str


GAMES = {
    "1": GameName(
        pmsg("name of a game", "Treasure hunt"),
        msg("Game 1"),
        msg("The meeple and three chests. Each win adds an object to your box."),
    ),
    "2": GameName(
        pmsg("name of a game", "Match the card"),
        msg("Game 2"),
        msg("All twelve objects. Gather the ones on the card."),
    ),
    "variation": GameName(
        pmsg("name of a game", "What’s missing?"),
        msg("Game 2 Variation"),
        msg("All twelve objects. Gather the ones not on the card."),
    ),
}


def format_time(seconds: float) -> str:
    """Such as "18.4 s" or "2:03.5", as the table shows it."""
    minutes, tenths = divmod(int(seconds * 10 + 0.5), 600)
    if minutes:
        return joined([minutes, ":", tenths // 100, number(tenths % 100 / 10, 1)], "")
    return pmsg("a time in seconds", "{seconds}\u00a0s", seconds=number(tenths / 10, 1))
