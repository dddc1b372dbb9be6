import pytest

from manors.deepwail.sentences import consequence
from tests.deepwail.stacked import Stacked


def test_the_log_says_what_happened_and_why():
    game = Stacked(entrance="no panic", hall="panic, panic", ghost="unexhaust or shuffle back")
    game.reveal("Wail", "Ghost", "Hall", "Hall").do("Terrify Ben").reveal("Wail")
    assert game.log == [
        "You reveal Wail: PANIC.",
        "PANIC does nothing while you are at the Entrance.",
        "You reveal Ghost: Unexhaust a character or shuffle a visited location back.",
        "Nobody is exhausted and no location can be shuffled back, so nothing happens.",
        "You reveal Hall, worth 2 EP. A first visit has no effect.",
        "You reveal Hall, worth 2 EP.",
        "You have been here before: PANIC. Then PANIC.",
        "Ben is TERRIFIED.",
        "Ann is TERRIFIED (the only choice).",
        "You reveal Wail: PANIC.",
        "Both are TERRIFIED already! They run, and the round scores 0 EP.",
    ]


@pytest.mark.parametrize(
    ("ghost", "asked"),
    [
        ("", "Go on, or leave?"),
        ("hurry", "In a hurry: you cannot leave yet."),
        ("calm or exhaust", "Who is exhausted?"),
        ("exhaust or panic", "Exhaust a character or PANIC?"),
    ],
)
def test_a_question_names_only_what_can_be_done(ghost, asked):
    assert Stacked(ghost=ghost).reveal("Ghost").question == asked


def test_an_answer_warns_of_what_it_costs():
    game = Stacked(ghost="panic or shuffle back").reveal("Cellar", "Hall").terrify_both().reveal("Ghost")
    warnings = [consequence(game.rules, game.state, action) for action in game.rules.actions(game.state)]
    assert warnings == ["Lose the round", "Lose 5 EP"]
