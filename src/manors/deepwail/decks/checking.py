"""Turning a draft into a deck, or into one report of all that is wrong with it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from manors.deepwail.cards import KINDS, Card, Character, Deck, Encounter, Entrance, Location, Rank
from manors.deepwail.decks import cells
from manors.deepwail.decks.draft import COLUMNS, DeckError, Draft, Entry, Problem
from manors.deepwail.decks.limits import (
    FEWEST_CHARACTERS,
    MOST_CARDS,
    MOST_CHARACTERS,
    MOST_DIFFERENT_CARDS,
    MOST_RANKS,
)
from manors.deepwail.effects import NONE
from manors.deepwail.spelling import Unreadable, name_key, quoted

_ANY_CARD: dict[str, Callable[[str], Any]] = {"name": cells.name, "text": cells.text, "art": cells.picture}
READERS: dict[str, dict[str, Callable[[str], Any]]] = {
    "entrance": _ANY_CARD
    | {"name": cells.entrance_name, "ep": cells.entrance_ep, "effect": cells.standing_rules},
    "location": _ANY_CARD
    | {"copies": cells.copies, "ep": cells.location_ep, "effect": cells.location_effect},
    "encounter": _ANY_CARD | {"copies": cells.copies, "effect": cells.encounter_effect},
    "character": _ANY_CARD | {"calm": cells.ability, "terrified": cells.ability},
    "rank": {"name": cells.name, "ep": cells.rank_ep},
}
_BELONGS_ELSEWHERE = {
    "ep": "Only locations and the Entrance have EP.",
    "effect": 'A character has no effect: abilities go under "calm" and "terrified".',
    "calm": 'Only characters have a CALM side. An effect with a comma may need quotes, under "effect".',
    "terrified": "Only characters have a TERRIFIED side.",
}
# A card whose kind is wrong still has these cells checked, so that one report holds every problem.
_UNKNOWN_KIND = READERS["character"] | {
    "copies": cells.copies,
    "ep": cells.entrance_ep,
    "effect": cells.any_effect,
}


@dataclass(frozen=True, slots=True)
class Reading:
    """What could be read of one entry. A cell with a problem is left out of `values`."""

    entry: Entry
    index: int
    kind: str
    values: dict[str, Any]
    problems: list[Problem]

    @property
    def card(self) -> Card:
        """The card so far, with defaults in place of what is wrong. The kind must be known."""
        return KINDS[self.kind](**{"name": "", **self.values})

    def complain(self, column: str, *reasons: str) -> None:
        self.problems.extend(Problem(each, self.entry.row_of(column), column, self.index) for each in reasons)


def check(draft: Draft) -> Deck:
    readings = [read_entry(entry, index) for index, entry in enumerate(draft.entries)]
    groups = _group_by_name([reading for reading in readings if reading.kind != Rank.kind])
    ranks = _ranks([reading for reading in readings if reading.kind == Rank.kind])
    problems = [*draft.problems, *(problem for reading in readings for problem in reading.problems)]
    problems.sort(key=lambda problem: problem.row or 0)
    problems += [Problem(reason) for reason in (*_name_problems(draft.name), *_count_problems(groups))]
    if problems:
        raise DeckError(*problems)
    cards = [_added_up(group) for group in groups]
    return Deck(
        draft.name,
        next(card for card in cards if isinstance(card, Entrance)),
        tuple(card for card in cards if isinstance(card, Location)),
        tuple(card for card in cards if isinstance(card, Encounter)),
        tuple(card for card in cards if isinstance(card, Character)),
        ranks,
    )


def read_entry(entry: Entry, index: int) -> Reading:
    reading = Reading(entry, index, "", {}, [])
    try:
        reading = replace(reading, kind=cells.kind(entry.cells.get("kind", "")))
    except Unreadable as error:
        reading.complain("kind", *error.args)
    readers = READERS.get(reading.kind, _UNKNOWN_KIND)
    for column in COLUMNS[1:]:
        cell = entry.cells.get(column, "")
        try:
            if column in readers:
                reading.values[column] = readers[column](cell)
            elif reading.kind:
                _refuse_unused(reading.kind, column, cell)
        except Unreadable as error:
            reading.complain(column, *error.args)
    return reading


def _refuse_unused(kind: str, column: str, cell: str) -> None:
    """A cell that this kind of card has no use for may only say the obvious."""
    if cell.casefold() in NONE or (column == "ep" and re.fullmatch(r"0([.,]0*)?", cell)):
        return
    if kind == Rank.kind and (column, cell) != ("copies", "1"):
        raise Unreadable("A rank has only a name and its EP.")
    if column != "copies":
        raise Unreadable(_BELONGS_ELSEWHERE[column])
    if cells.copies(cell) != 1:
        raise Unreadable(f"There is one copy of the Entrance and of each character, not {quoted(cell)}.")


def _group_by_name(readings: list[Reading]) -> list[list[Reading]]:
    """The entries of each different card. One that clashes with an earlier entry gets a problem."""
    groups: dict[str | int, list[Reading]] = {}
    entrances = [reading for reading in readings if reading.kind == "entrance"]
    for reading in readings:
        if reading.kind == "entrance" and reading is not entrances[0]:
            reading.complain("kind", f"A deck has one Entrance, and there is one {_where(entrances[0])}.")
            continue
        group = groups.setdefault(name_key(reading.values.get("name", "")) or reading.index, [])
        if group and reading.kind and group[0].kind:
            _compare(group[0], reading)
        group.append(reading)
    return list(groups.values())


def _compare(first: Reading, again: Reading) -> None:
    also = f"{quoted(again.values['name'])} is also {_where(first)}"
    if first.kind != again.kind:
        again.complain("name", f"{also}, as another kind of card ({first.kind}). Rename one.")
    elif again.kind == "character":
        again.complain("name", f"{also}, and a character comes only once.")
    else:
        for column, value in again.values.items():
            if column not in ("name", "copies") and first.values.get(column, value) != value:
                again.complain(column, f"{also}, with a different {column}. Make them alike, or rename one.")


def _ranks(readings: list[Reading]) -> tuple[Rank, ...]:
    """From low to high. A rank that is repeated exactly counts once, and one that clashes gets a problem."""
    kept: dict[Rank, Reading] = {}
    for reading in (reading for reading in readings if len(reading.values) == 2):
        rank = Rank(**reading.values)
        if namesake := next((each for each in kept if name_key(each.name) == name_key(rank.name)), None):
            if namesake.ep != rank.ep:
                _compare(kept[namesake], reading)
        elif rival := next((each for each in kept if each.ep == rank.ep), None):
            reading.complain("ep", f"{quoted(rival.name)} begins at {rank.ep} EP too. Change one of them.")
        elif len(kept) == MOST_RANKS:
            reading.complain("kind", f"A deck has at most {MOST_RANKS} ranks.")
        else:
            kept[rank] = reading
    return tuple(sorted(kept, key=lambda rank: rank.ep))


def _where(reading: Reading) -> str:
    return "earlier in the deck" if reading.entry.row is None else f"in row {reading.entry.row}"


def _name_problems(name: str) -> Iterator[str]:
    try:
        cells.name(name)
    except Unreadable as error:
        yield f"The deck needs another name. {error}"


def _count_problems(groups: list[list[Reading]]) -> Iterator[str]:
    readings = [reading for group in groups for reading in group]
    kinds = Counter(reading.kind for reading in readings)
    cards = sum(reading.values.get("copies", 1) for reading in readings)
    if not kinds[""]:  # An entry whose kind is misspelled may be the very card that seems to be missing.
        if not kinds["entrance"]:
            yield "The deck has no Entrance. Add one card of kind entrance."
        if not kinds["location"]:
            yield "The deck needs at least one location."
        if kinds["character"] < FEWEST_CHARACTERS:
            yield f"The deck needs at least {FEWEST_CHARACTERS} characters, and has {kinds['character']}."
    if kinds["character"] > MOST_CHARACTERS:
        yield f"A deck has at most {MOST_CHARACTERS} characters, and this has {kinds['character']}."
    if len(groups) > MOST_DIFFERENT_CARDS:
        yield f"A deck has at most {MOST_DIFFERENT_CARDS} different cards, and this has {len(groups)}."
    if cards > MOST_CARDS:
        yield f"A deck has at most {MOST_CARDS} cards, with the Entrance and characters. This has {cards}."


def _added_up(group: list[Reading]) -> Card:
    card = group[0].card
    if isinstance(card, Location | Encounter):
        return replace(card, copies=sum(reading.values["copies"] for reading in group))
    return card
