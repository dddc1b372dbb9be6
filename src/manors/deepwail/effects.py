"""What cards do: the words of an effect, how they are spelled, and the sentences that players read."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self, TypeVar

from manors.deepwail.spelling import Unreadable, quoted, suggestion, tidy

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

PHRASES: dict[Word | Rule, str] = {
    Word.PANIC: "PANIC",
    Word.CALM: "calm a character",
    Word.EXHAUST: "exhaust a character",
    Word.UNEXHAUST: "unexhaust a character",
    Word.SHUFFLE_BACK: "shuffle a visited location back",
    Word.HURRY: "hurry on",
    Word.ESCAPE: "escape",
    Word.PEEK: "peek at the next card",
    Word.SHUFFLE: "shuffle the deck",
    Word.NOTHING: "do nothing",
    Rule.NO_PANIC: "PANIC does nothing",
    Rule.NO_ABILITIES: "abilities cannot be used",
}

MEANINGS = {
    Word.PANIC: "Flip a CALM character. If both are already TERRIFIED, the round ends with 0 EP.",
    Word.CALM: "Flip a TERRIFIED character to CALM.",
    Word.EXHAUST: "Turn a character sideways, without using their ability.",
    Word.UNEXHAUST: "Turn an exhausted character upright again.",
    Word.SHUFFLE_BACK: "Shuffle a covered location, not the Entrance, into the deck. Its EP is lost.",
    Word.HURRY: "You cannot leave until the next card is revealed.",
    Word.ESCAPE: "The round ends at once, and the current location scores too.",
    Word.PEEK: "Look at the top card of the deck.",
    Word.SHUFFLE: "Shuffle the deck.",
    Word.NOTHING: "Nothing happens.",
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
            raise Unreadable(f"An effect has at most {MOST_STEPS} steps, and this has {len(written)}.")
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
        return self.by_hand or " ".join(
            _sentence(("then " if index else "") + _phrase(step)) for index, step in enumerate(self.steps)
        )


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
            raise Unreadable('The Entrance offers no choice: join its rules with a comma, not "or".')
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
        return f"While you are here, {' and '.join(PHRASES[rule] for rule in self.rules)}."


def _split(text: str) -> tuple[list[list[str]], str]:
    """The words of each step as they were written, or the text after `by hand:`."""
    text = tidy(text)
    if match := _WRITTEN_BY_HAND.fullmatch(text):
        if not match[1].strip():
            raise Unreadable('Say what to do after "by hand:".')
        return [], match[1].strip()
    folded = unicodedata.normalize("NFKC", text).casefold()
    if folded in NONE:
        return [], ""
    steps = [[word.strip() for word in re.split(r"\bor\b", step)] for step in folded.split(",")]
    if not all(word for step in steps for word in step):
        raise Unreadable(f'A word is missing beside a comma or an "or" in {quoted(text)}.')
    return steps, ""


def _refuse_unknown(written: Iterable[str], vocabulary: type[Term]) -> None:
    known = [term.value for term in vocabulary]
    unknown = [word for word in dict.fromkeys(written) if word not in known]
    if unknown:
        raise Unreadable(*(_explain(word, known) for word in unknown[:MOST_STEPS]))


def _explain(word: str, known: list[str]) -> str:
    if re.search(r"\bby.?hand\b", word):
        return 'Start the whole effect with "by hand:", colon included, to write it in your own words.'
    if word in PHRASES:
        return f"{quoted(word)} does not belong on this kind of card. Use: {', '.join(known)}."
    if len(re.findall(rf"\b(?:{'|'.join(sorted(known, key=len, reverse=True))})\b", word)) > 1:
        choices = ', or "or" between choices' if Word.PANIC in known else ""
        return f"{quoted(word)} is several words. Put a comma between them{choices}."
    hint = suggestion(word, known) or f'Use {", ".join(known)}, or start with "by hand:".'
    return f"{quoted(word)} is not an effect word. {hint}"


def _spell(parts: Iterable[str], by_hand: str) -> str:
    return f"{BY_HAND} {by_hand}" if by_hand else ", ".join(parts)


def _phrase(step: Step) -> str:
    actions = " or ".join(PHRASES[word] for word in step if word is not Word.NOTHING)
    if not actions:
        return PHRASES[Word.NOTHING]
    return f"you may {actions}" if Word.NOTHING in step else actions


def _sentence(phrase: str) -> str:
    return f"{phrase[0].upper()}{phrase[1:]}."
