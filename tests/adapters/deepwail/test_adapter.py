"""One player at a table: moves, refusals, the secret shuffle, the kitchen table and the first game."""

import json
import random
from collections import Counter
from dataclasses import replace
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from manors.adapters.deepwail.dealing import top_card
from manors.adapters.deepwail.saved_decks import DECKS
from manors.adapters.deepwail.settings import Retry, prepare_retry
from manors.adapters.deepwail.tutorial import LESSONS
from manors.deepwail import load_deck
from manors.deepwail.effects import Effect
from manors.tables.adapter import Move, Refused, Viewer
from tests.adapters.deepwail.offline_table import GAME, Table
from tests.deepwail.stacked import Stacked, deck_of
from tests.deepwail.strategies import decks, sample_deck

SAVED = Path(__file__).parents[2] / "fixtures" / "deepwail" / "events-v1.json"
BY_HAND = deck_of(ghost="by hand: Dance.")


def test_a_player_chooses_two_of_the_four_characters(store):
    table = Table(store)
    assert (table.view()["phase"], len(table.view()["deck"]["characters"])) == ("choosing", 4)
    view = table.choose("wren", "Mabel").view()
    assert (view["chosen"], table.labels()) == (["Wren", "Mabel"], ["Reveal a card"])
    assert [character["card"] for character in view["board"]["characters"]] == [2, 0]
    assert table.refusal({"type": "choose", "characters": ["Otis", "Silas"]}).code == "stale"


@pytest.mark.parametrize(
    ("names", "reason"),
    [(["Mabel"], "Choose two"), (["Otis", "OTIS"], "Otis is taken"), (["Mabel", "Ottis"], "no character")],
)
def test_a_bad_pair_is_refused_with_a_reason(store, names, reason):
    assert reason in Table(store).refusal({"type": "choose", "characters": names}).reason


def test_a_deck_of_two_characters_needs_no_choice(store):
    assert Table(store, deck=deck_of()).labels() == ["Reveal a card"]


def test_a_move_names_its_state_so_one_reveal_draws_one_card(store):
    table = Table(store).choose()
    reveal = table.offer("Reveal a card")
    assert table.send(reveal).refusal(reveal).code == "stale"
    assert table.view()["board"]["reveals"] == 1


@pytest.mark.parametrize(
    "body",
    [
        {"type": "act", "state": 0, "action": {"kind": "leave"}},
        {"type": "act", "state": 0, "action": {"kind": "adjust", "target": 5}},
        {"type": "act", "state": 0, "action": {"kind": "dance"}},
        {"type": "draw", "state": 0, "card": 4},
        {"type": "undo", "state": 0},
        {"type": "pass", "state": 0},
        {"type": "signal", "signal": "leave"},
    ],
)
def test_an_illegal_move_is_refused(store, body):
    assert Table(store).choose().refusal(body).code == "illegal"


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"type": []},
        {"type": "act", "action": {"kind": "reveal"}},
        {"type": "act", "state": False, "action": {"kind": "reveal"}},
        {"type": "choose", "characters": "Mabel"},
        {"type": "advice", "extra": 1},
    ],
)
def test_a_malformed_move_is_refused(store, body):
    with pytest.raises(ValidationError):
        Table(store).choose().send(body)


def test_a_spectator_is_offered_nothing_and_cannot_move(store):
    table = Table(store).choose()
    assert GAME.view(table.playthrough, Viewer(), table.context)["offers"] == []
    with pytest.raises(Refused, match="Only a player"):
        GAME.decide(table.playthrough, Move(None, {"type": "advice"}), table.context)


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"deck": "nobody's"}, "no such deck"),
        ({"mode": "daily", "seed": 1}, "no seed"),
        ({"mode": "tutorial", "calm_between_rounds": True}, "no house rule"),
        ({"retry": {"table": "none", "move": 2}}, "no such table"),
    ],
)
def test_bad_settings_are_refused_with_a_reason(store, asked, reason):
    with pytest.raises(Refused, match=reason):
        Table(store, **asked)


def test_a_by_hand_deck_has_no_coach_and_says_why(store):
    table = Table(store, deck=BY_HAND)
    assert "Ghost" in table.view()["no_coach"]
    assert table.refusal({"type": "advice"}).reason == table.view()["no_coach"]
    with pytest.raises(Refused, match="Ghost"):
        Table(store, deck=BY_HAND, tutor=True)


def test_editing_or_deleting_a_deck_never_changes_a_game_that_used_it(store):
    table, player = Table(store, deck=deck_of()), store.players.local()
    DECKS.replace(store, player, table.settings["deck"], deck_of(hall="escape"))
    DECKS.delete(store, player, table.settings["deck"])
    assert reduce(GAME.apply, table.events, None).deck == deck_of()


