"""Reading one cell. Each reader returns the value, or raises `Unreadable`."""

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
from manors.deepwail.decks.remarks import SENTENCES
from manors.deepwail.effects import NONE, Effect, Standing, Word
from manors.messages import Message, joined, msg
from manors.spelling import Unreadable, name_key, quoted, suggestion

_NUMBER = re.compile(r"[+-]?\d+([.,]\d*)?([eE][+-]?\d{1,2})?")
_PLAIN_SIGNS = str.maketrans(",−–", ".--")
_UNFIT = "\u202d\u202e\ufffd\ufffe\uffff"  # Overrides of writing direction, and marks of a lost letter.

_BAD_COPIES = msg("Copies must be a whole number from 0 to {most}, not {written}.")
_BAD_EP = msg("EP must be a whole number from 0 to {most}, not {written}.")
_BAD_POINTS = msg("This must be a whole number from −{most} to {most}, not {written}.")


def kind(cell: str) -> str:
    if name_key(cell) in ENTRY_KINDS:
        return name_key(cell)
    fault = (
        msg("{written} is not a kind of card.", written=quoted(cell)) if cell else msg("The kind is missing.")
    )
    hint = suggestion(cell, ENTRY_KINDS) or msg("Use one of these: {known}.", known=", ".join(ENTRY_KINDS))
    raise Unreadable(joined([fault, hint]))


def name(cell: str) -> str:
    if not name_key(cell):
        raise Unreadable(msg("The name is missing."))
    return _words(cell, LONGEST_NAME, msg("A name has at most {most} letters, and {written} has more."))


def entrance_name(cell: str) -> str:
    return "Entrance" if name_key(cell) in ("", "entrance") else name(cell)


def text(cell: str) -> str:
    return _words(cell, LONGEST_TEXT, msg("A text has at most {most} letters, and {written} has more."))


def picture(cell: str, known: tuple[str, ...] = art.NAMES) -> str:
    if art.is_own(cell):
        return cell
    if cell.casefold().endswith(art.FILE_SUFFIXES):  # A file that was found has its own name by now.
        raise Unreadable(SENTENCES["picture_missing"].format(written=quoted(cell)))
    wanted = re.sub(r"[ _]", "-", cell.casefold())
    if wanted and wanted not in known:
        others = msg("Leave it empty, or use one of: {known}.", known=", ".join(known))
        fault = msg("{written} is not a built-in picture.", written=quoted(cell))
        raise Unreadable(joined([fault, suggestion(wanted, known) or others]))
    return wanted


def copies(cell: str) -> int:
    return _whole_number(cell or "1", 0, MOST_CARDS, _BAD_COPIES)


def location_ep(cell: str) -> int:
    if not cell:
        raise Unreadable(msg("A location must give its EP, from −{most} to {most}.", most=MOST_EP))
    return _whole_number(cell, -MOST_EP, MOST_EP, _BAD_POINTS)


def optional_ep(cell: str) -> int:
    return _whole_number("0" if cell.casefold() in NONE else cell, -MOST_EP, MOST_EP, _BAD_POINTS)


def rank_ep(cell: str) -> int:
    """A total of 0 has no rank, so one that begins at 0 begins at 1."""
    if not cell:
        raise Unreadable(msg("A rank must give the lowest total that earns it."))
    return max(1, _whole_number(cell, 0, MOST_RANK_EP, _BAD_EP))


def standing_rules(cell: str) -> Standing:
    rules = Standing.parse(_without_full_stop(cell))
    text(rules.by_hand)
    return rules


def location_effect(cell: str) -> Effect:
    parsed = effect(cell)
    words = parsed.words
    reasons = []
    # Translators: effect words in straight quotes are what a deck file holds, and stay English.
    if words.count(Word.SHUFFLE_BACK) > 1:
        reasons.append(msg('A location may hold "shuffle back" only once, or a round might never end.'))
    # Translators: effect words in straight quotes are what a deck file holds, and stay English.
    if Word.SHUFFLE_BACK in words and Word.HURRY in words:
        reasons.append(
            msg('A location may not hold both "shuffle back" and "hurry", or a round might never end.')
        )
    if reasons:
        raise Unreadable(*reasons)
    return parsed


def ability(cell: str) -> Effect:
    parsed = effect(cell)
    if Word.UNEXHAUST in parsed.words:
        # Translators: effect words in straight quotes are what a deck file holds, and stay English.
        raise Unreadable(msg('"unexhaust" is not allowed in an ability: two of them could go on for ever.'))
    return parsed


def any_effect(cell: str) -> Effect | Standing:
    """For a card whose kind is not known."""
    try:
        return standing_rules(cell)
    except Unreadable:
        return effect(cell)


def is_effect(cell: str) -> bool:
    try:
        return bool(cell and any_effect(cell))
    except Unreadable:
        return False


def as_number(cell: str) -> float | None:
    plain = cell.translate(_PLAIN_SIGNS)
    return float(plain) if _NUMBER.fullmatch(plain) else None


def effect(cell: str) -> Effect:
    if len(cell) > LONGEST_EFFECT:
        raise Unreadable(msg("This is far too long for an effect."))
    parsed = Effect.parse(_without_full_stop(cell))
    text(parsed.by_hand)
    return parsed


def _without_full_stop(cell: str) -> str:
    """People end an effect as they would a sentence. What follows `by hand:` is kept as it is."""
    return cell if re.match("by.?hand", cell, re.IGNORECASE) else cell.rstrip(".! ") or cell


def _whole_number(cell: str, least: int, most: int, refusal: Message) -> int:
    if re.fullmatch(r"[-−–]?[1-9]\d{0,2}[.,]000", cell):
        either = msg("{written} could mean {small} or {large}. Write it with digits only.")
        raise Unreadable(either.format(written=quoted(cell), small=cell[:-4], large=f"{cell[:-4]}000"))
    value = as_number(cell)
    if value is None or not (value.is_integer() and least <= value <= most):
        raise Unreadable(refusal.format(most=most, written=quoted(cell)))
    return int(value)


def _words(cell: str, longest: int, refusal: Message) -> str:
    if len(cell) > longest:
        raise Unreadable(refusal.format(most=longest, written=quoted(cell)))
    for letter in cell:
        if letter in _UNFIT or unicodedata.category(letter) in ("Cc", "Cs"):
            # Translators: a character here is a letter or sign, and {code} is such as U+001B.
            reason = msg("{written} holds a character that is not text ({code}).")
            raise Unreadable(reason.format(written=quoted(cell), code=f"U+{ord(letter):04X}"))
    return cell
