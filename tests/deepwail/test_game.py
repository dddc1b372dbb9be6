"""Each rule of the rulebook, each ruling, and each effect word."""

import pytest

from manors.deepwail import LEAVE, REVEAL, Act, Action, IllegalMove, Rules, Word, load_deck, rank
from tests.deepwail.stacked import Stacked

ANNS, BENS = "Use Ann’s ability", "Use Ben’s ability"


# The rulebook


def test_the_game_has_35_cards_and_starts_at_the_entrance_with_two_calm_unexhausted_characters():
    deck = load_deck()
    state = Rules(deck).start()
    assert (deck.size, sum(state.deck), state.current) == (35, 18 + 12, None)
    assert state.terrified == state.exhausted == (False, False)


@pytest.mark.parametrize("names", [["Mabel"], ["Mabel", "mabel"], ["Mabel", "Otis", "Wren"]])
def test_exactly_two_different_characters_are_chosen(names):
    with pytest.raises(ValueError, match="two different characters"):
        Rules(load_deck(), names)


def test_an_encounter_is_resolved_at_once():
    assert Stacked().reveal("Wail").labels == ["Terrify Ann", "Terrify Ben"]


def test_a_location_is_resolved_only_if_its_name_is_in_the_pile_already():
    game = Stacked(hall="hurry").reveal("Hall")
    assert not game.state.hurried
    assert game.reveal("Cellar", "Hall").state.hurried


def test_panic_with_both_terrified_ends_the_round_with_no_points():
    game = Stacked().reveal("Cellar", "Hall").terrify_both()
    assert game.state.scores == ()
    assert game.reveal("Wail").state.scores == (0,)


def test_a_new_round_has_every_card_back_in_the_deck_and_both_characters_unexhausted():
    game = Stacked(ann=("nothing", "")).reveal("Hall", "Ghost").do(ANNS, "Leave with 0 EP")
    assert game.state == game.rules.start()._replace(scores=(0,))


def test_the_game_ends_after_three_rounds():
    game = Stacked()
    for _ in range(3):
        assert not game.rules.is_over(game.state)
        game.reveal("Cellar", "Hall").do("Leave with 5 EP")
    assert game.rules.is_over(game.state)
    assert (game.state.scores, game.labels) == ((5, 5, 5), [])


@pytest.mark.parametrize(
    ("lowest", "highest", "name"),
    [
        (1, 15, "Cowardly Craven"),
        (16, 30, "Dubious Doubter"),
        (31, 45, "Passable Pathfinder"),
        (46, 60, "Showy Seeker"),
        (61, 85, "Wonderful Wanderer"),
        (86, 999, "Manor Master"),
    ],
)
def test_ranks(lowest, highest, name):
    assert rank(lowest) == rank(highest) == name


# The rulings


def test_a_score_of_0_has_no_rank():
    assert rank(0) is None


def test_characters_stay_terrified_between_rounds():
    game = Stacked().reveal("Wail").do("Terrify Ben", "Leave with 0 EP")
    assert game.state.terrified == (False, True)


def test_characters_stay_terrified_after_a_lost_round_too():
    assert Stacked().terrify_both().reveal("Wail").state.terrified == (True, True)


def test_the_house_rule_calms_both_between_rounds():
    game = Stacked(calm_between_rounds=True).terrify_both().reveal("Wail")
    assert game.state.terrified == (False, False)


def test_the_first_act_of_a_round_is_a_reveal():
    game = Stacked(ann=("peek", ""))
    assert game.labels == ["Reveal a card"]
    assert game.reveal("Hall").do("Leave with 0 EP").labels == ["Reveal a card"]


def test_encounters_never_cover_the_current_location():
    game = Stacked().reveal("Cellar", "Ghost")
    assert game.state.current == game.card("Cellar")
    assert "Leave with 0 EP" in game.labels


def test_leaving_scores_all_but_the_top_card_whose_covered_copies_do_score():
    assert Stacked().reveal("Cellar", "Hall", "Cellar").do("Leave with 7 EP").state.scores == (7,)


def test_the_entrance_scores_once_it_is_covered():
    game = Stacked(entrance_ep=3).reveal("Ghost")
    assert "Leave with 0 EP" in game.labels
    assert "Leave with 3 EP" in game.reveal("Hall").labels


def emptied(**cards):
    return Stacked(copies=1, **cards).reveal("Wail").do("Terrify Ben").reveal("Cellar", "Hall", "Ghost")


def test_an_empty_deck_allows_no_reveal_but_abilities_and_leaving():
    assert emptied(ann=("calm", "")).labels == ["Leave with 5 EP", ANNS]


def test_an_ability_can_refill_an_empty_deck():
    assert emptied(ann=("shuffle back", "")).do(ANNS).labels == ["Go on", "Leave with 0 EP"]


