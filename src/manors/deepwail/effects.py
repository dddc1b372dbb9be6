"""What cards do: the words of an effect, how they are spelled, and the sentences that players read."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self, cast

from manors.messages import capitalised, joined, listed, msg, nmsg, pmsg
from manors.spelling import Unreadable, quoted, suggestion, tidy

MOST_STEPS = 6
MOST_GAINED = 99  # By one word, and in a round. As much can be lost.
DEEPEST_PEEK = 3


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
    DISCARD = "discard"
    GAIN = "gain"
    LOSE = "lose ep"  # As an action's kind, "lose" is the free move that loses the round.
    BANK = "bank"
    SHIELD = "shield"

    @property
    def spelling(self) -> str:
        return "lose" if self is Word.LOSE else self.value


class Counted(NamedTuple):
    """A word with its number: `gain 3`, `lose 1` or `peek 2`."""

    word: Word
    amount: int

    def __str__(self) -> str:
        return f"{self.word.spelling} {self.amount}"


class Condition(StrEnum):
    TERRIFIED = "if terrified"  # At least one character is.
    CALM = "if calm"  # Both are.

    def holds(self, anyone_terrified: bool) -> bool:
        return anyone_terrified == (self is Condition.TERRIFIED)


class Rule(StrEnum):
    """What holds while the Entrance is the current location."""

    NO_PANIC = "no panic"
    NO_ABILITIES = "no abilities"


Choice = Word | Counted
Step = tuple[
    Condition | Choice, ...
]  # Any condition is first. The player picks a choice that can be carried out.

AMOUNTS = {
    Word.GAIN: range(1, MOST_GAINED + 1),
    Word.LOSE: range(1, MOST_GAINED + 1),
    Word.PEEK: range(1, DEEPEST_PEEK + 1),
}
CARD_WORDS = tuple(Word)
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
    Word.DISCARD: pmsg("effect word", "Discard"),
    Word.GAIN: pmsg("effect word", "Gain"),
    Word.LOSE: pmsg("effect word", "Lose"),
    # Translators: to put points somewhere safe.
    Word.BANK: pmsg("effect word", "Bank"),
    Word.SHIELD: pmsg("effect word", "Shield"),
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
    Word.DISCARD: pmsg("effect", "discard the next card"),
    Word.GAIN: pmsg("effect", "gain EP"),
    Word.LOSE: pmsg("effect", "lose EP"),
    Word.BANK: pmsg("effect", "bank your EP"),
    Word.SHIELD: pmsg("effect", "take a shield"),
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
    Word.DISCARD: msg("The top card of the deck is shown and leaves the round, with no effect and no EP."),
    Word.GAIN: msg("This round scores that much more."),
    Word.LOSE: msg("This round scores that much less, but never below 0."),
    Word.BANK: msg("What leaving would score now is safe, however the round ends."),
    Word.SHIELD: msg("The next PANIC of this round does nothing."),
}

_COUNTED_PHRASES = {
    Word.GAIN: pmsg("effect", "gain {n} EP"),
    Word.LOSE: pmsg("effect", "lose {n} EP"),
    Word.PEEK: nmsg("peek at the next {n} card", "peek at the next {n} cards"),
}
_CONDITIONS = {
    # Translators: {effect} is a whole sentence.
    Condition.TERRIFIED: msg("If anyone is TERRIFIED: {effect}"),
    Condition.CALM: msg("If both are CALM: {effect}"),
}
_SPELLINGS = {word.spelling: word for word in Word}
_WRITTEN_CONDITION = re.compile(r"if +(terrified|calm) *: *(.*)")
_WRITTEN_AMOUNT = re.compile(r"(gain|lose|peek) *([-+]?[0-9][0-9.]*)?(?: *ep)?")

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
        steps = [_read_step(step) for step in written]
        _refuse_unknown((term for step in steps for term in step if type(term) is str), list(_SPELLINGS))
        if len(written) > MOST_STEPS:
            raise Unreadable(
                msg(
                    "An effect has at most {most} steps, and this has {count}.",
                    most=MOST_STEPS,
                    count=len(written),
                )
            )
        return cls(cast(tuple[Step, ...], tuple(steps)), by_hand)

    def __bool__(self) -> bool:
        return bool(self.steps or self.by_hand)

    def __str__(self) -> str:
        """The plain spelling, which `parse` reads back."""
        return _spell(map(_spell_step, self.steps), self.by_hand)

    @property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for step in self.steps for word, _ in choices(step))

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
        _refuse_unknown([rule for rule in rules if rule not in list(Rule)], [rule.value for rule in Rule])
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


def condition(step: Step) -> Condition | None:
    return step[0] if isinstance(step[0], Condition) else None


@lru_cache(maxsize=4096)
def choices(step: Step) -> tuple[tuple[Word, int | None], ...]:
    """Each of a step's words, with its number if it has one."""
    return tuple(
        term if isinstance(term, Counted) else (term, None)
        for term in step
        if not isinstance(term, Condition)
    )


