"""Sets, negative EP, conditions, and the words that gain, bank, shield, discard and peek deeper."""

from dataclasses import replace

import pytest

from manors.deepwail import LEAVE, REVEAL, Act, Action, Deck, Game, IllegalMove, Rules, Word, load_deck
from manors.deepwail.effects import Effect
from manors.deepwail.state import Happened
from manors.spelling import Unreadable
from tests.deepwail.stacked import Stacked, deck_of

ANNS, BENS = "Use Ann’s ability", "Use Ben’s ability"


def with_values(ep=2, bonus=0, ghost_ep=0, **cards):
    game, deck = Stacked(), deck_of(**cards)
    hall, ghost = replace(deck.locations[0], ep=ep, bonus=bonus), replace(deck.encounters[1], ep=ghost_ep)
    game.rules = Rules(
        replace(deck, locations=(hall, deck.locations[1]), encounters=(deck.encounters[0], ghost))
    )
    return game


def scores(game):
    return game.rules.leaving_score(game.state), game.rules.escaping_score(game.state)


def test_only_the_scoring_copies_make_a_set():
    game = with_values(bonus=3).reveal("Hall", "Hall", "Hall")
    assert scores(game) == (2 * 2 + 2 * 3, 3 * 2 + 6 * 3)
    assert scores(game.reveal("Cellar")) == (24, 29)


def test_a_round_never_scores_below_0_but_its_debt_is_kept():
    game = with_values(ep=-4).reveal("Cellar", "Hall")
    assert scores(game) == (5, 1)
    assert scores(game.reveal("Hall", "Cellar")) == (0, 2)


def test_an_encounters_ep_count_from_its_reveal_even_at_the_entrance():
    assert with_values(ghost_ep=4, entrance_ep=1, ghost="bank").reveal("Ghost").state.banked == 4


def test_a_condition_is_judged_when_its_step_arrives_and_covers_that_step_alone():
    game = Stacked(ghost="if terrified: gain 1, panic, if terrified: gain 10, if calm: gain 20, gain 40")
    assert game.reveal("Ghost").do("Terrify Ann").state.gained == 50
    assert sum(event.kind is Happened.UNMET for move in game.moves for event in move.events) == 2


def test_what_is_gained_and_lost_is_cut_to_99_after_each_word():
    game = Stacked(ghost="gain 90, gain 90, lose 9", ann=("lose 99, lose 99, lose 99, gain 1", ""))
    assert game.reveal("Ghost").state.gained == 90
    assert game.do(ANNS).state.gained == -98


def test_what_is_banked_is_safe_however_the_round_ends_and_only_in_that_round():
    def banked():
        return Stacked(ghost="bank, lose 9").reveal("Cellar", "Hall", "Ghost")

    assert (scores(banked()), banked().reveal("Ghost").state.banked) == ((5, 5), 5)
    lost = banked().terrify_both().reveal("Wail")
    assert (lost.state.scores, lost.state.banked, lost.state.gained) == ((5,), 0, 0)


def test_shields_do_not_add_up_and_the_entrance_spends_none():
    game = Stacked(entrance="no panic", ghost="shield, shield").reveal("Ghost", "Wail")
    assert game.state.shield
    assert (game.reveal("Hall", "Wail").state.shield, game.state.terrified) == (False, (False, False))
    assert game.reveal("Wail").labels == ["Terrify Ann", "Terrify Ben"]


def test_a_discard_has_no_effect_and_no_ep_and_ends_no_hurry():
    game = (
        with_values(ghost_ep=9, ghost="panic", ann=("hurry, discard", ""))
        .reveal("Hall")
        .do(ANNS)
        .draw("Ghost")
    )
    assert (game.state.discards, game.state.deck[game.card("Ghost")], scores(game)) == ((3,), 2, (0, 2))
    assert game.rules.actions(game.state) == (REVEAL,)


def test_peeked_cards_keep_their_order_until_they_are_drawn_or_shuffled():
    game = Stacked(copies=2, ann=("peek 3", ""), ben=("discard", ""), ghost="shuffle").reveal("Hall").do(ANNS)
    with pytest.raises(IllegalMove):
        game.draw("Hall").draw("Hall")
    assert dict(game.rules.outcomes(game.state)) == pytest.approx({1: 1 / 3, 2: 1 / 3, 3: 1 / 3})
    assert game.draw("Ghost").draw("Wail").state.known == (0, 3, 2)
    assert game.rules.outcomes(game.do(BENS).state) == ((0, 1),)
    assert game.draw("Hall").state.known == (3, 2)
    assert game.reveal("Ghost").state.known == ()


def test_a_peek_shows_as_many_cards_as_there_are():
    game = Game(deck_of(copies=1, ann=("peek 3", "peek 3"), entrance="no panic"), seed=1)
    while sum(game.state.deck) > 2 or game.state.steps:
        game.play(game.actions[0])
    game.play(Action(Act.ABILITY, 0))
    assert (len(game.state.known), game.actions) == (2, (REVEAL, LEAVE))


def test_a_choice_of_amounts_is_a_choice_of_actions():
    game = Stacked(ghost="gain 2 or lose 1 or peek 2 or peek").reveal("Ghost")
    assert game.rules.actions(game.state) == (
        (Word.GAIN, 2),
        (Word.LOSE, 1),
        (Word.PEEK, 2),
        (Word.PEEK, None),
    )


@pytest.mark.parametrize(
    ("written", "spelling", "sentence"),
    [
        ("Gain +3 EP", "gain 3", "Gain 3 EP."),
        ("peek 1, PEEK2", "peek, peek 2", "Peek at the next card. Then peek at the next 2 cards."),
        (
            "If  terrified :lose 2 or nothing, bank",
            "if terrified: lose 2 or nothing, bank",
            "If anyone is TERRIFIED: You may lose 2 EP. Then, either way: Bank your EP.",
        ),
    ],
)
def test_they_are_read_as_people_type_them(written, spelling, sentence):
    assert (str(Effect.parse(written)), Effect.parse(written).sentence) == (spelling, sentence)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        *(
            (each, "a whole number from 1 to 99")
            for each in ("gain", "gain 0", "lose -2", "gain 100", "gain 1.5")
        ),
        ("peek 4", "from 1 to 3"),
        ("if calm:", "Say what to do after"),
        ("if calm gain 2", "a condition begins its step"),
        ("panic or if calm: bank", "a condition begins its step"),
    ],
)
def test_a_slip_is_named(written, cause):
    with pytest.raises(Unreadable, match=cause):
        Effect.parse(written)


def test_a_bonus_changes_the_fingerprint_and_an_earlier_deck_is_stored_as_it_was():
    deck = load_deck()
    assert "bonus" not in deck.to_dict()["location"][0]
    assert "ep" not in deck.to_dict()["encounter"][0]
    rich = replace(deck, locations=(replace(deck.locations[0], bonus=1), *deck.locations[1:]))
    assert rich.fingerprint != deck.fingerprint
    assert Deck.from_dict(rich.to_dict()) == rich
