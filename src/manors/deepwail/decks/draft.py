"""A deck as someone wrote it, before it is checked, and what can be wrong with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from manors.deepwail.cards import KINDS, Deck, Rank, card_to_dict
from manors.deepwail.decks.limits import MOST_CARDS, MOST_ENTRIES
from manors.deepwail.spelling import name_key, tidy

COLUMNS = ("kind", "name", "copies", "ep", "effect", "calm", "terrified", "text", "art")
ENTRY_KINDS = (*KINDS, Rank.kind)


@dataclass(frozen=True, slots=True)
class Problem:
    """`row` is a row of a sheet or a line of TOML. `entry` is the card's place in the draft, from 0."""

    reason: str
    row: int | None = None
    column: str = ""
    entry: int | None = None

    def __str__(self) -> str:
        place = [f"row {self.row}"] * (self.row is not None) + [f"column {self.column}"] * bool(self.column)
        return f"{', '.join(place)}: {self.reason}" if place else self.reason


class DeckError(ValueError):
    """A deck that cannot be used, with every problem that was found."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = tuple(Problem(each) if isinstance(each, str) else each for each in problems)
        self.source = ""

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return f"{self.source}: {self.problems[0]}" if self.source else str(self.problems[0])
        heading = f"{self.source or 'The deck'} has {len(self.problems)} problems:"
        return "\n  ".join([heading, *map(str, self.problems)])


@dataclass(frozen=True, slots=True)
class Entry:
    """One card's cells by column. In TOML each cell has a line of its own, which `lines` gives."""

    cells: Mapping[str, str]
    row: int | None = None
    lines: Mapping[str, int] = field(default_factory=dict)

    def row_of(self, column: str) -> int | None:
        return self.lines.get(column, self.row)


@dataclass(slots=True)
class Draft:
    """What every format is read into. `problems` are those of the file's layout, not of its cards."""

    name: str
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)
    absent_columns: list[str] = field(default_factory=list)  # Of those that matter to play.

    @classmethod
    def of(cls, deck: Deck) -> Self:
        rows = ({"kind": card.kind, **card_to_dict(card)} for card in (*deck.cards, *deck.own_ranks))
        return cls(deck.name, [Entry({column: str(row[column]) for column in row}) for row in rows])

    def add(self, cells: Mapping[str, str], row: int | None, lines: Mapping[str, int] | None = None) -> None:
        tidied = {column: tidy(cell) for column, cell in cells.items()}
        self.entries.append(Entry(tidied, row, lines or {}))
        if len(self.entries) > MOST_CARDS:
            ranks = sum(name_key(entry.cells.get("kind", "")) == Rank.kind for entry in self.entries)
            if len(self.entries) > min(MOST_CARDS + ranks, MOST_ENTRIES):
                raise DeckError(Problem(f"A deck has at most {MOST_CARDS} cards, and this is one more.", row))

    def note(self, problem: Problem) -> None:
        if len(self.problems) == MOST_CARDS:
            raise DeckError(*self.problems, "There are too many problems to read on.")
        self.problems.append(problem)
