import csv
import io
import unicodedata

import pytest

from manors.deepwail.decks import DeckError, load_deck
from manors.deepwail.decks.reading import read_draft
from tests.deepwail.decks.files import SMALL_CSV, SMALL_TOML, problems, read
from tests.deepwail.strategies import sample_deck

ROWS = list(csv.reader(io.StringIO(SMALL_CSV)))


def written(rows=ROWS, **dialect):
    csv.writer(output := io.StringIO(), **dialect).writerows(rows)
    return output.getvalue()


def numbers_ending(ending):
    return [[cell + ending if cell.isdigit() else cell for cell in row] for row in ROWS]


AS_PEOPLE_SAVE_IT = {
    "clean": SMALL_CSV,
    "semicolons": written(delimiter=";"),
    "tabs": written(delimiter="\t"),
    "a sep line": "sep=;\n" + written(delimiter=";"),
    "a sep line with an odd separator": "sep=~\n" + written(delimiter="~"),
    "a byte-order mark": SMALL_CSV.encode("utf-8-sig"),
    "UTF-16": written(delimiter="\t").encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + SMALL_CSV).encode("utf-16-be"),
    "UTF-16 with no mark": SMALL_CSV.encode("utf-16-le"),
    "Windows-1252": SMALL_CSV.encode("cp1252"),
    "old Mac line ends": SMALL_CSV.replace("\n", "\r"),
    "doubled line ends": SMALL_CSV.replace("\n", "\r\r\n"),
    "no last line end": SMALL_CSV.strip(),
    "a title": '"Spooky" deck, by name; v2\n\n' + SMALL_CSV,
    "empty rows and columns": written(
        [line for row in ROWS for line in (["", *row[:2], "", *row[2:]], [""] * 9)]
    ),
    "an id column": written([[1_000_000 + n if n else "id", *row] for n, row in enumerate(ROWS)]),
    "columns in another order": written([row[::-1] for row in ROWS]),
    "upper-case words": written([[row[0].upper(), row[1], *map(str.upper, row[2:])] for row in ROWS]),
    "stray spaces": "\n".join(" , ".join(f'"{cell}"' for cell in row) for row in ROWS),
    "non-breaking spaces": written([[f"\xa0{cell} ".replace(" ", "\xa0") for cell in row] for row in ROWS]),
    "3.0": written(numbers_ending(".0")),
    "3,0": written(numbers_ending(",0"), delimiter=";"),
    "3.00E+00": written(numbers_ending(".00E+00")),
    "decomposed accents": unicodedata.normalize("NFD", SMALL_CSV),
    "short rows": "\n".join(line.rstrip(",") for line in SMALL_CSV.splitlines()),
    "dashes for nothing": written([[cell or "-" for cell in row] for row in ROWS]),
    "the header again, and a comment": written([*ROWS[:3], ROWS[0], ["# to do"], *ROWS[3:]]),
    "one card over three rows": SMALL_CSV.replace("Hall,3", "Hall,1")
    + "location, h ALL,1,2,exhaust or panic\n" * 2,
}


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_a_sheet_as_people_save_it_gives_the_same_deck(way):
    assert read(AS_PEOPLE_SAVE_IT[way]) == sample_deck("small")


@pytest.mark.parametrize(
    "content",
    [
        SMALL_TOML.encode("utf-8-sig"),
        SMALL_TOML.encode("utf-16"),
        SMALL_TOML.encode("cp1252"),
        SMALL_TOML.replace("\n", "\r"),
        SMALL_TOML.replace(" ", "\xa0"),
        SMALL_TOML.replace("[[location]]", "[[Location]]").replace("copies = 3", "COPIES = 3.0"),
        SMALL_TOML.replace('name = "small"', ""),
    ],
    ids=range(7),
)
def test_toml_as_people_save_it_gives_the_same_deck(content):
    assert read(content, "small.toml") == sample_deck("small")


def test_toml_is_known_by_its_content_if_its_name_says_nothing():
    assert read(SMALL_TOML, "deck.txt") == sample_deck("small")


def test_a_short_windows_1252_file_is_read_rightly():
    assert read(SMALL_CSV.replace("Ann", "Señora").encode("cp1252")).characters[0].name == "Señora"


def test_a_sheet_is_named_after_its_file():
    assert read(SMALL_CSV, "Dwór  v1.2.CSV").name == "Dwór v1.2"
    assert read(SMALL_CSV, "x" * 99 + ".csv").name == "x" * 60


def test_extra_columns_are_listed_as_passed_over():
    assert read_draft("a.csv", SMALL_CSV.replace("\n", ",Artist\n").encode()).ignored_columns == ['"Artist"']


def test_a_column_without_a_title_is_listed_only_if_it_holds_something():
    header, rest = SMALL_CSV.split("\n", 1)
    draft = read_draft("a.csv", f"{header.replace('copies', '')},\n{rest}".encode())
    assert (draft.ignored_columns, draft.absent_columns) == (["C (no title)"], ["copies"])


