"""A table's line in a list of games. Facts are stored, and worded for each reader."""

from typing import Any

from manors.messages import msg, pmsg
from manors.storage.log import Summary
from manors.tables.adapter import Adapter


def summary_of(game: Adapter[Any], state: Any) -> Summary:
    """`state` is None in the lobby."""
    return {} if state is None else game.summary(state)


def summary_text(game: Adapter[Any], summary: Summary | None) -> str:
    if isinstance(summary, str):  # The first release stored sentences.
        return summary
    if summary == {}:
        return msg("Waiting for players")
    try:
        if summary is not None:
            return game.describe(summary)
    except (LookupError, TypeError, ValueError):  # One damaged line must not cost the player the list.
        pass
    return pmsg("a saved game", "Damaged")
