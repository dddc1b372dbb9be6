import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manors.deepwail import art
from manors.deepwail.cards import Deck, Rank
from manors.deepwail.decks import starter_deck
from manors.deepwail.decks.checking import check
from manors.deepwail.decks.workbook_child import read_cards
from manors.deepwail.decks.writing import to_csv, to_toml
from manors.deepwail.effects import Effect
from manors.spelling import name_key, tidy
from tests.deepwail.decks.files import ods, read, rows_of, xlsx
from tests.deepwail.strategies import decks, sample_deck

AWKWARD = [
    "=1+1",
    "'=1+1",
    "+",
    "-",
    "@home",
    '"',
    'a "b", c',
    "a;b",
    "007",
    "3,0",
    "TRUE",
    "#1",
    "kind",
    "a|b",
]
letters = st.sampled_from(list("\"',;=#\\ <&łŁé語🕯")) | st.characters(categories=("L", "N", "P", "Sm"))


def words(longest):
    typed = st.text(letters, min_size=1, max_size=longest).map(tidy)
    return st.sampled_from(AWKWARD) | typed.filter(lambda text: 0 < len(text) <= longest)


@st.composite
def dressed_decks(draw):
    """Any words in names, ranks, flavour and effects by hand."""
    deck = draw(decks(most_steps=6, most_characters=3))
    unlike = st.lists(words(60), min_size=len(deck.cards), max_size=len(deck.cards), unique_by=name_key)
    names = draw(unlike.filter(lambda names: "entrance" not in map(name_key, names)))

    def dress(card):
        if card.kind == "encounter" and draw(st.booleans()):
            card = replace(card, effect=Effect(by_hand=draw(words(300))))
        picture = draw(st.sampled_from(("", *art.NAMES)))
        return replace(card, name=names.pop(), text=draw(st.just("") | words(300)), art=picture)

    groups = (tuple(map(dress, cards)) for cards in (deck.locations, deck.encounters, deck.characters))
    titles = draw(st.lists(words(60), max_size=3, unique_by=name_key))
    ranks = tuple(Rank(title, 1 + 60 * index) for index, title in enumerate(titles))
    return Deck("random", dress(deck.entrance), *groups, ranks)


def tsv(deck):
    csv.writer(output := io.StringIO(), dialect="excel-tab").writerows(rows_of(deck))
    return output.getvalue()


def in_this_process(workbook):
    return check(replace(read_cards(workbook, {}), name="random"))


@given(dressed_decks())
@settings(max_examples=60)
def test_a_deck_written_to_each_format_reads_back_equal(deck):
    assert read(to_toml(deck), "other.toml") == deck
    assert read(to_csv(deck), "random.csv") == deck
    assert read(tsv(deck), "random.tsv") == deck
    assert in_this_process(xlsx(cards=rows_of(deck))) == deck
    assert in_this_process(ods(cards=rows_of(deck))) == deck
    assert Deck.from_dict(deck.to_dict()) == deck


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "'=1+1"])
def test_a_name_like_a_formula_stays_text_in_a_spreadsheet_and_comes_back_as_it_was(name):
    small = sample_deck("small")
    deck = replace(small, entrance=replace(small.entrance, name=name, text=name))
    written = next(csv.DictReader(io.StringIO(to_csv(deck).decode("utf-8-sig"))))
    assert written["name"] == written["text"] == f"'{name}"
    assert read(to_csv(deck)) == deck


def test_an_apostrophe_that_guards_nothing_is_kept():
    deck = starter_deck()
    deck = replace(deck, entrance=replace(deck.entrance, text="'Tis cold."))
    assert read(to_csv(deck), f"{deck.name}.csv") == deck
