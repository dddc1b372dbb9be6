"""Keep the gettext catalogues in step with the source. docs/languages.md describes the commands."""

import argparse
import ast
import re
import sys
import tomllib
from collections.abc import Iterator
from functools import cache
from gettext import c2py
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from manors.messages import FOLDER, PLACEHOLDER

SOURCE = FOLDER.parent
FORMS_SEPARATOR = " || "

# A call looks the same in Python, Jinja and JavaScript, so one pattern finds it, however it is nested.
_LITERAL = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_TEXT = rf"(?:{_LITERAL})(?:\s*\+?\s*(?:{_LITERAL}))*"
_CALL = re.compile(r"(?<![\w$])(?P<kind>[np]?)msg\(")
_ONE_TEXT = re.compile(rf"\s*({_TEXT})\s*[,)]")
_TWO_TEXTS = re.compile(rf"\s*({_TEXT})\s*,\s*({_TEXT})\s*[,)]")
_COMMENT = re.compile(r"Translators:\s*(.*?)\s*(?:#}|\*/|$)")
_TAG = re.compile(r"</?\w+>")
_UNFILLED_HEADER = re.compile(rb'(?m)^"[\w-]+: .*(EMAIL@ADDRESS|LL@li\.org|YEAR-MO-DA).*\n| VERSION(?=\\n"$)')
# The context of the texts in each folder's TOML files, and the keys that hold them.
_DATA_FOLDERS = {"deepwail/decks/": ("card", ("name", "text")), "shaky/ladder/": ("level", ("name", "hint"))}
_DEFINITIONS = {"messages.py", "web/static/ui/messages.js"}


class SourceError(Exception):
    """The source marks text in a way that cannot be translated."""


def extract() -> Catalog:
    """Every message of the product, in the order of its files."""
    template, faults = Catalog(), []
    for path in sorted(SOURCE.rglob("*.*")):
        place = path.relative_to(SOURCE).as_posix()
        try:
            if path.suffix == ".toml":
                folder = next((each for each in _DATA_FOLDERS if place.startswith(each)), None)
                context, keys = _DATA_FOLDERS[folder] if folder else (None, ())
                for text in _texts_under(keys, tomllib.loads(path.read_text("utf-8"))):
                    template.add(text, context=context, locations=[(place, 0)])
            elif path.suffix in (".py", ".html", ".js") and place not in _DEFINITIONS:
                for entry in messages_in(path.read_text("utf-8"), place):
                    template[entry.id] = entry
        except SourceError as fault:
            faults.append(str(fault))
    if faults:
        raise SourceError("\n".join(faults))
    return template


def messages_in(source: str, place: str) -> Iterator[Message]:
    """A comment that begins `Translators:` belongs to the next call after it."""
    done = 0
    for call in _CALL.finditer(source):
        found = (_TWO_TEXTS if call["kind"] else _ONE_TEXT).match(source, call.end())
        if not found:
            line = source.count("\n", 0, call.start()) + 1
            raise SourceError(f"{place}:{line}: {call[0]}) needs its text as a plain string literal")
        texts = ["".join(map(ast.literal_eval, re.findall(_LITERAL, text))) for text in found.groups()]
        lines = source[done : call.start()].splitlines()
        comments = [comment[1] for line in lines if (comment := _COMMENT.search(line))]
        done = found.end()
        context = texts.pop(0) if call["kind"] == "p" else None
        text = tuple(texts) if call["kind"] == "n" else texts[0]
        yield Message(text, context=context, locations=[(place, 0)], auto_comments=comments)


def _texts_under(keys: tuple[str, ...], value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value[key] for key in keys if value.get(key))
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _texts_under(keys, each)


def forms(text: Any) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def entries(catalogue: Catalog) -> list[Message]:
    return [entry for entry in catalogue if entry.id]


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(catalogue: Catalog, path: Path) -> None:
    for entry in entries(catalogue):
        entry.flags.discard("python-format")  # Babel takes "5% of" for one.
    text = BytesIO()
    write_po(text, catalogue, width=110, include_lineno=False, ignore_obsolete=True)
    path.write_bytes(_UNFILLED_HEADER.sub(b"", text.getvalue()).strip() + b"\n")


def updated(path: Path, template: Catalog) -> Catalog:
    """The file's translations under the source's messages. There need be no such file yet."""
    if path.exists():
        catalogue = read(path)
    else:
        catalogue = Catalog(path.stem, project="Manors", header_comment="", fuzzy=False)
        if catalogue.locale is None:
            raise UnknownLocaleError(path.stem)
        # Romance languages have a third plural for exact millions, which no game counts to.
        rule = catalogue.plural_forms.replace("n != 0 && n % 1000000 == 0 ? 1 : 2", "1")
        if rule != catalogue.plural_forms:
            catalogue.mime_headers = [("Plural-Forms", rule.replace("nplurals=3", "nplurals=2"))]
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


@cache
def _forms_for_many(rule: str) -> set[int]:
    """Russian's first form is for 1, but also for 21."""
    return set(map(c2py(rule), range(3, 200)))