def test_a_round_that_has_ended_stays_on_the_table_until_the_next_begins(store):
    table = Table(store, deck=deck_of(), mode="kitchen")
    for label in ("Reveal a card", "Cellar", "Go on", "Hall", "Leave with 5 EP"):
        table.press(label)
    board = table.view()["board"]
    assert (board["round"], board["ending"], board["locations"], board["scores"]) == (
        1,
        "left",
        [None, 1, 0],
        [5],
    )
    board = table.press("Reveal a card").view()["board"]
    assert (board["round"], board["ending"], board["locations"]) == (2, None, [None])


def test_the_goal_is_chosen_before_the_first_card_and_goes_with_a_retry(store):
    goal = {"kind": "rank", "target": 86}
    table = Table(store).send({"type": "goal", "goal": goal}).send({"type": "goal", "goal": goal}).choose()
    assert [event["type"] for event in table.events].count("aimed") == 1
    assert (table.view()["goal"], table.view()["goal_is_open"]) == (goal, True)
    assert not table.press("Reveal a card").view()["goal_is_open"]
    assert "before the first card" in table.refusal({"type": "goal", "goal": None}).reason
    (record,) = table.finish().records
    assert (record.score, record.detail["target"]) == (table.view()["result"]["total"], 86)
    retry = Retry(table="earlier", move=table.playthrough.played[0].index)
    again = Table(store, kept=prepare_retry(retry, table.playthrough)).view()
    assert (again["goal"], again["goal_is_open"], again["retrying"]) == (goal, False, True)


# The shuffle


def test_each_round_has_its_own_order_whatever_was_chosen_before(store):
    short = Table(store, deck=deck_of(entrance="no panic")).finish(reveals=2)
    long = Table(store, deck=deck_of(entrance="no panic")).finish(reveals=3)
    assert [short.cards(each)[:2] for each in (1, 2, 3)] == [long.cards(each)[:2] for each in (1, 2, 3)]
    assert len({tuple(long.cards(each)) for each in (1, 2, 3)}) > 1


def test_a_daily_game_has_the_same_shuffles_for_everyone_on_a_server(store):
    one = Table(store, mode="daily", secret=b"one").choose("Mabel", "Otis").finish(reveals=1)
    two = Table(store, mode="daily", secret=b"two", player=store.players.identify("x" * 43))
    two.choose("Wren", "Silas").finish(reveals=2)
    assert [one.cards(each)[0] for each in (1, 2, 3)] == [two.cards(each)[0] for each in (1, 2, 3)]
    assert one.settings["secret"] == two.settings["secret"]


def test_a_chosen_seed_repeats_its_shuffles_and_other_games_differ(store):
    def first_round(**asked):
        return Table(store, **asked).choose().finish(reveals=5).cards(1)

    assert first_round(seed=7, secret=b"a") == first_round(seed=7, secret=b"b") != first_round(seed=8)
    assert first_round(secret=b"a") != first_round(secret=b"b")


