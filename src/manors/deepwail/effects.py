"""What cards do: the words of an effect, how they are spelled, and the sentences that players read."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Self, TypeVar

from manors.deepwail.spelling import Unreadable, quoted, suggestion, tidy
from manors.messages import capitalised, joined, listed, msg, pmsg

MOST_STEPS = 6


class Word(StrEnum):
    PANIC = "panic"
    CALM = "calm"
    EXHAUST = "exhaust"
    UNEXHAUST = "unexhaust"
    SHUFFLE_BACK = "shuffle back"
    HURRY = "hurry"
    ESCAPE = "escape"
    PEEK = "peek"
    SHUFFLE = "shuffle"
    NOTHING = "nothing"


class Rule(StrEnum):
    """What holds while the Entrance is the current location."""

    NO_PANIC = "no panic"
    NO_ABILITIES = "no abilities"


Step = tuple[Word, ...]  # The player picks one word that can be carried out.
Term = TypeVar("Term", Word, Rule)

CARD_WORDS = tuple(word for word in Word if word not in (Word.PEEK, Word.SHUFFLE))
ABILITY_WORDS = tuple(word for word in Word if word is not Word.UNEXHAUST)

NAMES = {
    Word.PANIC: pmsg("effect word", "Panic"),
    Word.CALM: pmsg("effect word", "Calm"),
    Word.EXHAUST: pmsg("effect word", "Exhaust"),
    Word.UNEXHAUST: pmsg("effect word", "Unexhaust"),
    Word.SHUFFLE_BACK: pmsg("effect word", "Shuffle back"),
    Word.HURRY: pmsg("effect word", "Hurry"),
    Word.ESCAPE: pmsg("effect word", "Escape"),
    Word.PEEK: pmsg("effect word", "Peek"),
    Word.SHUFFLE: pmsg("effect word", "Shuffle"),
    Word.NOTHING: pmsg("effect word", "Nothing"),
}

PHRASES: dict[Word | Rule, str] = {
    # Translators: each "effect" stands alone, in a list with "or", and after "Then" or "You may".
    Word.PANIC: pmsg("effect", "PANIC"),
    Word.CALM: pmsg("effect", "calm a character"),
    Word.EXHAUST: pmsg("effect", "exhaust a character"),
    Word.UNEXHAUST: pmsg("effect", "unexhaust a character"),
    Word.SHUFFLE_BACK: pmsg("effect", "shuffle a visited location back"),
    Word.HURRY: pmsg("effect", "hurry on"),
    Word.ESCAPE: pmsg("effect", "escape"),
    Word.PEEK: pmsg("effect", "peek at the next card"),
    Word.SHUFFLE: pmsg("effect", "shuffle the deck"),
    Word.NOTHING: pmsg("effect", "do nothing"),
    Rule.NO_PANIC: pmsg("while you are here", "PANIC does nothing"),
    Rule.NO_ABILITIES: pmsg("while you are here", "abilities cannot be used"),
}

MEANINGS = {
    Word.PANIC: msg("Flip a CALM character. If both are already TERRIFIED, the round ends with 0 EP."),
    Word.CALM: msg("Flip a TERRIFIED character to CALM."),
    Word.EXHAUST: msg("Turn a character sideways, without using their ability."),
    Word.UNEXHAUST: msg("Turn an exhausted character upright again."),
    Word.SHUFFLE_BACK: msg("Shuffle a covered location, not the Entrance, into the deck. Its EP is lost."),
    Word.HURRY: msg("You cannot leave until the next card is revealed."),
    Word.ESCAPE: msg("The round ends at once, and the current location scores too."),
    Word.PEEK: msg("Look at the top card of the deck."),
    Word.SHUFFLE: msg("Shuffle the deck."),
    Word.NOTHING: msg("Nothing happens."),
}

BY_HAND = "by hand:"
_WRITTEN_BY_HAND = re.compile(r"by[ _-]?hand ?:(.*)", re.IGNORECASE)
NONE = ("", "-", "–", "—", "none")  # Ways to write that there is no effect.


@dataclass(frozen=True, slots=True)
class Effect:
    """Steps in order, or words that the player carries out by hand. It is false if it has neither."""

    steps: tuple[Step, ...] = ()
    by_hand: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        written, by_hand = _split(text)
        _refuse_unknown((word for step in written for word in step), Word)
        if len(written) > MOST_STEPS:
            raise Unreadable(
                msg(
                    "An effect has at most {most} steps, and this has {count}.",
                    most=MOST_STEPS,
                    count=len(written),
                )
            )
        return cls(tuple(tuple(map(Word, dict.fromkeys(step))) for step in written), by_hand)

    def __bool__(self) -> bool:
        return bool(self.steps or self.by_hand)

    def __str__(self) -> str:
        """The plain spelling, which `parse` reads back."""
        return _spell((" or ".join(step) for step in self.steps), self.by_hand)

    @property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for step in self.steps for word in step)

    @property
    def sentence(self) -> str:
        return self.by_hand or _sentences(self.steps)


@dataclass(frozen=True, slots=True)
class Standing:
    """The Entrance's effect: standing rules in place of steps."""

    no_panic: bool = False
    no_abilities: bool = False
    by_hand: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        written, by_hand = _split(text)
        rules = [rule for step in written for rule in step]
        _refuse_unknown(rules, Rule)
        if len(rules) > len(written):
            raise Unreadable(msg('The Entrance offers no choice: join its rules with a comma, not "or".'))
        return cls(Rule.NO_PANIC in rules, Rule.NO_ABILITIES in rules, by_hand)

    def __bool__(self) -> bool:
        return bool(self.rules or self.by_hand)

    def __str__(self) -> str:
        return _spell(self.rules, self.by_hand)

    @property
    def rules(self) -> tuple[Rule, ...]:
        return (Rule.NO_PANIC,) * self.no_panic + (Rule.NO_ABILITIES,) * self.no_abilities

    @property
    def sentence(self) -> str:
        if not self.rules:
            return self.by_hand
        return msg("While you are here, {rules}.", rules=listed(PHRASES[rule] for rule in self.rules))