def test_abilities_wait_until_the_revealed_card_is_resolved():
    game = Stacked(ann=("calm", "calm")).reveal("Wail")
    assert ANNS not in game.labels
    assert ANNS in game.do("Terrify Ben").labels


@pytest.mark.parametrize("order", [(ANNS, BENS), (BENS, ANNS)])
def test_abilities_are_used_in_any_order_and_once_each(order):
    game = Stacked(ann=("nothing", ""), ben=("nothing", "")).reveal("Hall").do(*order)
    assert game.state.exhausted == (True, True)
    assert game.labels == ["Go on", "Leave with 0 EP"]


def test_a_character_exhausts_before_its_ability_is_carried_out():
    game = Stacked(ann=("exhaust", "")).reveal("Hall").do(ANNS)
    assert (game.state.exhausted, game.state.steps) == ((True, True), ())


def test_the_ability_is_that_of_the_side_shown_and_may_be_used_on_its_own_character():
    game = Stacked(ann=("escape", "calm, hurry")).reveal("Wail").do("Terrify Ann", ANNS)
    assert (game.state.terrified, game.state.hurried, game.state.scores) == ((False, False), True, ())


def test_an_ability_may_be_used_where_it_would_do_nothing():
    assert Stacked(ann=("calm", "")).reveal("Hall").do(ANNS).state.exhausted == (True, False)


def test_a_side_without_an_ability_offers_none():
    assert ANNS not in Stacked(ann=("calm", "")).reveal("Wail").do("Terrify Ann").labels


def test_flipping_leaves_a_character_as_exhausted_as_it_was():
    game = Stacked(ann=("nothing", ""), ghost="calm").reveal("Hall").do(ANNS).terrify_both()
    assert game.state.exhausted == (True, False)
    assert game.reveal("Ghost").do("Calm Ann").state.exhausted == (True, False)


def test_a_choice_with_one_option_is_carried_out_without_asking():
    game = Stacked().terrify_both()
    assert game.state.terrified == (True, True)
    assert game.labels[0] == "Go on"


# Effects


def test_steps_are_carried_out_in_order_and_each_choice_is_made_when_it_arrives():
    game = Stacked(ghost="panic, calm or exhaust").reveal("Ghost")
    assert game.labels == ["Terrify Ann", "Terrify Ben"]
    assert game.do("Terrify Ben").labels == ["Calm Ben", "Exhaust Ann", "Exhaust Ben"]


def test_options_are_in_order_of_words_as_written_then_characters_and_locations():
    game = Stacked(ghost="shuffle back or panic or nothing").reveal("Cellar", "Hall", "Hall", "Ghost")
    assert game.labels == [
        "Shuffle Hall back",
        "Shuffle Cellar back",
        "Terrify Ann",
        "Terrify Ben",
        "Do nothing",
    ]


def test_a_step_that_cannot_be_carried_out_does_nothing_and_the_next_follows():
    assert Stacked(ghost="calm or unexhaust, hurry").reveal("Ghost").state.hurried


def test_the_end_of_the_round_cancels_the_remaining_steps():
    game = Stacked(ghost="escape, panic, panic").reveal("Ghost")
    assert (game.state.terrified, game.state.steps) == ((False, False), ())


def test_panic_can_always_be_chosen_even_to_lose_the_round():
    game = Stacked(ghost="panic or escape").reveal("Hall").terrify_both().reveal("Ghost")
    assert game.labels == ["PANIC", "Escape with 2 EP"]
    assert game.do("PANIC").state.scores == (0,)


def test_calm_flips_a_terrified_character_of_your_choice():
    game = Stacked(ghost="calm").terrify_both().reveal("Ghost")
    assert game.do("Calm Ben").state.terrified == (True, False)


def test_exhaust_turns_a_character_without_its_ability():
    game = Stacked(ghost="exhaust", ann=("escape", "")).reveal("Ghost").do("Exhaust Ann")
    assert (game.state.exhausted, game.state.scores) == ((True, False), ())


def test_unexhaust_makes_an_ability_ready_again():
    game = Stacked(ghost="unexhaust", ann=("nothing", "")).reveal("Hall").do(ANNS)
    assert ANNS in game.reveal("Ghost").labels


def test_shuffle_back_returns_a_location_to_the_deck_and_loses_its_ep():
    game = Stacked(ghost="shuffle back").reveal("Cellar", "Hall", "Ghost")
    assert game.state.deck[game.card("Cellar")] == 3
    assert "Leave with 0 EP" in game.labels


