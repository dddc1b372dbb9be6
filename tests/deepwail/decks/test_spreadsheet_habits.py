"""What people do to a sheet besides listing cards, and the slips that could lose part of a card."""

import re
from dataclasses import replace

import pytest

from manors.deepwail.decks.checking import check, left_out
from manors.deepwail.decks.editing import column_question, editable, proof
from manors.deepwail.decks.reading import inspect_file, read_draft
from tests.deepwail.decks.files import SMALL_CSV, SMALL_TOML, problems, read, rows_of, xlsx
from tests.deepwail.strategies import SAMPLES, sample_deck

SMALL = sample_deck("small")
UNCLOSED = SMALL_CSV.replace('"panic, hurry"', '"panic, hurry')


def inspect(filename):
    deck, draft = inspect_file(SAMPLES / filename)
    return replace(deck, name="small"), list(map(str, draft.warnings))


def draft_of(content, filename="small.csv", choices=None):
    return read_draft(filename, content.encode() if isinstance(content, str) else content, choices)


def test_a_code_page_is_named_in_a_warning():
    deck, [warning] = inspect("polish-cp1250.csv")
    names = [card.name for card in deck.locations[:2]]
    assert names == ["Łaźnia", "Sień"] or "read as Windows-1252" in warning
    assert warning.endswith("save it as UTF-8.")


def test_a_russian_sheet_from_windows_is_read_in_its_code_page():
    names = {
        "Café": "Подвал",
        "Hall": "Коридор",
        "Maze": "Лабиринт",
        "Wail": "Привидение",
        "Hearth": "Тёплый камин",
    }
    sheet = re.sub("|".join(names), lambda name: names[name[0]], SMALL_CSV)
    assert read(sheet.encode("cp1251")) == read(sheet)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "ascii"])
def test_unicode_and_plain_letters_need_no_warning(encoding):
    draft = draft_of(SMALL_CSV.encode(encoding, "ignore"))
    assert (draft.warnings, check(draft).size) == ([], SMALL.size)


def test_a_row_of_totals_is_passed_over_and_named():
    assert inspect("totals.xlsx") == (SMALL, ["row 11: This row was passed over, because it holds totals."])


@pytest.mark.parametrize("row", [",,15,11", ",Summe:,15", "Razem,,15", "TOTAL,cards,,32", "15,,15"])
def test_totals_are_known_by_their_label_or_their_sum(row):
    draft = draft_of(SMALL_CSV + row)
    assert (check(draft), [(each.code, each.row) for each in draft.warnings]) == (SMALL, [("totals", 10)])


@pytest.mark.parametrize("row", [",Bat,2", "locaton,Attic,15,2", ",Total,15,,panic", ",,,4"])
def test_a_card_that_lacks_its_kind_is_not_taken_for_totals(row):
    assert problems(SMALL_CSV + row)[0].startswith("row 10, column kind")


def test_formulas_filled_down_below_the_cards_are_no_cards():
    assert inspect("filled-down.xlsx") == (SMALL, [])


def test_a_card_with_0_copies_is_left_out():
    deck, draft = inspect_file(SAMPLES / "zero.xlsx")
    assert deck.locations == (SMALL.locations[0], SMALL.locations[2])
    assert list(map(str, left_out(draft))) == ['row 4: "Café" has 0 copies, and was left out.']


@pytest.mark.parametrize("row", ["location,Hall,0,9", "character,Cy,0", "entrance,Porch,0", "rank,Hero,0,5"])
def test_what_is_left_out_clashes_with_nothing_and_stays_so_in_the_editor(row):
    assert read(SMALL_CSV + row) == SMALL
    assert editable(draft_of(SMALL_CSV + row))["cards"][-1]["cells"]["copies"] == "0"


def test_a_deck_needs_a_location_that_is_not_left_out():
    sheet = "kind,name,copies,ep\nentrance\nlocation,Hall,0,1\ncharacter,A\ncharacter,B"
    assert problems(sheet) == ["The deck needs at least one location."]


def test_a_name_that_the_spreadsheet_took_for_a_time_or_a_number_is_warned_of():
    _, (time, number) = inspect("time-name.xlsx")
    assert time.startswith('row 3: Cell B3 holds a number, a date or a time, and was read as "03:00:00"')
    assert number.startswith("row 4: Cell B4 ")
    assert "format the cell as text" in number