def phrase(word: Word, amount: int | None) -> str:
    return PHRASES[word] if amount is None else _COUNTED_PHRASES[word].format(n=amount)


def _read_step(written: list[str]) -> tuple[Condition | Choice | str, ...]:
    """What cannot be read stays text."""
    if match := _WRITTEN_CONDITION.fullmatch(written[0]):
        if not match[2]:
            raise Unreadable(msg("Say what to do after {condition}.", condition=quoted(written[0])))
        return (Condition(f"if {match[1]}"), *dict.fromkeys(map(_read_choice, [match[2], *written[1:]])))
    return tuple(dict.fromkeys(map(_read_choice, written)))


def _read_choice(written: str) -> Choice | str:
    match = _WRITTEN_AMOUNT.fullmatch(written)
    if match is None:
        return _SPELLINGS.get(written, written)
    word, amount = _SPELLINGS[match[1]], (match[2] or "").removeprefix("+")
    if word is Word.PEEK and amount in ("", "1"):
        return word
    if amount not in map(str, AMOUNTS[word]):
        raise Unreadable(
            msg(
                "{word} needs a whole number from 1 to {most}, as in {example}.",
                word=quoted(written),
                most=AMOUNTS[word][-1],
                example=quoted(str(Counted(word, 2))),
            )
        )
    return Counted(word, int(amount))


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


def _refuse_unknown(written: Iterable[str], known: list[str]) -> None:
    if unknown := list(dict.fromkeys(written)):
        raise Unreadable(*(_explain(word, known) for word in unknown[:MOST_STEPS]))


def _explain(word: str, known: list[str]) -> str:
    if re.search(r"\bby.?hand\b", word):
        return msg('Start the whole effect with "by hand:", colon included, to write it in your own words.')
    parts = {"word": quoted(word), "known": ", ".join(known)}
    if Word.PANIC in known and re.search(r"\bif\b", word):
        return msg('{word}: a condition begins its step, and is "if terrified:" or "if calm:".', **parts)
    if word in (*_SPELLINGS, *Rule):
        return msg("{word} does not belong on this kind of card. Use: {known}.", **parts)
    if len(re.findall(rf"\b(?:{'|'.join(sorted(known, key=len, reverse=True))})\b", word)) > 1:
        if Word.PANIC in known:
            return msg('{word} is several words. Put a comma between them, or "or" between choices.', **parts)
        return msg("{word} is several words. Put a comma between them.", **parts)
    hint = suggestion(word, known) or msg('Use {known}, or start with "by hand:".', **parts)
    return joined([msg("{word} is not an effect word.", **parts), hint])


def _spell(parts: Iterable[str], by_hand: str) -> str:
    return f"{BY_HAND} {by_hand}" if by_hand else ", ".join(parts)


def _spell_step(step: Step) -> str:
    words = " or ".join(str(term) for term in step if not isinstance(term, Condition))
    return f"{step[0]}: {words}" if condition(step) else words


@lru_cache(maxsize=1024)
def _sentences(steps: tuple[Step, ...]) -> str:
    sentences: list[str] = []
    for index, step in enumerate(steps):
        if when := condition(step):
            sentences.append(_CONDITIONS[when].format(effect=_sentence(step, is_first=True)))
        elif index and condition(steps[index - 1]):
            # Translators: this follows a sentence that begins with "If". {effect} is a whole sentence.
            sentences.append(msg("Then, either way: {effect}", effect=_sentence(step, is_first=True)))
        else:
            sentences.append(_sentence(step, is_first=not index))
    return joined(sentences)


def _sentence(step: Step, is_first: bool) -> str:
    phrases = [phrase(word, amount) for word, amount in choices(step) if word is not Word.NOTHING]
    actions = listed(phrases or [PHRASES[Word.NOTHING]], "or")
    if phrases and Word.NOTHING in step:
        wording = msg("You may {actions}.") if is_first else msg("Then you may {actions}.")
        return wording.format(actions=actions)
    if is_first:
        # Translators: a sentence on a card, made of one effect or a list of them.
        return capitalised(msg("{actions}.", actions=actions))
    return msg("Then {actions}.", actions=actions)
