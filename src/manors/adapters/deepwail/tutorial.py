"""The first game: two rounds of a stacked deck that teach one thing at a time, then one played freely."""

from typing import NamedTuple

from manors.adapters.deepwail.sitting import Mode, Sitting
from manors.deepwail.effects import Word
from manors.deepwail.game import LEAVE, REVEAL
from manors.deepwail.state import Act, Action

MABEL, OTIS = 0, 1
CHARACTERS = ["Mabel", "Otis"]


class Lesson(NamedTuple):
    text: str
    about: str  # The part of the table to point at.
    actions: tuple[Action, ...] = (REVEAL,)
    card: str | None = None  # What a reveal turns up, if it is not left to chance.


LESSONS = (
    Lesson("Help Mabel and Otis explore the manor, one card at a time.", "deck", card="Library"),
    Lesson("Locations are worth points, called EP. But the top one never scores.", "locations", card="Crypt"),
    Lesson("The Library is covered, so its 4 EP are yours. Now cover the Crypt.", "score", card="Cellar"),
    Lesson("Points are safe only once you leave. Take these home.", "score", (LEAVE,)),
    Lesson("A night has three rounds, and their scores add up.", "score", card="Nursery"),
    Lesson("The manor holds more than rooms. Go on…", "deck", card="The Deep Wail"),
    Lesson(
        "An encounter always happens. PANIC terrifies a character: choose Otis.",
        "encounters",
        (Action(Word.PANIC, OTIS),),
    ),
    Lesson(
        "A character can lie sideways to use an ability. Let Mabel calm him.",
        "characters",
        (Action(Act.ABILITY, MABEL),),
    ),
    Lesson("A location’s effect happens only if you come to it again.", "locations", card="Cellar"),
    Lesson("Three more Cellars are in the deck. Tap the deck at any time to count.", "deck", card="Cellar"),
    Lesson(
        "The Cellar again, so its PANIC happens. You choose who.",
        "characters",
        (Action(Word.PANIC, MABEL), Action(Word.PANIC, OTIS)),
    ),
    Lesson("PANIC with both TERRIFIED loses the whole round. Leave while you can.", "characters", (LEAVE,)),
    Lesson("Terror lasts into the next round. This one is yours: how far dare you go?", "characters"),
)


def lesson(sitting: Sitting) -> Lesson | None:
    """The lesson that the next action answers, or the last action did if its card is still to be drawn."""
    if sitting.mode is not Mode.TUTORIAL:
        return None
    done = sum(move.action is not None for move in sitting.moves) - bool(sitting.state.drawing)
    return LESSONS[done] if done < len(LESSONS) else None
