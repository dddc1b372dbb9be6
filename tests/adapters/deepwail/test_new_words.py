"""Sets, negative EP, conditions, banking, shields, discards and deep peeks at a table."""

import random

import pytest

from manors.deepwail import art
from manors.messages import translate
from tests.adapters.deepwail.offline_table import Table
from tests.deepwail.strategies import sample_deck
from tests.support.pseudo_language import PSEUDO


def kitchen(store, deck, *labels):
    table = Table(store, deck=sample_deck(deck), mode="kitchen")
    for label in labels:
        table.press(label)
    return table


def told(table, lines):
    return [line["text"] for line in table.view()["log"][-lines:]]


def test_at_the_kitchen_table_a_deep_peek_and_a_discard_are_tapped_card_by_card(store):
    table = kitchen(store, "tricks", "Reveal a card", "Study", "Use Gus’s ability", "Pedlar")
    assert table.view()["question"] == "Which card is number 2 from the top?"
    assert "Pedlar" not in table.labels()
    assert table.press("Wail").view()["board"]["known"] == [3, 2]
    assert told(table, 2) == ["The next card is Pedlar.", "The card under it is Wail."]
    assert table.press("Go on").view()["question"] == "Gain 3 EP or take a shield?"
    assert table.press("Take a shield").view()["board"]["shielded"]
    assert not table.press("Go on").view()["board"]["shielded"]

    table = kitchen(
        store, "tricks", "Reveal a card", "Wail", "Terrify Gus", "Go on", "Study", "Use Gus’s ability"
    )
    assert table.view()["question"] == "Which card did you discard?"
    board = table.press("Chapel").view()["board"]
    assert (board["discards"], board["locations"], board["deck"][1]) == ([1], [None, 0], 1)


def test_a_lost_round_says_that_what_was_banked_is_safe(store):
    table = kitchen(store, "tricks", "Reveal a card", "Study", "Go on", "Chapel", "Use Hal’s ability")
    assert table.view()["board"]["banked"] == 3
    for label in ("Go on", "Wail", "Terrify Gus", "Go on", "Wail", "Go on", "Wail"):
        table.press(label)
    assert told(table, 1) == ["The round is lost, but what was banked is safe: 3 EP."]


def test_sets_negative_ep_and_conditions_are_put_in_words(store):
    table = kitchen(store, "hoard", "Reveal a card", "Vault", "Go on", "Vault")
    assert told(table, 3)[0] == "You reveal Vault, worth 2 EP. Each copy scores +2 EP for every other copy."
    assert told(table, 1) == ["Nobody is TERRIFIED, so a step is passed over."]
    for label in ("Terrify Fin", "Go on", "Pit", "Go on", "Hall", "Use Eve’s ability"):
        table.press(label)
    assert [offer["detail"] for offer in table.view()["offers"][:2]] == ["Lose 6 EP", "Gain 3 EP"]
    table.press("Shuffle Pit back").press("Go on").press("Thief")
    assert told(table, 2)[0].startswith("You reveal Thief, worth −4 EP. If both are CALM")


@pytest.mark.parametrize("deck", ["hoard", "tricks"])
@pytest.mark.parametrize("players", [1, 2])
def test_in_random_games_cards_come_as_they_were_foreseen_and_all_can_be_shown(store, deck, players):
    for seed in range(6):
        table, dice = Table(store, players, sample_deck(deck), seed=seed), random.Random(seed)
        if players == 2:
            table.choose(*(each.name for each in table.playthrough.deck.characters))
        while offers := [offer for seat in range(players) for offer in table.view(seat)["offers"]]:
            assert all(art.path(name).exists() for offer in offers for name in offer["symbols"])
            offer = dice.choice([offer for offer in offers if "Leave" not in offer["label"]] * 4 + offers)
            table.send(offer["move"], offer["seat"])  # The rules refuse a card that contradicts a peek.
        log = table.view()["log"]
        assert table.playthrough.is_over
        assert not any("{" in line["text"] or translate(line, PSEUDO) == line for line in log)
