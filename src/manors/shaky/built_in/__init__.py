"""The manors that come with the game. Each but the rulebook's is the file of its id beside this module."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from manors.messages import msg, pmsg
from manors.shaky.manor import RULEBOOK, Manor


class Description(NamedTuple):
    title: str
    gist: str


RULEBOOK_ID = "rulebook"
BUILT_IN = {
    RULEBOOK_ID: Description(RULEBOOK.name, msg("The rulebook’s box of eight rooms.")),
    "cottage": Description(pmsg("manor", "The Cottage"), msg("Four rooms, for the smallest players.")),
    "rotunda": Description(pmsg("manor", "The Rotunda"), msg("Every way leads round one pillar.")),
    "snug": Description(pmsg("manor", "The Snug"), msg("Park things on a rug, and shake to free them.")),
    "icehouse": Description(pmsg("manor", "The Ice House"), msg("Nothing stays still on the ice.")),
    "mill": Description(
        pmsg("manor", "The Old Mill"), msg("Small things take short cuts through mouseholes.")
    ),
    "tower": Description(pmsg("manor", "The Tower"), msg("One winding stair, from the cellar to the stars.")),
    "cloister": Description(
        pmsg("manor", "The Cloister"), msg("A ring of rooms. Which way round is quicker?")
    ),
    "maze": Description(
        pmsg("manor", "The Maze"), msg("Twelve rooms, with dead ends and a little of everything.")
    ),
}


@cache
def built_in_manor(manor_id: str) -> Manor:
    if manor_id not in BUILT_IN:
        raise ValueError(f"There is no manor called {manor_id!r}. Choose from {', '.join(BUILT_IN)}.")
    if manor_id == RULEBOOK_ID:
        return RULEBOOK
    text = Path(__file__).with_name(f"{manor_id}.toml").read_text(encoding="utf-8")
    return Manor.from_json(tomllib.loads(text))


def built_in_id(manor: Manor) -> str | None:
    """The built-in manor with this content, whatever it is called."""
    return next((each for each in BUILT_IN if built_in_manor(each).fingerprint == manor.fingerprint), None)


def title_of(manor: Manor) -> str:
    """A built-in manor's name is a message. A name that someone typed stays as it is."""
    manor_id = built_in_id(manor)
    return BUILT_IN[manor_id].title if manor_id and BUILT_IN[manor_id].title == manor.name else manor.name
