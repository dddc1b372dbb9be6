import json
import random
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from manors.adapters.deepwail.saved_decks import DECKS, STARTER, list_decks
from manors.adapters.shaky.editing import EditedManor, editable, read_upload
from manors.adapters.shaky.saved_manors import MANORS, list_manors
from manors.shaky.checking import ManorError
from manors.shaky.files import manor_toml
from manors.shaky.manor import Manor
from manors.shaky.random_manors import random_manor
from manors.storage import open_store
from manors.storage.archive import export_all, import_all
from manors.tables.adapter import Refused
from manors.tables.limits import Limits

STORED = json.loads((Path(__file__).parents[2] / "fixtures/shaky/stored-manor-v1.json").read_text("utf-8"))
LODGE = Manor.from_json(STORED["manor"])
FOUR_ROOMS = 'name = "Four"\nrooms = [["Kitchen", "Library"], ["Cellar", "Attic"]]\n'


def own(store, player):
    return [each.manor for each in list_manors(store, player) if not each.is_built_in]


def test_a_manor_stored_in_version_1_opens_and_is_still_stored_so(store):
    assert MANORS.find(store, "ann", store.designs.save("ann", "shaky", None, "old", STORED)) == LODGE
    assert store.designs.get("ann", "shaky", MANORS.add(store, "ann", LODGE, Limits())).body == STORED


@pytest.mark.parametrize("body", [{}, STORED | {"version": 2}, STORED | {"manor": {"name": "Bare"}}])
def test_a_damaged_manor_fails_alone(store, body):
    damaged = store.designs.save("ann", "shaky", None, "damaged", body)
    MANORS.add(store, "ann", LODGE, Limits(), key="k1")
    assert set(own(store, "ann")) == {LODGE, None}
    with pytest.raises(Refused, match="damaged"):
        MANORS.find(store, "ann", damaged)


def test_decks_and_manors_are_listed_found_and_limited_apart(store):
    limits = Limits(decks_per_player=1)
    deck_id = DECKS.add(store, "ann", DECKS.built_in(STARTER), limits, key="same")
    manor_id = MANORS.add(store, "ann", LODGE, limits, key="same")
    assert own(store, "ann") == [LODGE]
    assert [each.id for each in list_decks(store, "ann") if not each.is_built_in] == [deck_id]
    for saved, other_id in ((MANORS, deck_id), (DECKS, manor_id)):
        with pytest.raises(Refused, match="no such"):
            saved.delete(store, "ann", other_id)
    with pytest.raises(Refused, match="too many manors"):
        MANORS.add(store, "ann", LODGE, limits)


def test_a_manor_travels_in_an_export_moves_with_a_linked_browser_and_goes_with_its_player(store, tmp_path):
    with closing(open_store(tmp_path / "source")) as source:
        MANORS.add(source, source.players.identify("phone"), LODGE, Limits())
        export_all(source.database, tmp_path / "export")
    import_all(store.database, tmp_path / "export")
    ann = store.players.identify("laptop")
    store.players.follow_link(store.players.new_link(ann, 60), "phone")
    assert own(store, ann) == [LODGE]
    store.players.delete(ann)
    assert own(store, ann) == []


@given(st.integers(0, 2**32))
def test_any_manor_comes_back_from_the_editor_and_from_its_file_unchanged(seed):
    manor = random_manor(random.Random(seed))
    uploaded, draft, _ = read_upload(manor_toml(manor))
    assert [len(row) for row in draft["rooms"]] == [4] * 4
    assert uploaded == EditedManor(**draft).check() == manor


def test_a_file_with_a_cut_off_room_opens_in_the_editor_with_that_room_marked():
    manor, draft, _ = read_upload(f'{FOUR_ROOMS}shut = [["Attic", "Library"], ["Cellar", "Attic"]]'.encode())
    [problem] = EditedManor(**draft).proof()["problems"]
    [(row, column)] = problem["cells"]
    assert (manor, draft["rooms"][row][column], problem["is_wall"]) == (None, "Attic", False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FOUR_ROOMS.replace("Attic", "Atic"), "Atic"),
        (FOUR_ROOMS.replace("Attic", "Kitchen"), "only once"),
        (FOUR_ROOMS.replace("], [", ', "Gallery", '), "5 × 1"),
        (FOUR_ROOMS + 'shut = [["Kitchen", "Attic"]]', "do not share a wall"),
        (FOUR_ROOMS + 'rugs = ["Attic"]', "rugs"),
        ('name = "Bare"', "rooms"),
    ],
)
def test_a_file_that_the_editor_could_not_show_whole_is_refused_with_the_cause(text, cause):
    with pytest.raises(ManorError, match=cause):
        read_upload(text.encode())


def test_a_small_manor_stands_in_the_middle_of_the_grid():
    assert editable(read_upload(FOUR_ROOMS.encode())[0].to_json())["rooms"][1] == [
        "",
        "Kitchen",
        "Library",
        "",
    ]
