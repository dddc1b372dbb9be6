from dataclasses import replace

import pytest

from manors.deepwail.cards import Deck, Rank
from manors.deepwail.decks import BUILT_IN, built_in_deck, deck_words, recorded_words, starter_deck
from manors.deepwail.ranks import RANKS
from manors.messages import translate
from tests.support.pseudo_language import PSEUDO, pseudo


def shown(words, *texts):
    return [translate(words(text), PSEUDO) for text in texts]


@pytest.mark.parametrize("deck_id", BUILT_IN)
def test_every_word_of_a_built_in_deck_is_translated_in_a_games_copy_too(deck_id):
    deck = Deck.from_dict(built_in_deck(deck_id).to_dict())
    texts = [deck.name, *deck.ranks, *(text for card in deck.cards for text in (card.name, card.text))]
    assert shown(deck_words(deck), *texts) == list(map(pseudo, texts))
    assert list(map(deck_words(deck), texts)) == texts


def test_a_players_own_words_are_never_translated_even_where_they_equal_ours():
    own = replace(starter_deck(), name="Mine")
    assert shown(deck_words(own), "Library", "Mabel") == ["Library", "Mabel"]
    assert shown(deck_words(own), "Entrance", "Manor Master") == [pseudo("Entrance"), pseudo("Manor Master")]
    assert shown(deck_words(replace(own, own_ranks=(Rank("Manor Master", 3),))), "Manor Master") == [
        "Manor Master"
    ]
    assert shown(deck_words(replace(starter_deck(), encounters=())), "Library") == ["Library"]


def test_a_record_is_translated_by_its_decks_name_and_fingerprint():
    deck, texts = starter_deck(), ("Mabel", "Manor Master")
    assert shown(recorded_words(deck.name, deck.fingerprint), *texts) == list(map(pseudo, texts))
    assert shown(recorded_words(deck.name, "other", RANKS), *texts) == ["Mabel", pseudo("Manor Master")]
    assert shown(recorded_words("Mine", None, ["Manor Master"]), *texts) == list(texts)
