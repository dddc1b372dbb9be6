from dataclasses import replace

import pytest

from manors.deepwail import art
from manors.deepwail.decks import BUILT_IN, built_in_deck
from manors.deepwail.ranks import RANKS, ending_picture, rank, rank_index, rank_picture
from tests.deepwail.decks.files import SMALL_CSV, SMALL_TOML, problems, read
from tests.deepwail.strategies import sample_deck

SMALL = sample_deck("small")
RANKED = SMALL_CSV + "rank,Legend,,120\nrank,Hall,1,5\n"


def test_a_deck_without_ranks_has_the_rulebooks_and_keeps_its_stored_form():
    assert SMALL.ranks == RANKS
    assert list(SMALL.to_dict()) == ["name", "entrance", "location", "encounter", "character"]


def test_ranks_are_sorted_may_pass_99_and_may_share_a_cards_name():
    deck = read(RANKED)
    assert list(deck.ranks.items()) == [("Hall", 5), ("Legend", 120)]
    toml = SMALL_TOML + '[[rank]]\nname = "Hall"\nep = 5\n[[rank]]\nname = "Legend"\nep = 120\n'
    assert read(toml, "small.toml") == deck


def test_ranks_are_no_cards_and_keep_a_decks_records():
    deck = read(RANKED)
    assert replace(deck, own_ranks=()) == SMALL
    assert (deck.size, deck.fingerprint) == (SMALL.size, SMALL.fingerprint)
    assert (
        problems(SMALL_CSV + "encounter,Bat\n" * 285 + "".join(f"rank,R{n},,{n + 1}\n" for n in range(12)))
        == []
    )


@pytest.mark.parametrize(
    ("score", "name", "index"), [(4, None, None), (5, "Hall", 0), (119, "Hall", 0), (120, "Legend", 1)]
)
def test_a_total_earns_the_highest_rank_that_it_reaches(score, name, index):
    ranks = read(RANKED).ranks
    assert (rank(score, ranks), rank_index(score, ranks)) == (name, index)


def test_a_total_of_0_has_no_rank_even_where_one_begins_at_0():
    ranks = read(SMALL_CSV + "rank,Novice,,0").ranks
    assert (rank(0, ranks), rank(1, ranks)) == (None, "Novice")


def test_a_rank_that_is_repeated_exactly_counts_once():
    assert read(RANKED + "rank,LEGEND,,120") == read(RANKED)


@pytest.mark.parametrize(
    ("rows", "report"),
    [
        ("rank,Legend,,99", 'row 12, column ep: "Legend" is also in row 10'),
        ("rank,Hero,,120", 'row 12, column ep: "Legend" begins at 120 EP too'),
        ("rank,Hero", "row 12, column ep: A rank must give the lowest total"),
        ("rank,Hero,,-1", "row 12, column ep: EP must be a whole number from 0"),
        ("rank,,,7", "row 12, column name: The name is missing"),
        ("rank,Hero,,7,panic", "row 12, column effect: A rank has only a name and its EP"),
        (
            "".join(f"rank,R{n},,{n + 10}\n" for n in range(11)),
            "row 22, column kind: A deck has at most 12 ranks",
        ),
    ],
    ids=range(7),
)
def test_a_rank_that_is_wrong_is_named_by_its_row(rows, report):
    [problem] = problems(RANKED + rows)
    assert problem.startswith(report)


@pytest.mark.parametrize("count", range(1, 13))
def test_any_number_of_ranks_has_pictures_and_the_highest_has_the_grandest(count):
    pictures = [rank_picture(index, count) for index in range(count)]
    assert all(art.path(name).is_file() for name in pictures)
    assert len(set(pictures)) == min(count, len(RANKS))
    assert pictures[-1] == ending_picture(86) == "ending-manor-master"
    assert ending_picture(0) == "ending-none"


def test_only_a_deck_that_is_set_in_the_manor_ends_on_its_pictures():
    assert {name: built_in_deck(name).ending_scene(999) for name in BUILT_IN} == {
        "starter": "ending-manor-master",
        "little": "ending-manor-master",
        "museum": "museum-steps",
        "ship": "gangplank",
    }
    own = "0" * 32 + ".webp"
    assert replace(SMALL, entrance=replace(SMALL.entrance, art=own)).ending_scene(0) == own
    assert SMALL.ending_scene(0) == "ending-none"
