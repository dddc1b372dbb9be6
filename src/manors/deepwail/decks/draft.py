"""A deck as someone wrote it, before it is checked, and what can be wrong with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from manors.deepwail.cards import KINDS, Deck, Rank, card_to_dict
from manors.deepwail.decks.limits import MOST_CARDS, MOST_ENTRIES
from manors.deepwail.decks.remarks import Remark, placed
from manors.deepwail.look import USUAL_COLOURS
from manors.messages import joined, msg, nmsg
from manors.spelling import name_key, quoted, tidy

COLUMNS = (
    "kind",
    "name",
    "copies",
    "ep",
    "bonus",
    "effect",
    "calm",
    "terrified",
    "text",
    "art",
    "terrified_art",
)
NUMBER_COLUMNS = ("copies", "ep", "bonus")
ENTRY_KINDS = (*KINDS, Rank.kind)
COLOUR_KINDS = ("colour", "color")
_BACKS = {"": "back", "back": "back", "entrance": "entrance_back"}  # By the name in a row of kind `back`.


@dataclass(frozen=True, slots=True)
class DeckProblem:
    """`row` is a row of a sheet or a line of TOML. `entry` is the card's place in the draft, from 0."""

    reason: str
    row: int | None = None
    column: str = ""
    entry: int | None = None
    is_doubt: bool = False

    @classmethod
    def of(cls, remark: Remark, entry: int | None = None) -> Self:
        return cls(remark.reason, remark.row, remark.column, entry, is_doubt=entry is not None)

    def __str__(self) -> str:
        return placed(self.reason, self.row, self.column)


class DeckError(ValueError):
    """A deck that cannot be used, with every problem that was found."""

    def __init__(self, *problems: DeckProblem | str) -> None:
        super().__init__(*problems)
        self.problems = tuple(DeckProblem(each) if isinstance(each, str) else each for each in problems)
        self.source = ""

    def __str__(self) -> str:
        count = len(self.problems)
        if count == 1:
            return f"{self.source}: {self.problems[0]}" if self.source else str(self.problems[0])
        heading = nmsg("The deck has {n} problem:", "The deck has {n} problems:", count)
        lines = [f"{self.source} has {count} problems:" if self.source else heading, *map(str, self.problems)]
        return joined(lines, "\n  ")


@dataclass(frozen=True, slots=True)
class DraftEntry:
    """One card's cells by column. In TOML each cell has a line of its own, which `lines` gives.

    `doubts` say where the file held something for this card that the cells may lack. Each is a problem.
    """

    cells: Mapping[str, str]
    row: int | None = None
    doubts: Sequence[Remark] = ()
    lines: Mapping[str, int] = field(default_factory=dict)

    def row_of(self, column: str) -> int | None:
        return self.lines.get(column, self.row)


@dataclass(slots=True)
class SpareColumn:
    """A sheet's column that has none of our titles. `read_as` is the one that its title seems to mean."""

    letter: str
    title: str
    read_as: str = ""
    samples: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Draft:
    """What every format is read into. `problems` and `warnings` are about the file, and no single card."""

    name: str
    entries: list[DraftEntry] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    spare_columns: list[SpareColumn] = field(default_factory=list)
    absent_columns: list[str] = field(default_factory=list)  # Of those that matter to play.
    look: dict[str, str] = field(default_factory=dict)  # Cells, by the fields of `Look`.
    look_rows: dict[str, int | None] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def of(cls, deck: Deck) -> Self:
        rows = ({"kind": card.kind, **card_to_dict(card)} for card in (*deck.cards, *deck.own_ranks))
        entries = [DraftEntry({column: str(row[column]) for column in row}) for row in rows]
        return cls(deck.name, entries, look=deck.look.chosen, pictures=dict(deck.pictures))

    @property
    def notes(self) -> list[Remark]:
        """All that the editor says about the file."""
        notes = [*self.problems, *self.warnings]
        for spare in self.spare_columns:
            if not spare.title:
                notes.append(Remark("untitled_column", values={"letter": spare.letter}))
            elif not spare.read_as:
                notes.append(Remark("spare_column", values={"written": quoted(spare.title)}))
        return notes

    @property
    def ignored_columns(self) -> list[str]:
        """As the command line names them."""
        ignored = (column for column in self.spare_columns if not column.read_as)
        return [quoted(column.title) if column.title else f"{column.letter} (no title)" for column in ignored]

    def add_row(self, entry: DraftEntry) -> None:
        """A sheet's row is a card or a rank, or else a back or a colour."""
        kind, name = (name_key(entry.cells[column]) for column in ("kind", "name"))
        if kind == "back" and name in _BACKS:
            self.set_look(_BACKS[name], entry.cells.get("art", ""), entry.row)
        elif kind == "back":
            self.refuse(
                Remark("unknown_part", entry.row, "name", {"written": quoted(name), "known": "entrance"})
            )
        elif kind in COLOUR_KINDS:
            self.set_colour(name, entry.cells.get("text", ""), entry.row)
        else:
            self.add(entry)

    def set_colour(self, part: str, cell: str, row: int | None) -> None:
        if name_key(part) in USUAL_COLOURS:
            self.set_look(name_key(part), cell, row)
        else:
            values = {"written": quoted(part), "known": ", ".join(USUAL_COLOURS)}
            self.refuse(Remark("unknown_part", row, values=values))

    def set_look(self, key: str, cell: str, row: int | None) -> None:
        self.look_rows.setdefault(key, row)
        if self.look.setdefault(key, tidy(cell)) != tidy(cell):
            self.refuse(Remark("look_twice", row, values={"written": quoted(key)}))

    def add(self, entry: DraftEntry) -> None:
        self.entries.append(
            replace(entry, cells={column: tidy(cell) for column, cell in entry.cells.items()})
        )
        if len(self.entries) > MOST_CARDS:
            ranks = sum(name_key(each.cells.get("kind", "")) == Rank.kind for each in self.entries)
            if len(self.entries) > min(MOST_CARDS + ranks, MOST_ENTRIES):
                reason = msg("A deck has at most {most} cards, and this is one more.", most=MOST_CARDS)
                raise DeckError(DeckProblem(reason, entry.row))

    def refuse(self, problem: Remark) -> None:
        self.problems.append(problem)
        self._limit_remarks()

    def warn(self, warning: Remark) -> None:
        self.warnings.append(warning)
        self._limit_remarks()

    def _limit_remarks(self) -> None:
        if len(self.problems) > MOST_CARDS or len(self.warnings) > 3 * MOST_ENTRIES:
            shown = (self.problems + self.warnings)[:MOST_CARDS]
            raise DeckError(*map(DeckProblem.of, shown), msg("There are too many problems to read on."))
