"""The options and figures that Deepwail's commands share."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from manors.cli.common import BadInput
from manors.deepwail.cards import Character, Deck
from manors.deepwail.decks import BUILT_IN, STARTER, DeckError, starter_deck
from manors.deepwail.decks.draft import Draft
from manors.deepwail.decks.reading import inspect_file
from manors.deepwail.goals import NEGLIGIBLE
from manors.spelling import name_key, quoted

DeckFile = Annotated[
    Path | None,
    typer.Option(
        "--deck",
        metavar="FILE|NAME",
        help=f"A TOML, CSV, TSV, XLSX, ODS or ZIP file, or a built-in deck: {', '.join(BUILT_IN)}.",
        show_default=STARTER,
    ),
]
Characters = Annotated[
    str | None,
    typer.Option("--characters", metavar="A,B", help="Two names.", show_default="the deck's first two"),
]
CalmBetweenRounds = Annotated[
    bool,
    typer.Option("--calm-between-rounds", help="House rule: both characters turn CALM after each round."),
]


def open_deck(path: Path | None) -> Deck:
    return starter_deck() if path is None else open_file(path)[0]


def open_file(path: Path) -> tuple[Deck, Draft]:
    """Warns of whatever may not have been read as the file's maker meant."""
    try:
        deck, draft = inspect_file(path)
    except DeckError as error:
        raise BadInput(str(error)) from error
    if draft.ignored_columns and draft.absent_columns:
        absent, ignored = " or ".join(map(quoted, draft.absent_columns)), ", ".join(draft.ignored_columns)
        print(f"Warning: the deck has no column {absent}. Passed over: {ignored}.", file=sys.stderr)
    for warning in draft.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return deck, draft


def choose_characters(deck: Deck, names: str | None) -> tuple[Character, Character]:
    if names is None:
        return deck.characters[0], deck.characters[1]
    try:
        first, second = map(deck.character, _two_names(deck, names))
    except ValueError as error:
        raise BadInput(f"--characters: {error}") from error
    if first == second:
        raise BadInput(f"--characters needs two different characters, not {quoted(first.name)} twice.")
    return first, second


def _two_names(deck: Deck, names: str) -> tuple[str, str]:
    """A name may hold a comma itself, so try each comma for the one between the two."""
    splits = [(names[:index], names[index + 1 :]) for index, letter in enumerate(names) if letter == ","]
    known = {name_key(character.name) for character in deck.characters}
    if len(splits) > 1:
        splits = [pair for pair in splits if known.issuperset(map(name_key, pair))]
    if len(splits) != 1:
        example = ",".join(character.name for character in deck.characters[:2])
        raise BadInput(f"--characters needs two names and a comma, such as {example}, not {quoted(names)}.")
    return splits[0]


def share(part: float, digits: int) -> str:
    """Only what is impossible is 0%, and only what is certain is 100%."""
    least = 0.01 / 10**digits
    if 0 < part < least:
        return f"under {least:.{digits}%}"
    return f"over {1 - least:.{digits}%}" if 1 - least < part < 1 - NEGLIGIBLE else f"{part:.{digits}%}"
