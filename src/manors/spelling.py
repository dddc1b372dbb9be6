"""Text as people type it: tidying it, comparing names, and suggesting the word that was meant."""

import unicodedata
from collections.abc import Iterable

from manors.messages import joined, msg

# Zero-width space, word joiner, byte-order mark and soft hyphen: they come along with pasted text.
_INVISIBLE = dict.fromkeys((0x200B, 0x2060, 0xFEFF, 0x00AD))
_LONGEST_QUOTE = 60
LONGEST_TIDIED = 2000  # Normalising a run of accents takes time in the square of its length.


class Unreadable(ValueError):
    """Text that cannot be read. Its arguments are sentences, one for each thing that is wrong."""

    def __str__(self) -> str:
        return joined(self.args)


def tidy(text: str) -> str:
    """One Unicode form, and single plain spaces. Text far too long for a card is cut short."""
    return unicodedata.normalize("NFC", " ".join(text.translate(_INVISIBLE).split())[:LONGEST_TIDIED])


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spaces or Unicode form."""
    folded = unicodedata.normalize("NFKC", tidy(name)).casefold()
    return unicodedata.normalize("NFKC", folded).replace(" ", "")


def quoted(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """Someone's text for a message: short, and with nothing that a terminal would obey."""
    short = text if len(text) <= longest else f"{text[:longest]}…"
    return '"' + "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in short) + '"'


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    spellings = {name_key(each): each for each in known}
    matches = get_close_matches(name_key(word[:_LONGEST_QUOTE]), spellings, n=1, cutoff=likeness)
    return spellings[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A question that offers the nearest known word, or nothing if none is near."""
    meant = nearest(word, known)
    return msg("Did you mean {word}?", word=quoted(meant)) if meant else ""