def _split(text: str) -> tuple[list[list[str]], str]:
    """The words of each step as they were written, or the text after `by hand:`."""
    text = tidy(text)
    if match := _WRITTEN_BY_HAND.fullmatch(text):
        if not match[1].strip():
            # Translators: "by hand:" and "or" are typed in English in a deck's file, here and below.
            raise Unreadable(msg('Say what to do after "by hand:".'))
        return [], match[1].strip()
    folded = unicodedata.normalize("NFKC", text).casefold()
    if folded in NONE:
        return [], ""
    steps = [[word.strip() for word in re.split(r"\bor\b", step)] for step in folded.split(",")]
    if not all(word for step in steps for word in step):
        raise Unreadable(msg('A word is missing beside a comma or an "or" in {text}.', text=quoted(text)))
    return steps, ""


def _refuse_unknown(written: Iterable[str], vocabulary: type[Term]) -> None:
    known = [term.value for term in vocabulary]
    unknown = [word for word in dict.fromkeys(written) if word not in known]
    if unknown:
        raise Unreadable(*(_explain(word, known) for word in unknown[:MOST_STEPS]))


def _explain(word: str, known: list[str]) -> str:
    if re.search(r"\bby.?hand\b", word):
        return msg('Start the whole effect with "by hand:", colon included, to write it in your own words.')
    parts = {"word": quoted(word), "known": ", ".join(known)}
    if word in PHRASES:
        return msg("{word} does not belong on this kind of card. Use: {known}.", **parts)
    if len(re.findall(rf"\b(?:{'|'.join(sorted(known, key=len, reverse=True))})\b", word)) > 1:
        if Word.PANIC in known:
            return msg('{word} is several words. Put a comma between them, or "or" between choices.', **parts)
        return msg("{word} is several words. Put a comma between them.", **parts)
    hint = suggestion(word, known) or msg('Use {known}, or start with "by hand:".', **parts)
    return joined([msg("{word} is not an effect word.", **parts), hint])


def _spell(parts: Iterable[str], by_hand: str) -> str:
    return f"{BY_HAND} {by_hand}" if by_hand else ", ".join(parts)


@lru_cache(maxsize=1024)
def _sentences(steps: tuple[Step, ...]) -> str:
    return joined(_sentence(step, is_first=not index) for index, step in enumerate(steps))


def _sentence(step: Step, is_first: bool) -> str:
    phrases = [PHRASES[word] for word in step if word is not Word.NOTHING]
    actions = listed(phrases or [PHRASES[Word.NOTHING]], "or")
    if phrases and Word.NOTHING in step:
        wording = msg("You may {actions}.") if is_first else msg("Then you may {actions}.")
        return wording.format(actions=actions)
    if is_first:
        # Translators: a sentence on a card, made of one effect or a list of them.
        return capitalised(msg("{actions}.", actions=actions))
    return msg("Then {actions}.", actions=actions)
