"""A view for a player who reads another language, or none."""

import random
import re
from dataclasses import replace

import pytest

from manors.deepwail import art
from manors.deepwail.effects import Effect
from manors.messages import translate
from tests.adapters.deepwail.offline_table import Table
from tests.deepwail.stacked import deck_of
from tests.support.pseudo_language import PSEUDO

SHOWN = {"question", "label", "detail", "text", "title", "effect", "unranked"}


def views(table, seed):
    """What each seat is shown in a game of random moves."""
    dice = random.Random(seed)
    for _ in range(60):
        seen = [table.view(seat) for seat in range(len(table.seats))]
        yield from seen
        if not (offers := [offer for view in seen for offer in view["offers"]]):
            return
        offer = dice.choice(offers[:1] * 3 + offers)
        table.send(offer["move"], offer["seat"])


def texts(value):
    if isinstance(value, dict):
        yield from (each for key, each in value.items() if key in SHOWN and isinstance(each, str))
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from texts(each)


@pytest.mark.parametrize(
    ("players", "asked", "pair"),
    [
        (1, {"seed": 1}, ("Otis", "Silas")),
        (2, {"seed": 2}, ("Mabel", "Wren")),
        (1, {"mode": "kitchen", "deck": "little"}, ("Juno", "Felix")),
        (1, {"mode": "tutorial"}, None),
    ],
)
def test_all_words_of_a_built_in_game_are_translated_and_its_identifiers_are_not(store, players, asked, pair):
    table = Table(store, players, **asked)
    for view in views(table.choose(*pair) if pair else table, seed=players):
        shown = translate(view, PSEUDO)
        assert not [text for text in texts(shown) if re.search("[A-Za-z]", re.sub("Ada|Bo", "", text))]
        assert shown["chosen"] == view["chosen"]
        assert [card["name"] for card in shown["deck"]["cards"]] == [
            card["name"] for card in view["deck"]["cards"]
        ]
        assert [offer["move"] for offer in shown["offers"]] == [offer["move"] for offer in view["offers"]]


def test_a_players_own_card_keeps_its_name_even_if_a_built_in_one_has_it_too(store):
    table = Table(store, deck=deck_of(), mode="kitchen").press("Reveal a card").press("Cellar")
    assert "Cellar" in translate(table.view(), PSEUDO)["log"][0]["text"]


@pytest.mark.parametrize("seed", range(4))
def test_every_answer_has_a_picture_that_tells_it_from_the_others(store, seed):
    deck = deck_of(
        hall="calm or exhaust or unexhaust or shuffle back or nothing",
        ghost="by hand: Dance." if seed % 2 else "panic or hurry or escape",
    )
    first, second = deck.characters
    deck = replace(
        deck,
        characters=(
            replace(first, art="mabel", calm=Effect.parse("peek or shuffle")),
            replace(second, art="otis"),
        ),
        locations=(replace(deck.locations[0], art="attic"), replace(deck.locations[1], art="cellar")),
        encounters=(replace(deck.encounters[0], art="bats"), replace(deck.encounters[1], art="spider")),
    )
    for view in views(Table(store, deck=deck, mode="kitchen"), seed):
        looks = [(offer["picture"], *offer["symbols"], offer["points"]) for offer in view["offers"]]
        assert len(set(looks)) == len(looks)
        for *names, _ in looks:
            assert any(names)
            assert all(art.path(name).exists() for name in names if name)
