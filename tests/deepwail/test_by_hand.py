import pytest

from tests.deepwail.stacked import Stacked


@pytest.fixture
def game():
    return Stacked(ghost="by hand: Do a dance.").reveal("Cellar", "Hall", "Ghost")


def test_a_by_hand_effect_shows_its_words_and_lasts_until_the_player_is_done(game):
    assert game.question == "Carry this out by hand: Do a dance."
    assert "Go on" not in game.labels
    assert game.do("Done").labels == ["Go on", "Leave with 5 EP"]


def test_free_moves_flip_and_turn_characters_both_ways(game):
    game.do("Flip Ann", "Exhaust Ben")
    assert (game.state.terrified, game.state.exhausted) == ((True, False), (False, True))
    game.do("Flip Ann", "Unexhaust Ben")
    assert game.state.terrified == game.state.exhausted == (False, False)


def test_free_moves_change_the_ep_of_this_round_only(game):
    assert game.do("+5 EP", "−1 EP", "Done", "Leave with 9 EP").state.scores == (9,)
    assert "Leave with 0 EP" in game.reveal("Hall").labels


def test_a_round_never_scores_less_than_nothing(game):
    assert "Escape with 0 EP" in game.do("−5 EP", "−5 EP").labels
    assert "Leave with 0 EP" in game.do("Done").labels


def test_free_moves_return_cards_of_both_piles_to_the_deck(game):
    assert game.do("Shuffle Ghost back", "Shuffle Cellar back").state.deck == (2, 3, 3, 3)


def test_a_card_that_is_set_aside_is_back_for_the_next_round(game):
    game.do("Set Cellar aside")
    assert (game.state.deck[1], game.state.piles[1]) == (2, 0)
    assert game.do("Done", "Leave with 0 EP").state.deck == (3, 3, 3, 3)


def test_a_card_taken_from_the_deck_has_no_effect(game):
    game.do("Take Wail from the deck", "Take Cellar from the deck", "Done")
    assert (game.state.terrified, game.labels) == ((False, False), ["Go on", "Leave with 7 EP"])


def test_the_current_location_moves_only_once_another_is_put_on_top(game):
    assert "Shuffle Hall back" not in game.labels
    game.do("Put Entrance on top", "Shuffle Hall back")
    assert (game.state.current, game.state.piles[0]) == (None, 0)


def test_a_peek_by_hand_comes_back_to_the_free_moves(game):
    assert "Done" in game.do("Peek at the next card").draw("Wail").labels


@pytest.mark.parametrize(("move", "score"), [("Lose the round", 0), ("Escape with 7 EP", 7)])
def test_a_free_move_can_end_the_round(game, move, score):
    assert game.do(move).state.scores == (score,)
    assert game.labels == ["Reveal a card"]


def test_a_by_hand_ability_belongs_to_its_character_until_it_is_done():
    game = Stacked(ben=("by hand: Sing.", "")).reveal("Hall").do("Use Ben’s ability", "Flip Ann")
    assert game.state.acting == 1
    assert game.do("Done").state.acting is None


def test_a_by_hand_entrance_offers_free_moves_while_it_is_the_current_location():
    game = Stacked(entrance="by hand: Whisper.").reveal("Ghost").do("Carry out the Entrance’s rule")
    assert game.question.endswith("Whisper.")
    assert game.do("Done").reveal("Hall").labels == ["Go on", "Leave with 0 EP"]
