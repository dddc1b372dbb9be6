"""A manor as a value, and the cards and matches that are handed one."""

import copy
import pickle
import random
from collections import Counter

import pytest
from pydantic import TypeAdapter, ValidationError

from manors.shaky import ROOMS, RULEBOOK, Action, Bot, Box, Floor, Manor, load_manor, play_match
from manors.shaky.built_in import BUILT_IN, built_in_id, title_of
from manors.shaky.cards import Variant, shuffled_pile
from manors.shaky.events import Dealt
from manors.shaky.match import deal
from manors.shaky.random_manors import random_manor
from manors.shaky.rooms import FURNISHINGS

KEYS = {
    "name": "The Lodge",
    "rooms": [["Kitchen", "Library", "Ballroom"], ["Cellar", "Gallery", "Attic"], ["", "Armoury", ""]],
    "shut": [["Ballroom", "Attic"]],
    "mousehole": [["Kitchen", "Library"]],
    "ice": ["Cellar"],
    "rug": ["Library"],
    "pillar": ["Ballroom", "Cellar"],
}
LODGE = Manor(**KEYS)


def test_a_manor_lays_out_what_its_keys_say():
    assert (LODGE.width, LODGE.height, LODGE.grid) == (220, 220, ((0, 1, 2), (3, 4, 5), (None, 6, None)))
    assert (LODGE.solids, LODGE.shut) == (((38, 182), (182, 182)), ((2, 5),))
    cellar = LODGE.room_named("Cellar")
    assert (cellar.number, cellar.centre, cellar.floor, cellar.pillar) == (3, (38, 110), Floor.ICE, True)
    assert [(way.beyond, way.width) for way in LODGE.rooms[0].doorways] == [(1, 12.5), (3, 24)]
    assert [way.beyond for way in LODGE.rooms[2].doorways] == [1]
    assert (len(LODGE.doorways), len(LODGE.walls)) == (7, 15)
    assert [LODGE.room_at(*point) for point in [(110, 182), (60, 200), (20, 150), (-5, -5)]] == [6, 6, 3, 0]
    with pytest.raises(ValueError, match="no room called 'Nursery'"):
        LODGE.room_named("Nursery")


def test_the_rulebooks_box_is_the_default():
    assert load_manor() is Box().manor is RULEBOOK
    assert RULEBOOK.rooms == ROOMS


def test_a_manor_is_an_unchanging_value():
    assert LODGE.to_json() == KEYS
    twins = [
        Manor.from_json(KEYS),
        pickle.loads(pickle.dumps(LODGE)),
        copy.deepcopy(LODGE),
        eval(repr(LODGE)),
    ]
    assert {LODGE, *twins} == {LODGE}
    LODGE.to_json()["ice"].clear()
    assert LODGE.to_json() == KEYS
    with pytest.raises(AttributeError):
        LODGE.name = "Another"


def test_the_fingerprint_is_of_the_content_alone_and_never_changes():
    respelt = {
        "name": "Another",
        "rooms": [["", *row] for row in KEYS["rooms"]] + [[""] * 4],
        "shut": [["attic", "BALLROOM"]] * 2,
        "pillar": ["Cellar", "Ballroom"],
    }
    assert Manor(**KEYS | respelt).fingerprint == LODGE.fingerprint
    changed = [Manor(**KEYS | {key: []}) for key in ("shut", "mousehole", "ice", "rug", "pillar")]
    assert len({manor.fingerprint for manor in [LODGE, *changed]}) == 6
    assert (LODGE.fingerprint, RULEBOOK.fingerprint) == ("febf029699ba", "1d64c766126c"), (
        "Stored records are kept by these."
    )


def test_each_room_is_known_by_its_colour_and_by_its_pattern():
    assert [len(set(each)) for each in zip(*FURNISHINGS.values(), strict=True)] == [12, 12]


def test_the_eight_built_in_manors_differ_and_are_called_what_their_files_say():
    manors = {manor_id: load_manor(manor_id) for manor_id in BUILT_IN}
    assert {built_in_id(manor): manor.name for manor in manors.values()} == {
        manor_id: title for manor_id, (title, _) in BUILT_IN.items()
    }
    sizes = [len(manor.rooms) for manor in manors.values()]
    assert (len(sizes), min(sizes), max(sizes)) == (9, 4, 12)


def test_only_a_built_in_manors_own_name_is_translated():
    maze = load_manor("maze")
    assert title_of(maze) is BUILT_IN["maze"].title
    assert title_of(Manor(**maze.to_json() | {"name": "Mine"})) == "Mine"
    assert type(title_of(Manor(**KEYS | {"name": "The Maze"}))) is str


def test_random_manors_have_every_size_and_feature():
    manors = [random_manor(random.Random(seed)) for seed in range(60)]
    assert {len(manor.rooms) for manor in manors} == set(range(4, 13))
    assert {key for manor in manors for key, value in manor.to_json().items() if value} == set(KEYS)


def test_the_cards_are_shared_as_evenly_as_they_divide_and_no_room_is_favoured():
    shares = [Counter(card.room for card in shuffled_pile(random.Random(seed), LODGE)) for seed in range(40)]
    assert {tuple(sorted(share.values())) for share in shares} == {(6, 7, 7, 7, 7, 7, 7)}
    assert {min(share, key=share.get) for share in shares} == set(range(7))


def test_a_deal_is_stored_with_its_manor_and_one_without_is_the_rulebooks():
    codec = TypeAdapter(Dealt)
    dealt = deal(Variant.ONE, 1, [()], random.Random(0), LODGE)
    stored = codec.dump_python(dealt, mode="json")
    assert (stored["manor"], codec.validate_python(stored)) == (KEYS, dealt)
    with pytest.raises(ValidationError, match="needs a name"):
        codec.validate_python(stored | {"manor": {}})
    del stored["manor"]
    assert codec.validate_python(stored).manor is RULEBOOK


def test_a_match_is_played_in_the_manor_that_it_is_handed():
    seen = set()

    class Onlooker(Bot):
        def race(self, sight):
            seen.add(sight.manor)
            assert (sight.poses[:, :2] < sight.manor.width).all()
            return Action()

    result = play_match([Onlooker(), "normal"], points=2, manor="cottage")
    assert (result.winner, seen) == (1, {load_manor("cottage")})
