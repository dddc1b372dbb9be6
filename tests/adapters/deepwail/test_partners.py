"""The two-player game. Ada has seat 0 and Ann, and Bo has seat 1 and Ben."""

from dataclasses import replace

import pytest

from tests.adapters.deepwail.offline_table import GAME, Table
from tests.deepwail.stacked import deck_of

ADA, BO = 0, 1
ANNS, BENS, LEAVE = "Use Ann’s ability", "Use Ben’s ability", "Leave with 0 EP"


@pytest.fixture
def seated(store):
    """After Ada's first reveal, from a deck of Halls alone."""

    def seated(hall="", ann="nothing", ben="nothing"):
        deck = deck_of(hall=hall, ann=(ann, ""), ben=(ben, ""), copies=9)
        deck = replace(deck, locations=deck.locations[:1], encounters=())
        return Table(store, 2, deck).choose("Ann", "Ben").press("Reveal a card", ADA)

    return seated


def test_each_player_chooses_one_character(store):
    table = Table(store, 2).send({"type": "choose", "characters": ["Wren"]}, BO)
    assert "taken" in table.refusal({"type": "choose", "characters": ["Wren"]}, ADA).reason
    assert table.refusal({"type": "choose", "characters": ["Otis", "Silas"]}, ADA).code == "forbidden"
    assert table.send({"type": "choose", "characters": ["Otis"]}, ADA).view()["chosen"] == ["Otis", "Wren"]
    assert (table.labels(ADA), table.labels(BO)) == (["Reveal a card"], [])


def test_reveals_alternate_across_rounds_too(seated):
    table = seated(ann="", ben="").press("Go on", ADA).press("Reveal a card", BO)
    table.press("Go on", BO).press("Reveal a card", ADA).press("Leave with 4 EP", ADA)
    assert table.labels(ADA) == []
    log = table.press("Reveal a card", BO).view()["log"]
    assert [line["text"].split()[0] for line in log if line["kind"] == "revealed"] == [
        "Ada",
        "Bo",
        "Ada",
        "Bo",
    ]


def test_the_active_player_makes_the_revealed_cards_choices(seated):
    table = seated(hall="panic").press("Go on", ADA).press("Reveal a card", BO)
    assert (table.labels(ADA), table.labels(BO)) == ([], ["Terrify Ann", "Terrify Ben"])
    assert table.refusal(table.offer("Terrify Ben", BO), ADA).code == "forbidden"


def test_the_active_player_decides_to_leave_or_go_on(seated):
    table = seated()
    for label in ("Go on", LEAVE):
        assert table.refusal(table.offer(label, ADA), BO).code == "forbidden"


def test_an_ability_belongs_to_its_owner_who_need_not_be_active(seated):
    table = seated()
    assert (table.labels(ADA), table.labels(BO)) == (["Go on", LEAVE, ANNS], [BENS])
    assert table.refusal(table.offer(BENS, BO), ADA).code == "forbidden"


def test_an_abilitys_choices_belong_to_its_owner(seated):
    table = seated(ben="panic").press(BENS, BO)
    assert (table.labels(ADA), table.labels(BO)) == ([], ["Terrify Ann", "Terrify Ben"])
    assert table.view(ADA)["question"] == "Bo is choosing…"


def test_what_peek_shows_both_see(seated):
    table = seated(ben="peek").press(BENS, BO)
    assert table.view(ADA)["board"]["peeked"] == table.view(BO)["board"]["peeked"] == 0


def test_a_partner_with_a_ready_ability_may_pass_before_the_turn_ends(seated):
    table = seated().press(LEAVE, ADA)
    assert (table.labels(ADA), table.labels(BO), table.playthrough.state.scores) == ([], ["Pass", BENS], ())
    assert table.press("Pass", BO).playthrough.state.scores == (0,)


def test_a_partner_without_a_ready_ability_is_not_asked(seated):
    assert seated().press(BENS, BO).press(LEAVE, ADA).playthrough.state.scores == (0,)


@pytest.mark.parametrize("decision", ["Go on", LEAVE])
def test_after_any_ability_the_active_player_decides_afresh(seated, decision):
    table = seated().press(decision, ADA).press(BENS, BO)
    assert (table.labels(ADA), table.labels(BO)) == (["Go on", LEAVE, ANNS], [])


