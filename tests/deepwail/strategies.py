"""Hypothesis strategies for valid decks, and the sample decks."""

from pathlib import Path

from hypothesis import strategies as st

from manors.deepwail.cards import Character, Deck, Encounter, Entrance, Location
from manors.deepwail.decks import load_deck
from manors.deepwail.effects import ABILITY_WORDS, CARD_WORDS, Effect, Standing, Word

SAMPLES = Path(__file__).parents[1] / "fixtures" / "decks"


def sample_deck(name):
    """`small`, `loop` or `long`."""
    return load_deck(SAMPLES / f"{name}.toml")


def effects(words, most_steps=2):
    step = st.lists(st.sampled_from(words), min_size=1, max_size=3, unique=True).map(tuple)
    return st.lists(step, max_size=most_steps).map(lambda steps: Effect(tuple(steps)))


def lets_the_round_end(effect):
    shuffles = effect.words.count(Word.SHUFFLE_BACK)
    return shuffles == 0 or (shuffles == 1 and Word.HURRY not in effect.words)


@st.composite
def decks(draw, most_locations=3, most_encounters=2, most_copies=3, most_characters=2, most_steps=2):
    """Small decks that use every word, with nothing to carry out by hand."""
    copies = st.integers(1, most_copies)
    effect = effects(CARD_WORDS, most_steps)
    ability = effects(ABILITY_WORDS, most_steps)
    return Deck(
        "random",
        Entrance(ep=draw(st.integers(0, 3)), effect=Standing(draw(st.booleans()), draw(st.booleans()))),
        tuple(
            Location(
                f"Room {n}", draw(copies), draw(st.integers(0, 9)), draw(effect.filter(lets_the_round_end))
            )
            for n in range(draw(st.integers(1, most_locations)))
        ),
        tuple(
            Encounter(f"Ghost {n}", draw(copies), draw(effect))
            for n in range(draw(st.integers(0, most_encounters)))
        ),
        tuple(
            Character(f"Child {n}", draw(ability), draw(ability))
            for n in range(draw(st.integers(2, most_characters)))
        ),
    )
