"""Manor files as people save and type them, and all that can be wrong with one."""

import contextlib
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manors.shaky import Manor, ManorError, load_manor
from manors.shaky.built_in import BUILT_IN
from manors.shaky.checking import KEYS, inspect
from manors.shaky.files import MOST_FILE_BYTES, manor_toml, read_file
from manors.shaky.random_manors import random_manor

TEXT = """name = "Gran’s Café"
rooms = [["Kitchen", "Library", "Ballroom"],
         ["Cellar", "Gallery", ""]]
mousehole = [["Kitchen", "Library"]]
ice = ["Cellar"]
"""
ROOMS = [["Kitchen", "Library", "Ballroom"], ["Cellar", "Gallery", ""]]
CAFE = Manor("Gran’s Café", ROOMS, mousehole=[["Kitchen", "Library"]], ice=["Cellar"])


def read(data):
    return Manor.from_json(read_file(data).document)


def problems(**changes):
    return [(str(each), each.cells) for each in inspect({"name": "Test", "rooms": ROOMS} | changes)[1]]


def curled(text, opening, closing):
    return "".join(part + (opening, closing)[index % 2] for index, part in enumerate(text.split('"')))[:-1]


def test_a_manor_is_written_as_someone_would_type_it():
    assert manor_toml(CAFE).decode() == TEXT


@settings(max_examples=40)
@given(st.integers(0, 2**32), st.sampled_from(['a"], ["b\\', "“a”, ‘b’", "👨‍👩‍👧", "Łódź # 2", "Дом"]))
def test_every_manor_reads_back_as_it_was_written(seed, name):
    manor = Manor(**random_manor(random.Random(seed)).to_json() | {"name": name})
    assert read(manor_toml(manor)) == manor


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *(
            text.encode()
            for text in (
                TEXT.replace("\n", "\r\n") + "\x1a",
                TEXT.replace("\n", "\r"),
                TEXT.replace(" ", "\u00a0"),
                TEXT.replace("é", "e\u0301"),
                TEXT.replace('"', "'"),
                curled(TEXT, "“", "”"),
                curled(TEXT, "„", "“"),
                curled(TEXT, "‘", "’"),
                TEXT.replace('"Cellar"', '“Cellar"'),
                TEXT.replace("Kitchen", " KITCHEN ").replace("Ballroom", "ball room").replace('""', '" "'),
                TEXT.replace("mousehole", "Mousehole").replace("name", "NAME"),
                TEXT.replace('["Cellar"]\n', '"Cellar"'),
                TEXT.replace('[["Kitchen", "Library"]]', '["Library", "Kitchen"]  # A comment.'),
                TEXT + 'shut = []\nrug = ""',
            )
        ),
    ],
    ids=lambda data: "",
)
def test_a_file_as_people_save_or_type_it_is_the_same_manor(data):
    assert read(data) == CAFE


