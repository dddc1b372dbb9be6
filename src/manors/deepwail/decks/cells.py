"""Reading one cell. Each reader returns the value, or raises `Unreadable`."""

import math
import re
import unicodedata

from manors.deepwail import art
from manors.deepwail.decks.draft import ENTRY_KINDS
from manors.deepwail.decks.limits import (
    LONGEST_EFFECT,
    LONGEST_NAME,
    LONGEST_TEXT,
    MOST_CARDS,
    MOST_EP,
    MOST_RANK_EP,
)
from manors.deepwail.effects import NONE, Effect, Standing, Word
from manors.deepwail.spelling import Unreadable, name_key, quoted, suggestion

_NUMBER = re.compile(r"[+-]?\d+([.,]\d*)?([eE][+-]?\d{1,2})?")
_UNFIT = "\u202d\u202e\ufffd\ufffe\uffff"  # Overrides of writing direction, and marks of a lost letter.


def kind(cell: str) -> str:
    if name_key(cell) in ENTRY_KINDS:
        return name_key(cell)
    hint = suggestion(cell, ENTRY_KINDS) or "Use entrance, location, encounter, character or rank."
    raise Unreadable(
        f"{quoted(cell)} is not a kind of card. {hint}" if cell else f"The kind is missing. {hint}"
    )


def name(cell: str) -> str:
    if not name_key(cell):
        raise Unreadable("The name is missing.")
    return _words(cell, "A name", LONGEST_NAME)


def entrance_name(cell: str) -> str:
    return "Entrance" if name_key(cell) in ("", "entrance") else name(cell)


def text(cell: str) -> str:
    return _words(cell, "A text", LONGEST_TEXT)


def picture(cell: str) -> str:
    wanted = re.sub(r"[ _]", "-", cell.casefold())
    if wanted and wanted not in art.NAMES:
        hint = suggestion(wanted, art.NAMES) or f"Leave it empty, or use one of: {', '.join(art.NAMES)}."
        raise Unreadable(f"{quoted(cell)} is not a built-in picture. {hint}")
    return wanted


def copies(cell: str) -> int:
    return _number(cell or "1", "Copies", 1, MOST_CARDS)


def location_ep(cell: str) -> int:
    if not cell:
        raise Unreadable(f"A location must give its EP, from 0 to {MOST_EP}.")
    return _number(cell, "EP", 0, MOST_EP)


def entrance_ep(cell: str) -> int:
    return _number("0" if cell in NONE else cell, "EP", 0, MOST_EP)


def rank_ep(cell: str) -> int:
    """A total of 0 has no rank, so one that begins at 0 begins at 1."""
    if not cell:
        raise Unreadable("A rank must give the lowest total that earns it.")
    return max(1, _number(cell, "EP", 0, MOST_RANK_EP))


def standing_rules(cell: str) -> Standing:
    rules = Standing.parse(cell)
    text(rules.by_hand)
    return rules


def encounter_effect(cell: str) -> Effect:
    effect = _effect(cell)
    _refuse(_for_abilities_only(effect))
    return effect


def location_effect(cell: str) -> Effect:
    effect = _effect(cell)
    reasons = _for_abilities_only(effect)
    if effect.words.count(Word.SHUFFLE_BACK) > 1:
        reasons.append('A location may hold "shuffle back" only once, or a round might never end.')
    if Word.SHUFFLE_BACK in effect.words and Word.HURRY in effect.words:
        reasons.append('A location may not hold both "shuffle back" and "hurry", or a round might never end.')
    _refuse(reasons)
    return effect


def ability(cell: str) -> Effect:
    effect = _effect(cell)
    if Word.UNEXHAUST in effect.words:
        raise Unreadable('"unexhaust" is not allowed in an ability: two of them could go on for ever.')
    return effect


def any_effect(cell: str) -> Effect | Standing:
    """For a card whose kind is not known."""
    try:
        return standing_rules(cell)
    except Unreadable:
        return _effect(cell)


def _effect(cell: str) -> Effect:
    if len(cell) > LONGEST_EFFECT:
        raise Unreadable("This is far too long for an effect.")
    effect = Effect.parse(cell)
    text(effect.by_hand)
    return effect


def _for_abilities_only(effect: Effect) -> list[str]:
    return [f'"{word}" is for abilities only.' for word in (Word.PEEK, Word.SHUFFLE) if word in effect.words]


def _refuse(reasons: list[str]) -> None:
    if reasons:
        raise Unreadable(*reasons)


def _number(cell: str, what: str, least: int, most: int) -> int:
    if re.fullmatch(r"\d{1,3}[.,]000", cell):
        raise Unreadable(
            f"{quoted(cell)} could mean {cell[:-4]} or {cell[:-4]}000. Write it with digits only."
        )
    value = float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else math.nan
    if not (value.is_integer() and least <= value <= most):
        raise Unreadable(f"{what} must be a whole number from {least} to {most}, not {quoted(cell)}.")
    return int(value)


def _words(cell: str, what: str, longest: int) -> str:
    if len(cell) > longest:
        raise Unreadable(f"{what} has at most {longest} letters, and {quoted(cell)} has more.")
    for letter in cell:
        if letter in _UNFIT or unicodedata.category(letter) in ("Cc", "Cs"):
            raise Unreadable(f"{quoted(cell)} holds a character that is not text (U+{ord(letter):04X}).")
    return cell
