import random
from collections import Counter

from manors.shaky.cards import OBJECT_SIDES, shuffled_pile, without
from manors.shaky.objects import FULL_SET


def test_there_are_48_cards_and_each_room_is_on_six():
    assert Counter(card.room for card in shuffled_pile(random.Random(0))) == dict.fromkeys(range(8), 6)


def test_the_48_object_sides_all_differ():
    assert len({card.objects for card in shuffled_pile(random.Random(0))}) == 48


def test_a_side_shows_3_to_7_of_one_players_objects():
    assert {len(side) for side in OBJECT_SIDES} == {3, 4, 5, 6, 7}
    assert not any(without(side, FULL_SET) for side in OBJECT_SIDES)


def test_the_sides_are_paired_afresh_each_match():
    piles = [shuffled_pile(random.Random(seed)) for seed in range(100)]
    for side in OBJECT_SIDES:
        assert len({card.room for pile in piles for card in pile if card.objects == side}) == 8
