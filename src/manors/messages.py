"""Text that stays a message with its arguments until it is shown. docs/languages.md describes its use.

A message is a `str` whose value is its English, so the library and the command line need do nothing.
Babel is imported only when another language is asked for.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, TypeVar, cast

T = TypeVar("T")

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locale")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Translatable(str):
    """English text that can be written again in any language, by `write(language, *parts)`."""

    client_type: ClassVar = "string"
    write: Callable[..., str]
    parts: tuple[Any, ...]

    def __new__(cls, write: Callable[..., str], *parts: Any) -> Self:
        self = super().__new__(cls, write(ENGLISH, *parts))
        self.write, self.parts = write, parts
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.write, *self.parts)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __str__(self) -> str:
        return self  # So that `str(error)` is still the message that the error was raised with.


class Message(Translatable):
    """An entry of the catalogues, with its arguments."""

    def format(self, /, **arguments: object) -> "Message":  # type: ignore[override]
        """The same message, with more of its placeholders filled."""
        *entry, known = self.parts
        return Message(self.write, *entry, known | arguments)


def msg(text: str, /, **arguments: object) -> Message:
    """`msg("{name} wins!", name=name)`. A placeholder with no argument waits for `format`."""
    return Message(_write_message, None, text, None, arguments)


def pmsg(context: str, text: str, /, **arguments: object) -> Message:
    """A message whose context tells it from others with the same English."""
    return Message(_write_message, context, text, None, arguments)


def nmsg(singular: str, plural: str, n: float = 2, /, **arguments: object) -> Message:
    """`nmsg("{n} card", "{n} cards", count)`. The argument `n` chooses the form."""
    return Message(_write_message, None, singular, plural, {"n": n, **arguments})


def data_message(context: str, text: str) -> Message:
    """Text from one of our own data files, which is extracted from that file and not from this call."""
    return Message(_write_message, context, text, None, {})


def listed(items: Iterable[object], style: Literal["and", "or"] = "and") -> Translatable:
    """Such as "a, b and c"."""
    return Translatable(_write_list, list(items), style)


def joined(items: Iterable[object], separator: str = " ") -> Translatable:
    """Whole sentences or labels in a row. `str.join` would keep only their English."""
    return Translatable(_write_joined, list(items), separator)


def capitalised(text: str) -> Translatable:
    return Translatable(_write_capitalised, text)


def number(value: float, digits: int = 0, *, signed: bool = False) -> Translatable:
    """With its thousands grouped. A plain `int` argument is never grouped, as befits a row or a seed."""
    return Translatable(_write_number, value, digits, signed, False)


def percent(share: float, digits: int = 0) -> Translatable:
    return Translatable(_write_number, share, digits, False, True)


def long_date(day: date) -> Translatable:
    return Translatable(_write_date, day.isoformat())


def translate(value: T, language: str) -> T:
    """A message in the language, or a copy of a JSON value with all the messages inside it so."""
    return value if language == ENGLISH else cast(T, _translated(value, language))


def _translated(value: Any, language: str) -> Any:
    if isinstance(value, Translatable):
        return value.write(language, *value.parts)
    if isinstance(value, dict):
        return {key: _translated(each, language) for key, each in value.items()}
    if isinstance(value, list) or type(value) is tuple:
        return [_translated(each, language) for each in value]
    return value


def write_argument(value: object, language: str) -> str:
    if isinstance(value, float):
        digits = len(f"{value:f}".rstrip("0").partition(".")[2])
        return _write_number(language, value, digits, False, False)
    return str.__str__(str(translate(value, language)))


def pattern(language: str, context: str | None, text: str, plural: str | None = None, n: Any = 1) -> str:
    """A message's wording with its placeholders unfilled: the English, if it has no translation."""
    if language != ENGLISH:
        known = catalogue(language)
        if forms := known.translations.get(catalogue_key(context, text)):
            # gettext has no form for fractions. That for 2 is right in most languages.
            form = 0 if plural is None else known.plural_form(int(abs(n)) if n % 1 == 0 else 2)
            return forms[min(form, len(forms) - 1)]
    return text if plural is None or abs(n) == 1 else plural


