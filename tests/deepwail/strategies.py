"""Hypothesis strategies for valid decks, and the sample decks."""

from pathlib import Path

from hypothesis import strategies as st

from manors.deepwail.cards import Character, Deck, Encounter, Entrance, Location
from manors.deepwail.decks import load_deck
from manors.deepwail.effects import (
    ABILITY_WORDS,
    AMOUNTS,
    CARD_WORDS,
    Condition,
    Counted,
    Effect,
    Standing,
    Word,
)

SAMPLES = Path(__file__).parents[1] / "fixtures" / "decks"
# Without these, and so without deeper peeks too, the kernel solves a deck exactly.
REMEMBERED = (Word.GAIN, Word.LOSE, Word.BANK, Word.DISCARD)


def sample_deck(name):
    """`small`, `loop`, `long`, `hoard` or `tricks`."""
    return load_deck(SAMPLES / f"{name}.toml")


def terms(word, counted):
    if not (counted and word in AMOUNTS):
        return st.just(word)
    amounts = st.integers(1, min(5, AMOUNTS[word][-1]))
    return amounts.map(lambda amount: word if (word, amount) == (Word.PEEK, 1) else Counted(word, amount))


def effects(words, most_steps=2):
    term = st.sampled_from(words).flatmap(lambda word: terms(word, counted=Word.GAIN in words))
    choices = st.lists(term, min_size=1, max_size=3, unique=True)
    prefixes = [[]] * 4 + [[condition] for condition in Condition]
    step = st.builds(lambda prefix, rest: (*prefix, *rest), st.sampled_from(prefixes), choices)
    return st.lists(step, max_size=most_steps).map(lambda steps: Effect(tuple(steps)))


def lets_the_round_end(effect):
    shuffles = effect.words.count(Word.SHUFFLE_BACK)
    return shuffles == 0 or (shuffles == 1 and Word.HURRY not in effect.words)


@st.composite
def decks(
    draw, most_locations=3, most_encounters=2, most_copies=3, most_characters=2, most_steps=2, without=()
):
    """Small decks that use every word but those `without`, with nothing to carry out by hand."""
    copies, often_none = st.integers(1, most_copies), st.sampled_from([0, 0, 0, 0, 1, 3, -2])
    effect = effects([word for word in CARD_WORDS if word not in without], most_steps)
    ability = effects([word for word in ABILITY_WORDS if word not in without], most_steps)
    return Deck(
        "random",
        Entrance(ep=draw(st.integers(-1, 3)), effect=Standing(draw(st.booleans()), draw(st.booleans()))),
        tuple(
            Location(
                f"Room {n}",
                draw(copies),
                draw(st.integers(-3, 9)),
                draw(effect.filter(lets_the_round_end)),
                bonus=draw(often_none),
            )
            for n in range(draw(st.integers(1, most_locations)))
        ),
        tuple(
            Encounter(f"Ghost {n}", draw(copies), draw(effect), ep=draw(often_none))
            for n in range(draw(st.integers(0, most_encounters)))
        ),
        tuple(
            Character(f"Child {n}", draw(ability), draw(ability))
            for n in range(draw(st.integers(2, most_characters)))
        ),
    )