def fault_of(entry: Message, catalogue: Catalog) -> str | None:
    english, translated = forms(entry.id), forms(entry.string)
    if not all(translated):
        return "is missing"
    if entry.fuzzy:
        return "is marked as needing work"
    if len(translated) != (wanted := catalogue.num_plurals if entry.pluralizable else 1):
        return f"needs {wanted} form(s), with{FORMS_SEPARATOR}between them"
    names, tags = set(PLACEHOLDER.findall(" ".join(english))), sorted(_TAG.findall(english[-1]))
    # A form for just one number may spell it out, and leave out what the English singular does.
    needed = set.intersection(*(set(PLACEHOLDER.findall(each)) for each in english))
    needed -= {"n"} if entry.pluralizable else set()
    for index, form in enumerate(translated):
        is_for_many = entry.pluralizable and index in _forms_for_many(catalogue.plural_expr)
        if (
            not (set(PLACEHOLDER.findall(english[-1])) if is_for_many else needed)
            <= set(PLACEHOLDER.findall(form))
            <= names
        ):
            return f"needs the placeholders {sorted(names)}"
        if sorted(_TAG.findall(form)) != tags:
            return f"needs the tags {tags}"
    return None


def faults(catalogue: Catalog, template: Catalog) -> list[str]:
    """Each message that is missing, stale or fuzzy, or whose translation does not match it."""

    def in_browser(entry: Message) -> set[str]:
        """The server picks a page's messages by the folders of their scripts."""
        return {"/".join(place.split("/")[:3]) for place, _line in entry.locations if place.endswith(".js")}

    found = [
        f"{entry.id!r} is no longer in the source"
        for entry in entries(catalogue)
        if not template.get(entry.id, entry.context)
    ]
    for wanted in entries(template):
        if (entry := catalogue.get(wanted.id, wanted.context)) is None:
            found.append(f"{wanted.id!r} is missing")
        elif forms(entry.id) != forms(wanted.id) or in_browser(entry) != in_browser(wanted):
            found.append(f"{wanted.id!r} is out of date")
        elif fault := fault_of(entry, catalogue):
            found.append(f"{wanted.id!r} {fault}")
    return found


def listing(catalogue: Catalog, *, everything: bool) -> Iterator[str]:
    """Numbered lines, under the names of their files. A number holds until the next update."""
    heading = None
    for index, entry in enumerate(entries(catalogue), 1):
        if everything or fault_of(entry, catalogue):
            if heading != (heading := entry.locations[0][0]):
                yield f"# {heading}"
            notes = "; ".join(filter(None, [entry.context, *entry.auto_comments]))
            line = f"{index} {FORMS_SEPARATOR.join(forms(entry.id))}" + (f"  ## {notes}" if notes else "")
            line += f"  => {FORMS_SEPARATOR.join(forms(entry.string))}" if everything else ""
            yield line.replace("\n", "\\n")


def merge(catalogue: Catalog, lines: str) -> list[str]:
    """Take each sound line of `NUMBER translation`, and say what is wrong with the others."""
    numbered, refused = dict(enumerate(entries(catalogue), 1)), []
    for line in filter(None, map(str.strip, lines.splitlines())):
        index, _, text = line.partition(" ")
        if not index.isdecimal() or not (entry := numbered.get(int(index))):
            refused.append(f"{line!r} does not begin with a message's number")
            continue
        text = re.sub(r" (?=[!?:;»%])|(?<=«) ", "\xa0", text)  # No line may begin with such a mark.
        given = text.replace("\\n", "\n").split(FORMS_SEPARATOR)
        if fault := fault_of(Message(entry.id, given), catalogue):
            refused.append(f"{index} {fault}: {entry.id!r}")
        else:
            entry.string = tuple(given) if entry.pluralizable else given[0]
            entry.flags.discard("fuzzy")
    return refused


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["update", "missing", "show", "merge", "check"])
    parser.add_argument("languages", nargs="*", help="such as de or pt_BR; without one, all that there are")
    arguments = parser.parse_args()
    if arguments.command == "merge" and len(arguments.languages) != 1:
        parser.error("merge takes one language, and reads its numbered lines from standard input")
    paths = [FOLDER / f"{language}.po" for language in arguments.languages] or sorted(FOLDER.glob("*.po"))
    try:
        template = extract()
        problems = [problem for path in paths for problem in _run(arguments.command, path, template)]
    except (SourceError, UnknownLocaleError, OSError) as error:
        problems = [str(error)]
    sys.exit("\n".join(problems) or None)


def _run(command: str, path: Path, template: Catalog) -> list[str]:
    if command == "check":
        return [f"{path.name}: {fault}" for fault in faults(read(path), template)]
    catalogue = read(path) if command == "merge" else updated(path, template)
    refused = merge(catalogue, sys.stdin.read()) if command == "merge" else []
    write(catalogue, path)
    if command in ("missing", "show"):
        print(*listing(catalogue, everything=command == "show"), sep="\n")
    left = sum(fault_of(entry, catalogue) is not None for entry in entries(catalogue))
    print(f"{path.name}: {left} of {len(catalogue)} messages are left to translate.")
    return refused


if __name__ == "__main__":
    main()