def test_a_guessed_code_page_is_warned_of():
    assert read_file(TEXT.encode()).warnings == []
    assert "If any letters look wrong, save it as UTF-8" in read_file(TEXT.encode("cp1252")).warnings[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "The file is empty"),
        (TEXT.replace('"Cellar"]\n', "Cellar]").encode(), r"not valid TOML.*line 5"),
        (b"rooms = " + b"[" * 5000, "nested"),
        (b"PK\x03\x04" + bytes(range(256)), "not valid TOML|is not .* text"),
        (b"#" * (MOST_FILE_BYTES + 1), "may be 100 kB"),
    ],
    ids=lambda value: "",
)
def test_what_is_no_manor_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(ManorError, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("changes", "sentence", "cells"),
    [
        ({"name": " "}, "name: The manor needs a name.", ()),
        ({"name": 7}, "name: This must be text in quotes.", ()),
        ({"name": "a" * 61}, "name: A name has at most 60 letters, and this one has 61.", ()),
        ({"name": "a\x1b[2J"}, "name: A name cannot hold control characters.", ()),
        ({"Name": "Other"}, "name: The manor has this key twice.", ()),
        ({"pillars": ["Cellar"]}, '"pillars" is not a key of a manor. Did you mean "pillar"?', ()),
        ({"colour": "red"}, "Use name, rooms, shut, mousehole, ice, rug or pillar.", ()),
        ({"rooms": "Kitchen"}, 'rooms: Write it like this: rooms = [["Kitchen", ', ()),
        ({"rooms": [["Kitchen", "Cellar"]]}, "A manor has 4 to 12 rooms, and this has 2.", ()),
        ({"rooms": [[*ROOMS[0], "Cellar", "Attic"]]}, "The grid may be 4 × 4, and this is 5 × 1.", ()),
        ({"rooms": [[""] * 99] * 99}, "this is 99 × 99", ()),
        ({"rooms": [ROOMS[0], ["Cellar"]]}, "The rows must be equally long.", ()),
        ({"rooms": [ROOMS[0], ["", "Armory", ""]], "ice": ["Armoury"]}, 'Did you mean "Armoury"?', ((1, 1),)),
        ({"rooms": [ROOMS[0], ["Zoo", "", ""]]}, 'no room called "Zoo". Use Kitchen, Library, ', ((1, 0),)),
        ({"rooms": [ROOMS[0], ["kitchen", "", ""]]}, "used only once: Kitchen.", ((0, 0), (1, 0))),
        ({"shut": [["Kitchen"]]}, 'shut: Write it like this: shut = [["Kitchen", "Library"]]', ()),
        ({"shut": [["Kitchen", "Gallery"]]}, "do not share a wall: Kitchen and Gallery.", ((0, 0), (1, 1))),
        ({"ice": ["Attic"]}, 'ice: This manor has no room called "Attic".', ()),
        ({"rug": ["Celler"]}, 'no room called "Celler". Did you mean "Cellar"?', ()),
        ({"pillar": True}, "pillar: Write it like this", ()),
        ({"ice": ["Cellar"], "rug": ["Cellar"]}, "both ice and a rug: Cellar.", ((1, 0),)),
        (
            {"shut": [["Kitchen", "Cellar"]], "mousehole": [["Cellar", "Kitchen"]]},
            "cannot be shut and have a mousehole: Kitchen and Cellar.",
            ((0, 0), (1, 0)),
        ),
        (
            {"mousehole": [["Library", "Ballroom"]]},
            "This room cannot be reached through ordinary doorways: Ballroom.",
            ((0, 2),),
        ),
        (
            {"shut": [["Kitchen", "Library"], ["Cellar", "Gallery"]]},
            "These rooms cannot be reached through ordinary doorways: Kitchen and Cellar.",
            ((0, 0), (1, 0)),
        ),
    ],
)
def test_one_fault_is_one_problem_with_its_place(changes, sentence, cells):
    ((said, place),) = problems(**changes)
    assert sentence in said
    assert place == cells


def test_every_problem_is_listed_at_once(tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text('rooms = [["Kitchen", "Libary", "", "Attic"]]\nrugs = ["Cellar"]')
    with pytest.raises(ManorError) as raised:
        load_manor(path)
    assert str(raised.value).splitlines() == [
        f"{path} has 6 problems:",
        '  "rugs" is not a key of a manor. Did you mean "rug"?',
        "  name: The manor needs a name.",
        '  rooms: There is no room called "Libary". Did you mean "Library"?',
        "  rooms: A manor has 4 to 12 rooms, and this has 3.",
        '  rug: This manor has no room called "Cellar".',
        "  rooms: This room cannot be reached through ordinary doorways: Attic.",
    ]


names = st.sampled_from(["", "Kitchen", "library", "Cellar", "Attic", "Atic", "\ud800"])
values = st.recursive(
    names | st.none() | st.integers(), lambda inner: st.lists(inner, max_size=5), max_leaves=20
)


@settings(max_examples=80)
@given(st.dictionaries(st.sampled_from([*KEYS, "Rooms", "room"]), values | st.lists(st.lists(names))))
def test_any_document_is_a_manor_or_has_problems_that_can_be_shown(changes):
    document = {"name": "Test", "rooms": ROOMS} | changes
    draft, found = inspect(document)
    assert all(draft["rooms"][row][column] for each in found for row, column in each.cells)
    assert "".join(map(str, found)).isprintable()
    with pytest.raises(ManorError) if found else contextlib.nullcontext():
        Manor.from_json(document)


def test_a_file_comes_before_a_built_in_manor_and_a_wrong_id_gets_a_hint(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maze").write_text(TEXT, encoding="utf-8")
    assert (load_manor("maze"), load_manor("Tower").name) == (CAFE, "The Tower")
    with pytest.raises(ManorError, match=r'cotage: The file cannot be read: .* Did you mean "cottage"\?'):
        load_manor("cotage")


def test_the_manuals_example_is_a_manor_and_its_list_is_of_the_built_in_ones():
    manual = (Path(__file__).parents[2] / "docs" / "manor-files.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert manor_toml(read(example.encode())).decode() == example
    assert re.findall(r"^\| `(\w+)` \| ([\w ]+) \| (\d+) \|", manual, re.MULTILINE) == [
        (each, load_manor(each).name, str(len(load_manor(each).rooms))) for each in BUILT_IN
    ]