def test_shuffle_back_takes_neither_the_top_card_nor_the_entrance_but_may_take_a_covered_copy():
    game = Stacked(ghost="shuffle back or nothing").reveal("Hall", "Ghost")
    assert game.labels[0] == "Go on"
    assert game.reveal("Hall", "Ghost").labels == ["Shuffle Hall back", "Do nothing"]


def test_a_location_that_was_shuffled_back_is_new_again():
    game = Stacked(hall="hurry", ghost="shuffle back").reveal("Hall", "Cellar", "Ghost", "Hall")
    assert not game.state.hurried


def test_hurry_forbids_leaving_until_the_next_card_and_hurries_do_not_add_up():
    game = Stacked(ghost="hurry, hurry").reveal("Ghost")
    assert game.labels == ["Go on"]
    assert game.reveal("Hall").labels == ["Go on", "Leave with 0 EP"]


def test_a_hurry_allows_leaving_only_while_the_deck_is_empty():
    game = emptied(ghost="hurry", ann=("shuffle back", ""))
    assert "Leave with 5 EP" in game.labels
    assert game.do(ANNS).labels == ["Go on"]


def test_escape_scores_the_current_location_too_and_works_in_a_hurry():
    game = Stacked(ghost="hurry", ann=("escape", "")).reveal("Hall", "Cellar", "Ghost")
    assert game.do(ANNS).state.scores == (7,)


def test_escape_scores_even_the_entrance():
    assert Stacked(entrance_ep=3, ghost="escape").reveal("Ghost").state.scores == (3,)


def peeked(**cards):
    return Stacked(ann=("peek", ""), **cards).reveal("Hall", "Hall").do(ANNS).draw("Wail")


def test_peek_shows_the_card_that_is_revealed_next():
    game = peeked().do("Go on")
    assert game.rules.outcomes(game.state) == ((game.card("Wail"), 1.0),)
    with pytest.raises(IllegalMove, match="cannot be on top"):
        game.draw("Cellar")
    assert game.draw("Wail").state.peeked is None


def test_a_second_peek_shows_the_same_card():
    game = peeked(ben=("peek", "")).do(BENS)
    assert game.rules.outcomes(game.state) == ((game.card("Wail"), 1.0),)


@pytest.mark.parametrize("shuffle", ["shuffle", "shuffle back"])
def test_any_shuffle_undoes_a_peek(shuffle):
    assert peeked(ben=(shuffle, "")).do(BENS).state.peeked is None


@pytest.mark.parametrize("word", ["peek", "shuffle"])
def test_peek_and_shuffle_need_a_card_in_the_deck(word):
    assert emptied(ann=(f"{word} or escape", "")).do(ANNS).state.scores == (7,)


def test_nothing_makes_a_step_optional():
    game = peeked(ben=("shuffle or nothing", "")).do(BENS, "Do nothing")
    assert game.state.peeked == game.card("Wail")


def test_no_panic_holds_while_the_entrance_is_the_current_location():
    game = Stacked(entrance="no panic").reveal("Wail")
    assert game.state.terrified == (False, False)
    assert game.reveal("Hall", "Wail").labels == ["Terrify Ann", "Terrify Ben"]


def test_no_panic_saves_the_round_of_two_terrified_characters():
    game = Stacked(entrance="no panic").reveal("Hall").terrify_both().do("Leave with 0 EP")
    assert game.reveal("Wail").state.scores == (0,)
    assert game.state.started


def test_no_abilities_holds_while_the_entrance_is_the_current_location():
    game = Stacked(entrance="no abilities", ann=("calm", "")).reveal("Ghost")
    assert ANNS not in game.labels
    assert ANNS in game.reveal("Hall").labels


# Chance and refusals


def test_each_card_is_as_likely_as_its_share_of_the_deck():
    game = Stacked().reveal("Hall", "Hall", "Hall", "Ghost").do("Go on")
    assert game.rules.outcomes(game.state) == ((1, 3 / 8), (2, 3 / 8), (3, 2 / 8))


@pytest.mark.parametrize(
    "action", [LEAVE, Action(Act.ABILITY, 0), Action(Word.ESCAPE), Action(Act.REVEAL, 1)]
)
def test_an_illegal_action_is_refused(action):
    game = Stacked(ann=("calm", ""))
    with pytest.raises(IllegalMove, match="not one of the legal actions"):
        game.rules.play(game.state, action)


@pytest.mark.parametrize("card", [-1, 0, 4])
def test_a_card_that_is_not_in_the_deck_cannot_be_drawn(card):
    game = Stacked(copies=1).reveal("Hall")
    with pytest.raises(IllegalMove, match="No card is being drawn"):
        game.rules.draw(game.state, 1)
    with pytest.raises(IllegalMove, match="cannot be on top"):
        game.rules.draw(game.rules.play(game.state, REVEAL).after, card)