def test_the_top_card_is_fair_and_a_shuffle_forgets_the_peeked_one():
    peeking = Stacked(ann=("peek, shuffle", "")).reveal("Hall").do("Use Ann’s ability")
    secrets = [bytes([n // 256, n % 256]) for n in range(1100)]
    before = [top_card(secret, peeking.moves) for secret in secrets]
    peeking.draw("Wail").do("Go on")
    after = [top_card(secret, peeking.moves) for secret in secrets]
    assert [Counter(after)[card] for card in range(4)] == pytest.approx([200, 300, 300, 300], abs=45)
    assert sum(map(int.__eq__, before, after)) == pytest.approx(1100 * 0.25, abs=50)


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(decks(), st.integers(1, 2), st.booleans(), st.integers(0, 2**32))
def test_in_random_games_the_view_holds_every_card_and_nothing_hidden(store, deck, players, by_hand, seed):
    if by_hand:
        deck = replace(
            deck, locations=(replace(deck.locations[0], effect=Effect(by_hand="Any.")), *deck.locations[1:])
        )
    table, hand = Table(store, players, deck, seed=seed), random.Random(seed)
    DECKS.delete(store, store.players.local(), table.settings["deck"])
    if players == 2:
        table.choose("Child 1", "Child 0")
    public = json.dumps(GAME.public_settings(table.settings))
    assert table.settings["secret"] not in public
    assert '"seed"' not in public
    while not table.playthrough.is_over:
        views = [table.view(seat) for seat in range(players)]
        stranger = replace(
            table.context, secret=b"other", settings=table.settings | {"secret": "00", "seed": 0}
        )
        assert views[0] == GAME.view(table.playthrough, Viewer(frozenset({0})), stranger)
        board = views[0]["board"]
        lying = Counter(board["locations"] + board["encounters"])
        assert lying[None] == 1
        if not board["ending"]:
            state = table.playthrough.state
            assert tuple(lying[card] for card in range(len(state.piles))) == state.piles
            assert (board["locations"][-1], tuple(board["deck"])) == (state.current, state.deck)
        offer = hand.choice([offer for view in views for offer in view["offers"]])
        table.send(offer["move"], offer["seat"])
    assert reduce(GAME.apply, table.events, None).played == table.playthrough.played


# The kitchen table


def test_at_the_kitchen_table_the_player_taps_the_card_that_was_drawn(store):
    table = Table(store, deck=deck_of(copies=1), mode="kitchen").press("Reveal a card")
    assert table.view()["question"] == "Which card did you draw?"
    assert table.press("Cellar").press("Go on").labels() == ["Hall", "Wail", "Ghost", "Undo"]
    assert table.view()["advised"]


def test_at_the_kitchen_table_a_peeked_card_is_tapped_once(store):
    table = Table(store, deck=deck_of(ann=("peek", "")), mode="kitchen")
    table.press("Reveal a card").press("Hall").press("Use Ann’s ability")
    assert table.view()["question"] == "Which card did you peek at?"
    before = table.press("Cellar").view()["board"]
    assert table.press("Go on").view()["board"]["locations"] == [None, 0, 1]
    assert table.press("Undo").view()["board"] == before


def test_a_mis_tap_can_be_undone_even_if_it_ended_the_game(store):
    table = Table(store, deck=deck_of(ghost="escape"), mode="kitchen")
    for _ in range(3):
        table.press("Reveal a card").press("Ghost")
    assert table.labels() == ["Finish the game", "Undo"]
    stale = table.offer("Undo")
    table.press("Undo").press("Hall")
    assert table.refusal(stale).code == "stale"
    assert table.press("Leave with 0 EP").press("Finish the game").view()["phase"] == "over"
    assert [move.card for move in table.playthrough.moves if move.action is None] == [3, 3, 0]


# The first game


def test_the_first_game_teaches_one_thing_at_a_time_then_lets_go(store):
    table, taught = Table(store, mode="tutorial"), []
    while lesson := (view := table.view())["lesson"]:
        taught.append(lesson["text"])
        assert len({offer["move"]["action"]["kind"] for offer in view["offers"]}) == 1
        if "Two more PANICs" in lesson["text"]:
            assert sum(each["terrified"] for each in view["board"]["characters"]) == 1
        table.send(view["offers"][-1]["move"])
    assert taught == [lesson.text for lesson in LESSONS]
    assert view["board"]["scores"] == [9, 5]
    assert table.finish().records == []


def test_the_first_game_takes_under_two_minutes_at_a_childs_pace(store):
    """Reading 80 words a minute, with 2 s to follow a lesson and 4 s to decide in the free round."""
    table = Table(store, mode="tutorial")
    while table.view()["lesson"]:
        table.send(table.view()["offers"][0]["move"])
    free_moves = sum(move.action is not None for move in table.finish(reveals=5).playthrough.moves) - len(
        LESSONS
    )
    words = sum(len(lesson.text.split()) for lesson in LESSONS)
    assert 60 * words / 80 + 2 * len(LESSONS) + 4 * free_moves < 110
    assert {lesson.card for lesson in LESSONS} - {None} <= {card.name for card in load_deck().cards}


# The stored format


def test_games_saved_in_the_first_format_still_open():
    saved = json.loads(SAVED.read_text(encoding="utf-8"))
    assert GAME.event_version == saved["version"]
    for game in saved["games"]:
        playthrough = reduce(GAME.apply, game["events"], None)
        assert (playthrough.is_over, list(playthrough.state.scores)) == (True, game["scores"])


def test_a_saved_game_goes_on_with_the_same_order_of_cards(store):
    assert Table(store, seed=1).choose().finish(reveals=5).cards(1) == [0, 10, 0, 4, 2]


def play_at_random(table, dice):
    while offers := table.view()["offers"]:
        table.send(dice.choice(offers[:1] * 3 + offers)["move"])
    return table


@pytest.mark.parametrize("seed", range(5))
def test_a_retry_of_any_decision_can_be_played_to_the_end(store, seed):
    dice = random.Random(seed)
    earlier = play_at_random(Table(store, deck=sample_deck("small"), seed=seed), dice).playthrough
    for decision in (each for each in earlier.played if each.move.action):
        kept = prepare_retry(Retry(table="earlier", move=decision.index), earlier)
        assert play_at_random(Table(store, kept=kept), dice).playthrough.is_over


def test_a_peeked_card_stays_on_top_for_a_retry():
    peeking = Stacked(ann=("peek", "")).reveal("Hall").do("Use Ann’s ability").draw("Wail")
    opening, peeked = len(peeking.moves), peeking.moves[-1].card
    peeking.do("Go on")
    assert {top_card(bytes([n]), peeking.moves, opening) for n in range(20)} == {peeked}
