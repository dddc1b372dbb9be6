"""The first game: two rounds of a stacked deck that teach one thing at a time, then one played freely."""

from typing import NamedTuple

from manors.adapters.deepwail.playthrough import Mode, Playthrough
from manors.deepwail.effects import Word
from manors.deepwail.game import LEAVE, REVEAL
from manors.deepwail.state import Act, Action
from manors.messages import msg

MABEL, OTIS = 0, 1
CHARACTERS = ["Mabel", "Otis"]


class Lesson(NamedTuple):
    text: str
    about: str  # The part of the table to point at.
    actions: tuple[Action, ...] = (REVEAL,)
    card: str | None = None  # What a reveal turns up, if it is not left to chance.


LESSONS = (
    Lesson(msg("Explore the manor, one card at a time."), "deck", card="Crypt"),
    Lesson(msg("Locations score EP, but never the top one. Cover it!"), "locations", card="Library"),
    Lesson(msg("Leave to keep your points."), "score", (LEAVE,)),
    Lesson(msg("A night has three rounds."), "score", card="Cellar"),
    Lesson(msg("A location’s effect waits until you come back."), "locations", card="Cellar"),
    Lesson(msg("The Cellar again! PANIC terrifies someone."), "characters", (Action(Word.PANIC, OTIS),)),
    Lesson(msg("Mabel’s ability can calm him, once."), "characters", (Action(Act.ABILITY, MABEL),)),
    Lesson(msg("Not every card is a location…"), "deck", card="The Deep Wail"),
    Lesson(
        msg("Encounters always happen."), "encounters", (Action(Word.PANIC, MABEL), Action(Word.PANIC, OTIS))
    ),
    Lesson(msg("Two more PANICs would lose the round. Leave!"), "characters", (LEAVE,)),
    Lesson(msg("Terror stays. The last round is yours!"), "characters"),
)


def lesson(playthrough: Playthrough) -> Lesson | None:
    """The lesson that the next action answers, or the last action did if its card is still to be drawn."""
    if playthrough.mode is not Mode.TUTORIAL:
        return None
    done = sum(move.action is not None for move in playthrough.moves) - bool(playthrough.state.drawing)
    return LESSONS[done] if done < len(LESSONS) else None
