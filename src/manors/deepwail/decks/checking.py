"""Turning a draft into a deck, or into one report of all that is wrong with it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from manors.deepwail.cards import KINDS, Card, Character, Deck, Encounter, Entrance, Location, Rank
from manors.deepwail.decks import cells
from manors.deepwail.decks.draft import COLUMNS, DeckError, DeckProblem, Draft, DraftEntry
from manors.deepwail.decks.limits import (
    FEWEST_CHARACTERS,
    MOST_CARDS,
    MOST_CHARACTERS,
    MOST_DIFFERENT_CARDS,
    MOST_RANKS,
)
from manors.deepwail.decks.looks import read_look
from manors.deepwail.decks.remarks import Remark
from manors.deepwail.effects import NONE
from manors.messages import joined, msg
from manors.spelling import Unreadable, name_key, quoted

_ANY_CARD: dict[str, Callable[[str], Any]] = {"name": cells.name, "text": cells.text, "art": cells.picture}
READERS: dict[str, dict[str, Callable[[str], Any]]] = {
    "entrance": _ANY_CARD
    | {"name": cells.entrance_name, "ep": cells.optional_ep, "effect": cells.standing_rules},
    "location": _ANY_CARD
    | {
        "copies": cells.copies,
        "ep": cells.location_ep,
        "bonus": cells.optional_ep,
        "effect": cells.location_effect,
    },
    "encounter": _ANY_CARD | {"copies": cells.copies, "ep": cells.optional_ep, "effect": cells.effect},
    "character": _ANY_CARD
    | {"calm": cells.ability, "terrified": cells.ability, "terrified_art": cells.picture},
    "rank": {"name": cells.name, "ep": cells.rank_ep},
}
_BELONGS_ELSEWHERE = {
    "ep": msg("A character has no EP."),
    "bonus": msg("Only locations have a bonus."),
    # Translators: words in straight quotes are the columns of a deck file, and stay English.
    "effect": msg('A character has no effect: abilities go under "calm" and "terrified".'),
    # Translators: words in straight quotes are the columns of a deck file, and stay English.
    "calm": msg('Only characters have a CALM side. An effect with a comma may need quotes, under "effect".'),
    **dict.fromkeys(("terrified", "terrified_art"), msg("Only characters have a TERRIFIED side.")),
}
# For a namesake that has a row in a file, and for one that was made in the editor.
_CLASHES = {
    "kind": (
        msg("{name} is also in row {row}, as another kind of card. Rename one."),
        msg("{name} is also earlier in the deck, as another kind of card. Rename one."),
    ),
    "character": (
        msg("{name} is also in row {row}, and a character comes only once."),
        msg("{name} is also earlier in the deck, and a character comes only once."),
    ),
    "value": (
        # Translators: {column} is the English title of a column, such as ep. Say "a different value under".
        msg("{name} is also in row {row}, with a different {column}. Make them alike, or rename one."),
        # Translators: {column} is the English title of a column, such as ep. Say "a different value under".
        msg("{name} is also earlier in the deck, with a different {column}. Make them alike, or rename one."),
    ),
}
# A card whose kind is wrong still has these cells checked, so that one report holds every problem.
_UNKNOWN_KIND = READERS["character"] | {
    "copies": cells.copies,
    "ep": cells.optional_ep,
    "bonus": cells.optional_ep,
    "effect": cells.any_effect,
}


@dataclass(frozen=True, slots=True)
class ParsedEntry:
    """What could be read of one entry. A cell with a problem is left out of `values`."""

    entry: DraftEntry
    index: int
    kind: str
    values: dict[str, Any]
    problems: list[DeckProblem]

    @property
    def card(self) -> Card:
        """The card so far, with defaults in place of what is wrong. The kind must be known."""
        return KINDS[self.kind](**{"name": "", **self.values})

    @property
    def is_left_out(self) -> bool:
        return cells.as_number(self.entry.cells.get("copies", "")) == 0

    def complain(self, column: str, *reasons: str) -> None:
        self.problems.extend(
            DeckProblem(each, self.entry.row_of(column), column, self.index) for each in reasons
        )


def check(draft: Draft) -> Deck:
    entries = parse_entries(draft)
    kept = [parsed for parsed in entries if not parsed.is_left_out]
    groups = _group_by_name([parsed for parsed in kept if parsed.kind != Rank.kind])
    ranks = _ranks([parsed for parsed in kept if parsed.kind == Rank.kind])
    look, look_problems = read_look(draft)
    problems = [
        *look_problems,
        *map(DeckProblem.of, draft.problems),
        *(each for parsed in entries for each in parsed.problems),
    ]
    problems.sort(key=lambda problem: problem.row or 0)
    problems += map(DeckProblem, (*_name_problems(draft.name), *_count_problems(groups)))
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
        look,
        draft.pictures,
    )


def left_out(draft: Draft) -> Iterator[Remark]:
    for parsed in parse_entries(draft):
        if parsed.is_left_out:
            yield Remark(
                "no_copies", parsed.entry.row, values={"name": quoted(parsed.values.get("name", ""))}
            )


def parse_entries(draft: Draft) -> list[ParsedEntry]:
    return [_parse_entry(entry, index) for index, entry in enumerate(draft.entries)]


def _parse_entry(entry: DraftEntry, index: int) -> ParsedEntry:
    parsed = ParsedEntry(entry, index, "", {}, [DeckProblem.of(doubt, index) for doubt in entry.doubts])
    try:
        parsed = replace(parsed, kind=cells.kind(entry.cells.get("kind", "")))
    except Unreadable as error:
        parsed.complain("kind", *error.args)
    readers = READERS.get(parsed.kind, _UNKNOWN_KIND)
    for column in COLUMNS[1:]:
        cell = entry.cells.get(column, "")
        try:
            if column in readers:
                parsed.values[column] = readers[column](cell)
            elif parsed.kind:
                _refuse_unused(parsed.kind, column, cell)
        except Unreadable as error:
            parsed.complain(column, *error.args)
    return parsed


def _refuse_unused(kind: str, column: str, cell: str) -> None:
    """A cell that this kind of card has no use for may only say the obvious."""
    if cell.casefold() in NONE or (column in ("ep", "bonus") and cells.as_number(cell) == 0):
        return
    if column == "copies" and cells.copies(cell) <= 1:
        return
    if kind == Rank.kind:
        raise Unreadable(msg("A rank has only a name and its EP."))
    if column == "copies":
        reason = msg("There is one copy of the Entrance and of each character, not {written}.")
        raise Unreadable(reason.format(written=quoted(cell)))
    raise Unreadable(_BELONGS_ELSEWHERE[column])


def _group_by_name(entries: list[ParsedEntry]) -> list[list[ParsedEntry]]:
    """The entries of each different card. One that clashes with an earlier entry gets a problem."""
    groups: dict[str | int, list[ParsedEntry]] = {}
    entrances = [parsed for parsed in entries if parsed.kind == "entrance"]
    for parsed in entries:
        if parsed.kind == "entrance" and parsed is not entrances[0]:
            parsed.complain("kind", _second_entrance(entrances[0].entry.row))
            continue
        group = groups.setdefault(name_key(parsed.values.get("name", "")) or parsed.index, [])
        if group and parsed.kind and group[0].kind:
            _compare(group[0], parsed)
        group.append(parsed)
    return list(groups.values())


def _second_entrance(first_row: int | None) -> str:
    if first_row is None:
        return msg("A deck has one Entrance, and there is one earlier in the deck.")
    return msg("A deck has one Entrance, and there is one in row {row}.", row=first_row)


def _compare(first: ParsedEntry, again: ParsedEntry) -> None:
    def complain(column: str, clash: str) -> None:
        in_row, earlier = _CLASHES[clash]
        reason = earlier if first.entry.row is None else in_row
        again.complain(
            column, reason.format(name=quoted(again.values["name"]), row=first.entry.row, column=column)
        )

    if first.kind != again.kind:
        complain("name", "kind")
    elif again.kind == "character":
        complain("name", "character")
    else:
        for column, value in again.values.items():
            if column not in ("name", "copies") and first.values.get(column, value) != value:
                complain(column, "value")


def _ranks(entries: list[ParsedEntry]) -> tuple[Rank, ...]:
    """From low to high. A rank that is repeated exactly counts once, and one that clashes gets a problem."""
    kept: dict[Rank, ParsedEntry] = {}
    for parsed in (parsed for parsed in entries if len(parsed.values) == 2):
        rank = Rank(**parsed.values)
        if namesake := next((each for each in kept if name_key(each.name) == name_key(rank.name)), None):
            if namesake.ep != rank.ep:
                _compare(kept[namesake], parsed)
        elif rival := next((each for each in kept if each.ep == rank.ep), None):
            reason = msg("{name} begins at {ep} EP too. Change one of them.")
            parsed.complain("ep", reason.format(name=quoted(rival.name), ep=rank.ep))
        elif len(kept) == MOST_RANKS:
            parsed.complain("kind", msg("A deck has at most {most} ranks.", most=MOST_RANKS))
        else:
            kept[rank] = parsed
    return tuple(sorted(kept, key=lambda rank: rank.ep))


def _name_problems(name: str) -> Iterator[str]:
    try:
        cells.name(name)
    except Unreadable as error:
        yield joined([msg("The deck needs another name."), str(error)])


def _count_problems(groups: list[list[ParsedEntry]]) -> Iterator[str]:
    entries = [parsed for group in groups for parsed in group]
    kinds = Counter(parsed.kind for parsed in entries)
    cards = sum(parsed.values.get("copies", 1) for parsed in entries)
    if not kinds[""]:  # An entry whose kind is misspelled may be the very card that seems to be missing.
        if not kinds["entrance"]:
            yield msg("The deck has no Entrance. Add one card of kind entrance.")
        if not kinds["location"]:
            yield msg("The deck needs at least one location.")
        if kinds["character"] < FEWEST_CHARACTERS:
            few = msg("The deck needs at least {least} characters, and has {count}.")
            yield few.format(least=FEWEST_CHARACTERS, count=kinds["character"])
    for count, most, reason in (
        (
            kinds["character"],
            MOST_CHARACTERS,
            msg("A deck has at most {most} characters, and this has {count}."),
        ),
        (
            len(groups),
            MOST_DIFFERENT_CARDS,
            msg("A deck has at most {most} different cards, and this has {count}."),
        ),
        (
            cards,
            MOST_CARDS,
            msg("A deck has at most {most} cards, with the Entrance and characters. This has {count}."),
        ),
    ):
        if count > most:
            yield reason.format(most=most, count=count)


def _added_up(group: list[ParsedEntry]) -> Card:
    card = group[0].card
    if isinstance(card, Location | Encounter):
        return replace(card, copies=sum(parsed.values["copies"] for parsed in group))
    return card