@pytest.mark.parametrize(
    "effect", ["panic; hurry", "calm/unexhaust", "panic and shuffle back", "panic\nhurry"]
)
def test_words_joined_in_another_way_are_not_mistaken_for_one_of_them(effect):
    [problem] = problems(SMALL_CSV.replace("panic, hurry", effect))
    assert problem.endswith('is several words. Put a comma between them, or "or" between choices.')


def test_a_card_of_a_misspelled_kind_has_its_effects_checked_too():
    found = problems(
        SMALL_CSV + "encountr,Bats,1,,panik,,\ncaracter,Cy,,,,peak,\nentrence,Gate,,,no panic,,\n"
    )
    assert [problem.split(":")[0].split()[-1] for problem in found] == [
        "kind",
        "effect",
        "kind",
        "calm",
        "kind",
    ]


@pytest.mark.parametrize(
    ("title", "meant"),
    [
        ("copys", "copies"),
        ("Qty", "copies"),
        ("Amount", "copies"),
        ("No. of copies", "copies"),
        ("efect", "effect"),
        ("Effect (on repeat)", "effect"),
        ("Calm ability", "calm"),
    ],
)
def test_a_misspelled_column_is_not_passed_over(title, meant):
    [problem] = problems(SMALL_CSV.replace(meant, title, 1))
    assert problem.startswith("row 1, column ")
    assert f'"{title}" is not a column of a deck. Did you mean "{meant}"?' in problem


@pytest.mark.parametrize(
    ("content", "report"),
    [
        (SMALL_CSV.replace("terrified", "terrified,EP"), 'row 1, column H: There are two columns named "EP"'),
        (SMALL_CSV.replace("name", "title"), 'row 1: The header has no column "name"'),
        (SMALL_CSV.replace('"peek, shuffle or nothing"', "peek, hurry"), "row 8: The row has more cells"),
        (SMALL_CSV.replace('"panic, hurry"', '"panic, hurry'), "row 4: A quote mark is not closed"),
        (SMALL_CSV + 'encounter,"Bat\nencounter,Owl\n', "row 10: A quote mark is not closed"),
        (SMALL_CSV.encode().replace(b"Maze", b"Ma\x81ze"), "row 5: This is not Windows-1252 text"),
        ("a,b\n1,2\n", "No row names the columns"),
        (" \n", "The file is empty"),
        (b"\xd0\xcf\x11\xe0rest", "This is an old XLS file"),
        (SMALL_CSV + "\n" * 1_000_000, "A deck file may be 1 MB"),
        (SMALL_CSV + "encounter,Bat\n" * 5000, "row 302: A deck has at most 300 cards"),
    ],
    ids=range(11),
)
def test_a_broken_sheet_is_refused_with_its_cause(content, report):
    assert problems(content)[0].startswith(report)


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        (
            "panic, hurry",
            "panik, hurry",
            'row 17, column effect: "panik" is not an effect word. Did you mean',
        ),
        ("copies = 2", "copys = 2", 'row 15: "copys" is not a key of a card. Did you mean "copies"?'),
        ("copies = 2", "copies = 2\nCopies = 3", "row 16, column copies: The card has this key twice"),
        ("copies = 2", "copies = true", "row 15, column copies: This must be a small whole number"),
        (
            "copies = 2",
            "copies = 0x" + "f" * 5000,
            "row 15, column copies: This must be a small whole number",
        ),
        ("copies = 2", "copies = " + "9" * 5000, "A number in this file is far too long"),
        ("ep = 5", "", "row 13, column ep: A location must give its EP"),
        ("[[encounter]]", "[[encounters]]", 'row 25: "encounters" is not part of a deck. Did you mean'),
        ('"small"', "7", "row 1: The deck's name must be text"),
        ("ep = 5", "ep = ", "This is not valid TOML: Invalid value (at line 16, column 6)"),
        ("ep = 5", "ep = " + "[" * 5000, "This TOML is nested far more deeply"),
        ("ep = 5", "a." * 100_000 + "b = 1", "This TOML is nested far more deeply"),
        ("ep = 5", "ep = {" + "a." * 100_000 + "b = 1}", "This TOML is nested far more deeply"),
    ],
    ids=range(13),
)
def test_broken_toml_is_refused_with_its_line(old, new, report):
    assert problems(SMALL_TOML.replace(old, new), "small.toml")[0].startswith(report)


def test_a_huge_cell_is_cut_short_before_it_is_normalised():
    draft = read_draft("a.toml", ('name = "' + "\u0301\u0316" * 200_000 + '"').encode())
    assert draft.name == "\u0316" * 1000 + "\u0301" * 1000


@pytest.mark.parametrize("name", ["nowhere.toml", ".", "nul\0.csv"])
def test_a_file_that_cannot_be_opened_is_a_deck_error(tmp_path, name):
    with pytest.raises(DeckError, match="The file cannot be read"):
        load_deck(tmp_path / name)