def test_a_column_with_an_unknown_title_is_asked_about():
    content = (SAMPLES / "anzahl.xlsx").read_bytes()
    assert column_question(draft_of(content)) == {
        "wanted": [{"column": "copies", "label": "Copies", "guess": ""}],
        "spare": [{"letter": "C", "title": "Anzahl", "samples": ["1", "3", "2"]}],
    }
    chosen, declined = (draft_of(content, choices={"copies": letter}) for letter in ("C", ""))
    assert (check(chosen), check(declined).size) == (SMALL, 8)
    assert column_question(chosen) is column_question(declined) is None


def test_a_guess_at_a_column_is_offered_and_can_be_declined():
    sheet = SMALL_CSV.replace("copies", "Number")
    assert column_question(draft_of(sheet))["wanted"][0]["guess"] == "C"
    assert check(draft_of(sheet, choices={"copies": ""})).size == 8
    assert column_question(draft_of(SMALL_CSV.replace("\n", ",Artist\n"))) is None


def test_an_effect_may_end_like_a_sentence():
    sheet = SMALL_CSV.replace("exhaust or panic", "Exhaust or panic.").replace("no panic", "No panic!")
    assert read(sheet) == SMALL
    assert read(SMALL_CSV.replace("escape", "by hand: Sing.")).characters[0].terrified.by_hand == "Sing."


def with_text(sheet):
    return sheet.replace("terrified\n", "terrified,text\n")


def test_a_cell_may_hold_line_breaks():
    deck = read(with_text(SMALL_CSV).replace("no panic,,", 'no panic,,,"A dark\nlocation, indeed"'))
    assert deck.entrance.text == "A dark location, indeed"


SWALLOWED = (
    with_text(SMALL_CSV).replace("3,,panic,,", '3,,panic,,,"Boo').replace("unexhaust,,", 'unexhaust,,,6"')
)
NO_ABILITIES = "kind,name,ep,effect,notes\nentrance\nlocation,Hall,1,panic, hurry\ncharacter,A\ncharacter,B"


@pytest.mark.parametrize(
    ("content", "filename", "cards", "entry", "row", "reason"),
    [
        (UNCLOSED, "a.csv", 8, 2, 4, 'The row reads: location,Café,2,5,"panic, hurry,,'),
        (SWALLOWED, "a.csv", 8, 4, 6, "A quote mark is not closed"),
        (
            SMALL_CSV.replace('"peek, shuffle or nothing"', "peek,hurry"),
            "a.csv",
            8,
            6,
            8,
            "Left over: escape",
        ),
        (
            SMALL_CSV.replace('calm,"shuffle back, calm"', "calm, peek,"),
            "a.csv",
            8,
            7,
            9,
            '"peek" seems to belong',
        ),
        (NO_ABILITIES, "a.csv", 4, 1, 3, '"hurry" seems to belong'),
        (xlsx(cards=rows_of(SMALL), merged=["E3:E4"]), "a.xlsx", 8, 2, 4, "merged"),
        (
            SMALL_CSV.replace("terrified\n", "terrified,EP\n").replace('hurry",,', 'hurry",,,7'),
            "a.csv",
            8,
            2,
            4,
            '"7"',
        ),
        (SMALL_TOML.replace("copies = 2", "copys = 2"), "a.toml", 8, 2, 15, '"copys" is not a key'),
        (SMALL_TOML.replace('"panic, hurry"', '["panic", "hurry"]'), "a.toml", 8, 2, 17, "must be text"),
        (
            SMALL_TOML.replace("[[encounter]]", "[[encounters]]", 1),
            "a.toml",
            8,
            4,
            25,
            "is not part of a deck",
        ),
    ],
    ids=range(10),
)
def test_a_slip_that_loses_data_is_marked_on_its_card_and_costs_no_other(
    content, filename, cards, entry, row, reason
):
    draft = draft_of(content, filename)
    [marked] = [problem for problem in proof(draft)["problems"] if problem["entry"] is not None]
    assert (len(draft.entries), marked["entry"], marked["row"], marked["is_doubt"]) == (
        cards,
        entry,
        row,
        True,
    )
    assert reason in marked["reason"]


def test_a_row_with_an_open_quote_is_read_as_far_as_it_can_be():
    draft = draft_of(UNCLOSED)
    draft.entries[2] = replace(draft.entries[2], doubts=())
    assert check(draft) == SMALL
