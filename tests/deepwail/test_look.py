from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manors.deepwail import art
from manors.deepwail.cards import Deck
from manors.deepwail.decks import DeckError
from manors.deepwail.decks.writing import to_csv, to_toml
from manors.deepwail.faces import faces
from manors.deepwail.look import USUAL_COLOURS, Look, contrast
from tests.deepwail.decks.files import read
from tests.deepwail.strategies import sample_deck
from tests.support.pictures import station_zip

SMALL = sample_deck("small")
colours = st.binary(min_size=3, max_size=3).map(lambda parts: f"#{parts.hex()}") | st.just("")
backs = st.sampled_from(["", *art.BACKS, "0" * 32 + ".webp"])
looks = st.builds(Look, backs, backs, *[colours] * len(USUAL_COLOURS))


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.005)


@given(looks)
def test_words_are_legible_on_any_colours(look):
    for palette in map(look.palette, USUAL_COLOURS.keys() - {"paper"}):
        for ink, ground in (("band_ink", "band"), ("ink", "paper"), ("accent", "paper")):
            assert contrast(palette[ink], palette[ground]) >= 4.5


@settings(max_examples=25)
@given(looks, st.sampled_from(["", "otis"]))
def test_a_look_is_written_and_read_back_and_changes_no_fingerprint(look, second):
    ann, *others = SMALL.characters
    deck = replace(SMALL, name="Ours", look=look, characters=(replace(ann, terrified_art=second), *others))
    assert read(to_toml(deck), "a.toml") == read(to_csv(deck), "Ours.csv") == deck
    assert Deck.from_dict(deck.to_dict()) == deck
    assert deck.fingerprint == SMALL.fingerprint


def test_faces_carry_the_look():
    deck = read(station_zip(), "a.zip")
    shown = faces(deck)
    assert shown["cards"][0]["palette"] == {
        "band": "#ffee00",
        "band_ink": "#2a1b33",
        "paper": "#101820",
        "ink": "#fbf1dc",
        "accent": "#fbf1dc",
    }
    assert shown["entrance"]["back"] == shown["cards"][0]["back"] == deck.look.back
    ann = deck.characters[0]
    sides = [side["picture"] for character in shown["characters"] for side in character]
    assert sides == [ann.art, ann.terrified_art, "stranger", "bats"]
    assert faces(SMALL)["entrance"]["back"] == art.ENTRANCE_BACK


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("colour,paper,red,", 'row 2: "red" is not a colour'),
        ("Color,Paper,123,", '"123" is not a colour'),
        ("colour,sky,#fff,", '"sky" is not part of a deck. Use entrance, location'),
        ("colour,calm,#fff,\ncolour,calm,#000,", 'row 3: The deck has two values for "calm"'),
        ("back,,,back-shop", 'Did you mean "back-ship"'),
        ("back,hall,,back", '"hall" is not part of a deck'),
    ],
)
def test_a_wrong_look_is_named(rows, cause):
    with pytest.raises(DeckError, match=cause):
        read(f"kind,name,text,art\n{rows}".encode())