def _write_message(
    language: str, context: str | None, text: str, plural: str | None, arguments: Mapping[str, object]
) -> str:
    wording = pattern(language, context, text, plural, arguments.get("n"))
    if not arguments:
        return wording
    return PLACEHOLDER.sub(
        lambda found: write_argument(arguments[found[1]], language) if found[1] in arguments else found[0],
        wording,
    )


def _write_joined(language: str, items: list[object], separator: str) -> str:
    return separator.join(write_argument(item, language) for item in items)


def _write_capitalised(language: str, text: str) -> str:
    words = translate(text, language)
    return words[:1].upper() + words[1:]


def _write_list(language: str, items: list[object], style: str) -> str:
    words = [write_argument(item, language) for item in items]
    if language == ENGLISH:
        return f"{', '.join(words[:-1])} {style} {words[-1]}" if len(words) > 1 else "".join(words)
    from babel.lists import format_list

    return format_list(words, "or" if style == "or" else "standard", _locale(language))


def _write_number(language: str, value: float, digits: int, signed: bool, is_share: bool) -> str:
    # Rounded here, so that every language shows the same figure, and none shows "-0".
    rounded = round(value * 100 if is_share else value, digits) + 0
    sign = "+" if signed and rounded > 0 else ""
    if language == ENGLISH:
        return f"{sign}{rounded:,.{digits}f}{'%' * is_share}"
    from babel.numbers import format_decimal

    locale = _locale(language)
    figure = sign + format_decimal(rounded, f"#,##0.{'0' * digits}".rstrip("."), locale)
    return re.sub("[#,0]+", figure, locale.percent_formats[None].pattern) if is_share else figure


def _write_date(language: str, iso_day: str) -> str:
    day = date.fromisoformat(iso_day[:10])
    if language == ENGLISH:
        return f"{day.day} {day:%B %Y}"
    from babel.dates import format_date

    return format_date(day, "long", _locale(language))


@cache
def _locale(language: str) -> Any:
    from babel import Locale

    return Locale.parse(language, sep="-")


@dataclass(frozen=True, slots=True)
class Catalogue:
    translations: dict[str, tuple[str, ...]]
    scripts: dict[str, list[str]]  # For each key that the browser needs, the scripts that use it.
    plural_form: Callable[[int], int]


def catalogue_key(context: str | None, text: str) -> str:
    return f"{context}\x04{text}" if context else text


@cache
def catalogue_files() -> dict[str, Path]:
    """By language tag. MANORS_CATALOGUES names a folder of more, such as one that is being written."""
    folders = [FOLDER, Path(os.environ.get("MANORS_CATALOGUES") or FOLDER)]
    return {path.stem.replace("_", "-"): path for folder in folders for path in sorted(folder.glob("*.po"))}


def languages() -> list[str]:
    return [ENGLISH, *catalogue_files()]


def language_name(language: str) -> str:
    """In that language itself."""
    return _write_capitalised(ENGLISH, _locale(language).get_display_name())


@cache
def catalogue(language: str) -> Catalogue:
    from babel.messages.pofile import read_po

    with catalogue_files()[language].open("rb") as file:
        entries = read_po(file)
    translations, scripts = {}, {}
    for entry in entries:
        forms = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ("",))
        if entry.id and all(forms) and not entry.fuzzy:
            key = catalogue_key(entry.context, entry.id if isinstance(entry.id, str) else entry.id[0])
            translations[key] = forms
            if paths := [path for path, _line in entry.locations if path.endswith(".js")]:
                scripts[key] = paths
    return Catalogue(translations, scripts, c2py(entries.plural_expr))
