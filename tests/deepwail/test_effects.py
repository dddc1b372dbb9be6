import pytest
from hypothesis import given

from manors.deepwail.effects import Effect, Standing, Word
from manors.spelling import Unreadable
from tests.deepwail.strategies import effects


def test_an_effect_is_steps_of_words_to_pick_from():
    effect = Effect.parse(" PEEK,shuffle\xa0 Back OR nothing ")
    assert effect.steps == ((Word.PEEK,), (Word.SHUFFLE_BACK, Word.NOTHING))
    assert str(effect) == "peek, shuffle back or nothing"


@given(effects(list(Word), most_steps=6))
def test_the_plain_spelling_reads_back(effect):
    assert Effect.parse(str(effect)) == effect
    assert bool(effect) == bool(effect.sentence)


@pytest.mark.parametrize(
    ("written", "sentence"),
    [
        ("exhaust or panic, hurry", "Exhaust a character or PANIC. Then hurry on."),
        ("peek, nothing or shuffle", "Peek at the next card. Then you may shuffle the deck."),
        ("panic or panic", "PANIC."),
        ("nothing", "Do nothing."),
        ("BY HAND: swap two cards, or PANIC", "swap two cards, or PANIC"),
    ],
)
def test_players_read_a_sentence_made_from_the_words(written, sentence):
    assert Effect.parse(written).sentence == sentence


def test_the_entrance_has_standing_rules_in_any_order():
    rules = Standing.parse("No abilities, no panic")
    assert str(rules) == "no panic, no abilities"
    assert rules.sentence == "While you are here, PANIC does nothing and abilities cannot be used."


@pytest.mark.parametrize(
    ("kind", "written", "reason"),
    [
        (Effect, "panik", 'Did you mean "panic"'),
        (Effect, "sing", "Use panic, calm"),
        (Effect, "panic,", "A word is missing"),
        (Effect, "or calm", "A word is missing"),
        (Effect, ", ".join(["calm"] * 7), "at most 6 steps"),
        (Effect, "by hand:", "Say what to do"),
        (Effect, "panic, by hand: sing", "Start the whole effect"),
        (Standing, "panic", "does not belong"),
        (Standing, "no panic or no abilities", "offers no choice"),
    ],
)
def test_what_cannot_be_read_says_why(kind, written, reason):
    with pytest.raises(Unreadable, match=reason):
        kind.parse(written)