def test_always_pass_lets_the_turn_end_at_once_until_it_is_switched_off(seated):
    table = seated().send({"type": "always_pass", "on": True}, BO).press(LEAVE, ADA)
    assert table.playthrough.state.scores == (0,)
    table.press("Reveal a card", BO).press("Go on", BO).press("Reveal a card", ADA)
    table.send({"type": "always_pass", "on": False}, BO).press("Leave with 2 EP", ADA)
    assert table.labels(BO) == ["Pass", BENS]


def test_switching_to_always_pass_answers_the_open_question(seated):
    table = seated().press(LEAVE, ADA).send({"type": "always_pass", "on": True}, BO)
    assert table.playthrough.state.scores == (0,)


def test_on_one_screen_nobody_waits_and_the_question_says_whose_it_is(seated):
    table = seated()
    assert (table.view()["question"], table.labels()) == (
        "Ada: Go on, or leave?",
        ["Go on", LEAVE, ANNS, BENS],
    )
    assert table.press("Go on").view()["question"] == "Bo: Go on, or leave?"


@pytest.mark.parametrize("signal", ["go on", "leave", "use yours"])
def test_a_signal_shows_until_the_next_move_and_makes_no_move_stale(seated, signal):
    table = seated()
    using = table.offer(ANNS, ADA)
    table.send({"type": "signal", "signal": signal}, BO)
    assert table.view(ADA)["partners"][BO]["signal"] == signal
    assert table.send(using, ADA).view(ADA)["partners"][BO]["signal"] is None


def test_once_one_has_been_gone_for_60_seconds_the_other_may_play_both(seated):
    table = seated().press("Go on", ADA)
    table.away_since[BO] = table.now
    assert GAME.deadline(table.playthrough, table.context) == table.now + 60
    table.now += 59
    assert (table.labels(ADA), table.view(ADA)["partners"][BO]["take_over_in"]) == ([], 1)
    table.now += 1
    assert GAME.deadline(table.playthrough, table.context) is None
    assert table.press(BENS, ADA).press("Go on", ADA).view(ADA)["active"] == BO
    table.away_since.clear()
    assert table.labels(ADA) == [ANNS]


def test_a_partner_who_goes_before_choosing_is_chosen_for(store):
    table = Table(store, 2)
    table.away_since[BO] = table.now - 60
    assert table.send({"type": "choose", "characters": ["Otis", "Wren"]}, ADA).labels(ADA) == [
        "Reveal a card"
    ]


@pytest.mark.parametrize("decision", ["Go on", LEAVE])
def test_a_decision_that_waits_for_the_partner_can_be_taken_back(seated, decision):
    table = seated().press(decision, ADA)
    agreeing, taking_back = table.view(BO)["offers"][0]["move"], table.view(ADA)["take_back"]["move"]
    assert table.view(BO)["take_back"] is None
    assert table.refusal(taking_back, BO).code == "illegal"
    table.send(taking_back, ADA)
    assert (table.labels(ADA), table.labels(BO)) == (["Go on", LEAVE, ANNS], [BENS])
    assert table.refusal(agreeing, BO).code == "stale"


def test_whoever_takes_a_freed_seat_is_not_credited_with_what_came_before(seated):
    table = seated(ann="", ben="").press("Go on", ADA).press("Reveal a card", BO)
    table.send({"type": "always_pass", "on": True}, BO).hand_over(BO, "Cy")
    assert not table.view(BO)["partners"][BO]["always_pass"]
    assert [table.view(seat)["unranked"] for seat in (ADA, BO)] == [None, "You joined after it had begun."]
    log = table.finish(reveals=4).view()["log"]
    revealers = [line["text"].split()[0] for line in log if line["kind"] == "revealed"]
    assert revealers[:4] == ["Ada", "Bo", "Ada", "Cy"]
    assert [record.score is None for record in table.records] == [False, True]


def test_a_seat_that_changes_hands_before_the_first_card_still_sets_a_record(store):
    table = Table(store, 2).hand_over(BO, "Cy").choose().finish()
    assert [record.score is None for record in table.records] == [False, False]
