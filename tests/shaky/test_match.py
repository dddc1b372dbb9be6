"""The rulebook, rule by rule, and then the rulings on what it leaves open."""

import random
from collections import Counter

import pytest

from manors.shaky.actions import (
    Add,
    Call,
    Finish,
    Flip,
    Illegal,
    Mistimed,
    Pause,
    Repeat,
    Resume,
    Skip,
    TimeOut,
)
from manors.shaky.cards import Variant
from manors.shaky.events import Help, Phase
from manors.shaky.match import deal, most_seats
from manors.shaky.objects import FULL_SET, Kind
from tests.shaky.table_top import TableTop

MEEPLE, GHOST, EYE, SPIDER, SNAKE, CHEST = Kind
WANTED = (MEEPLE, CHEST, CHEST, CHEST)
SECOND = 30
every_game = pytest.mark.parametrize("game", ["1", "2", "variation"])


# Game 1


def test_game_1_boxes_start_with_the_meeple_a_ghost_and_three_chests():
    for player in TableTop().match.players:
        assert Counter(player.objects) == {MEEPLE: 1, GHOST: 1, CHEST: 3}
        assert Counter(player.aside) == {GHOST: 1, EYE: 2, SPIDER: 2, SNAKE: 2}


def test_game_1_players_mix_the_box_of_the_player_to_their_right():
    table = TableTop()
    assert [table.match.box_held_by(seat) for seat in range(3)] == [2, 0, 1]
    assert table.wait().phase is Phase.FLIP
    assert [table.match.box_held_by(seat) for seat in range(3)] == [0, 1, 2]


def test_game_1_wants_the_meeple_and_the_chests_in_the_room_on_the_flipped_card():
    table = TableTop()
    top = table.match.pile[0]
    challenge = table.until(Phase.RACE).race.challenge
    assert (challenge.room, challenge.wanted) == (top.room, WANTED)


def test_game_1_the_player_to_the_winners_right_adds_an_object_that_was_put_aside():
    table = TableTop()
    table.win(0)
    assert table.wait().picker == 2
    with pytest.raises(Illegal, match="to the winner's right"):
        table.act(Add(1, SNAKE))
    with pytest.raises(Illegal, match="no such object left aside"):
        table.act(Add(2, CHEST))
    match = table.act(Add(2, SNAKE))
    assert [player.objects.count(SNAKE) for player in match.players] == [1, 0, 0]
    assert (match.round, match.phase) == (2, Phase.MIXING)


# Game 2 and its variation


@pytest.mark.parametrize("game", ["2", "variation"])
def test_game_2_boxes_hold_all_twelve_objects_and_none_is_ever_added(game):
    table = TableTop(game)
    table.win(0)
    assert table.wait().phase is Phase.MIXING
    assert {player.objects for player in table.match.players} == {FULL_SET}


@pytest.mark.parametrize("game", ["2", "variation"])
def test_game_2_players_mix_their_own_box_and_pass_it_to_their_left(game):
    table = TableTop(game)
    assert [table.match.box_held_by(seat) for seat in range(3)] == [0, 1, 2]
    assert [table.match.box_to_race(seat) for seat in range(3)] == [2, 0, 1]
    assert table.wait().phase is Phase.PASSING


def test_game_2_the_flipped_card_gives_the_objects_and_the_next_card_the_room():
    table = TableTop("2")
    first, second = table.match.pile[:2]
    match = table.until(Phase.RACE)
    assert (match.race.challenge.wanted, match.race.challenge.room) == (first.objects, second.room)
    assert match.pile[0] == second


def test_the_variation_wants_the_objects_that_are_missing_from_the_card():
    table = TableTop("variation")
    first, second = table.match.pile[:2]
    challenge = table.until(Phase.RACE).race.challenge
    assert Counter(challenge.wanted) + Counter(first.objects) == Counter(FULL_SET)
    assert challenge.room == second.room


# Every game


@every_game
def test_the_first_to_finish_wins_the_flipped_card_as_a_point(game):
    table = TableTop(game)
    top = table.match.pile[0]
    match = table.win(1)
    assert match.players[1].cards == (top,)
    assert top not in match.pile
    assert table.points == [0, 1, 0]


@every_game
def test_the_first_player_to_5_points_wins_the_game(game):
    table = TableTop(game)
    for seat in (0, 1, 0, 1, 0, 1, 0, 1):
        table.win(seat)
    assert table.match.winner is None
    table.win(1)
    assert (table.wait().phase, table.match.winner) == (Phase.OVER, 1)
    with pytest.raises(Mistimed, match="over"):
        table.act(Pause(0))


def test_players_take_turns_flipping():
    table = TableTop()
    flippers = []
    for _ in range(4):
        flippers.append(table.until(Phase.FLIP).flipper)
        with pytest.raises(Illegal, match="another player's turn"):
            table.act(Flip((flippers[-1] + 1) % 3))
        table.win(2)
    assert flippers == [0, 1, 2, 0]


def test_all_the_wanted_objects_must_be_in_the_room():
    wrong = TableTop().call(0, inside=[MEEPLE, CHEST]).race.last_wrong_call(0)
    assert (wrong.missing, wrong.strays) == ((CHEST, CHEST), ())


def test_no_other_object_may_be_in_the_room():
    wrong = TableTop().call(0, inside=[*WANTED, GHOST]).race.last_wrong_call(0)
    assert (wrong.missing, wrong.strays) == ((), (GHOST,))


def test_one_too_many_of_a_wanted_kind_is_a_stray():
    table = TableTop("2")
    while (wanted := table.until(Phase.RACE).race.challenge.wanted).count(CHEST) != 1:
        table.wait()
    assert table.call(0, inside=[*wanted, CHEST]).race.last_wrong_call(0).strays == (CHEST,)


@every_game
def test_a_wrong_call_gives_back_a_card_under_the_pile_and_the_race_goes_on(game):
    table = TableTop(game)
    (card,) = table.win(0).players[0].cards
    challenge = table.until(Phase.RACE).race.challenge
    match = table.call(0, inside=[])
    assert table.points == [0, 0, 0]
    assert match.pile[-1] == card
    assert (match.phase, match.race.challenge) == (Phase.RACE, challenge)
    assert table.win(0, frame=500).result.winner == 0


def test_a_wrong_call_without_a_card_gives_back_nothing():
    match = TableTop().call(0, inside=[])
    assert (len(match.pile), match.race.last_wrong_call(0).gave_back) == (47, None)


# Rulings: calls


def test_a_wrong_caller_cannot_call_for_two_seconds():
    table = TableTop()
    table.call(0, 100, inside=[])
    with pytest.raises(Mistimed, match="two seconds"):
        table.call(0, 100 + 2 * SECOND - 1)
    assert table.call(0, 100 + 2 * SECOND).race.has_finished(0)


def test_objects_added_to_the_box_stay_after_a_wrong_call():
    table = TableTop()
    table.win(0)
    assert len(table.call(0, inside=[]).players[0].objects) == 6


def test_the_first_right_call_opens_a_300_ms_window_and_the_earliest_frame_wins():
    table = TableTop()
    assert table.call(0, frame=100, clock=101).limit == 110
    assert table.call(1, frame=98, clock=106).limit == 110
    with pytest.raises(Mistimed):
        table.act(TimeOut(), 109)
    result = table.wait().result
    assert (result.winner, result.frame, result.tie) == (1, 98, False)


def test_ties_go_by_lot():
    winners = Counter()
    for seed in range(60):
        table = TableTop(seed=seed)
        table.call(0, 100)
        table.call(2, 100)
        assert table.wait().result.tie
        winners[table.match.result.winner] += 1
    assert winners.keys() == {0, 2}
    assert min(winners.values()) >= 20


def test_a_call_on_a_frame_from_before_the_flip_costs_nothing():
    table = TableTop()
    table.win(0)
    table.until(Phase.COUNTDOWN)
    with pytest.raises(Mistimed):
        table.act(Call(0, 1, ()))
    with pytest.raises(Mistimed):
        table.call(0, frame=0, inside=[], clock=4)
    assert table.points == [1, 0, 0]


def test_a_call_on_a_frame_after_the_winning_one_costs_nothing():
    table = TableTop()
    table.win(0)
    table.call(1, 100)
    with pytest.raises(Mistimed, match="just before you"):
        table.call(0, 101, inside=[])
    table.wait()
    assert table.points == [1, 1, 0]


def test_a_call_on_a_frame_after_the_winning_one_costs_nothing_even_if_it_arrives_first():
    table = TableTop()
    (card,) = table.win(0).players[0].cards
    table.call(0, frame=101, inside=[], clock=101)
    table.call(1, frame=100, clock=105)
    match = table.wait()
    assert match.players[0].cards == (card,)
    assert card not in match.pile


def test_a_wrong_call_on_a_frame_before_the_winning_one_still_costs_a_card():
    table = TableTop()
    table.win(0)
    table.call(1, 100)
    table.call(0, frame=99, inside=[], clock=104)
    table.wait()
    assert table.points == [0, 1, 0]


# Rulings: time


def test_mixing_lasts_four_seconds():
    assert TableTop().match.limit == 4 * SECOND


def test_a_card_flips_by_itself_after_ten_seconds_and_a_countdown_hides_its_face():
    table = TableTop()
    assert table.until(Phase.FLIP).limit == 10 * SECOND
    match = table.wait()
    assert (match.phase, match.race, len(match.pile)) == (Phase.COUNTDOWN, None, 48)


def test_the_host_may_skip_a_card_after_120_seconds_and_it_goes_under_the_pile():
    table = TableTop()
    card = table.until(Phase.RACE).flipped
    with pytest.raises(Mistimed, match="two minutes"):
        table.act(Skip(), 120 * SECOND - 1)
    match = table.act(Skip(), 120 * SECOND)
    assert (match.phase, match.pile[-1], table.points) == (Phase.SKIPPED, card, [0, 0, 0])
    assert table.wait().phase is Phase.MIXING


def test_a_card_that_was_just_finished_cannot_be_skipped():
    table = TableTop()
    table.call(0, 200 * SECOND)
    with pytest.raises(Mistimed, match="just finished"):
        table.act(Skip(), 200 * SECOND + 1)


def test_a_card_skips_itself_at_300_seconds():
    table = TableTop()
    assert table.until(Phase.RACE).limit == 300 * SECOND
    assert table.wait().result.winner is None


def test_ten_skips_running_end_the_match_without_a_winner():
    table = TableTop()
    for _ in range(9):
        table.until(Phase.SKIPPED)
        table.wait()
    table.win(0)
    match = table.until(Phase.OVER)
    assert (len(match.results), match.winner) == (20, None)


def test_a_pause_holds_everything_until_someone_resumes():
    table = TableTop()
    table.until(Phase.RACE)
    table.act(Pause(2))
    for action in (Call(0, 5, WANTED), Skip(), TimeOut()):
        with pytest.raises(Mistimed, match="paused"):
            table.act(action, 300 * SECOND)
    assert table.act(Pause(1)).paused.seat == 2
    table.act(Resume())
    assert table.win(0).result.winner == 0


def test_a_match_cannot_be_finished_early():
    with pytest.raises(Illegal, match="to its end"):
        TableTop().act(Finish())


# Rulings: Game 1's added object


def test_the_added_object_is_picked_at_random_after_15_seconds():
    kinds = set()
    for seed in range(40):
        table = TableTop(seed=seed)
        table.win(1)
        assert table.wait().limit == 15 * SECOND
        kinds.add(table.wait().added.kind)
    assert kinds == {GHOST, EYE, SPIDER, SNAKE}


def test_no_object_is_added_when_none_is_left():
    table = TableTop(points=10)
    for _ in range(8):
        table.win(0)
    assert table.match.players[0].objects == FULL_SET
    assert table.wait().phase is Phase.MIXING


def test_no_object_is_added_after_the_winning_point():
    table = TableTop(points=1)
    table.win(0)
    assert (table.wait().phase, len(table.match.players[0].objects)) == (Phase.OVER, 5)


def test_playing_alone_one_is_ones_own_neighbour_and_objects_are_added_at_random():
    table = TableTop(seats=1)
    assert table.match.box_held_by(0) == table.match.right_of(0) == 0
    table.win(0)
    assert (table.wait().phase, len(table.match.players[0].objects)) == (Phase.MIXING, 6)
    assert TableTop("2", seats=1).wait().phase is Phase.FLIP


# House rules


@pytest.mark.parametrize(
    ("points", "seats"), [(1, 8), (5, 8), (6, 8), (7, 7), (12, 4), (13, 3), (24, 2), (47, 1)]
)
def test_seats_times_points_less_one_is_at_most_46(points, seats):
    assert most_seats(points) == seats
    with pytest.raises(Illegal, match=f"1 to {seats} seats"):
        deal(Variant.TWO, points, [()] * (seats + 1), random.Random(0))


@pytest.mark.parametrize(("points", "seats"), [(0, 2), (48, 1), (5, 0)])
def test_a_match_needs_a_seat_and_a_number_of_points_that_the_pile_allows(points, seats):
    with pytest.raises(Illegal):
        deal(Variant.ONE, points, [()] * seats, random.Random(0))


def test_the_pile_lasts_when_everyone_is_one_point_short():
    table = TableTop("2", seats=2, points=24)
    for number in range(47):
        table.win(number % 2)
    assert (table.wait().winner, len(table.match.pile)) == (0, 1)


# Help, for small children


def test_help_is_off_by_default():
    assert {player.help for player in TableTop().match.players} == {()}


def test_help_no_objects_are_added():
    table = TableTop(help={0: [Help.NO_ADDED]})
    table.win(0)
    assert (table.wait().phase, len(table.match.players[0].objects)) == (Phase.MIXING, 5)
    table.win(1)
    assert table.wait().phase is Phase.ADDING


def test_help_stray_objects_are_ignored_but_missing_ones_are_not():
    table = TableTop(help={1: [Help.IGNORE_STRAYS]})
    assert not table.call(1, 10, inside=[MEEPLE, GHOST]).race.has_finished(1)
    assert not table.call(0, 90, inside=[*WANTED, GHOST]).race.has_finished(0)
    assert table.call(1, 90, inside=[*WANTED, GHOST]).race.has_finished(1)


def test_help_a_ten_second_lead():
    table = TableTop(help={1: [Help.LEAD]})
    assert [table.match.starts_at(seat) for seat in range(3)] == [10 * SECOND, 0, 10 * SECOND]
    with pytest.raises(Mistimed):
        table.call(0, 10 * SECOND)


def test_help_belongs_to_a_seat_never_to_a_box():
    table = TableTop("2", help={1: [Help.MARKED]})
    assert [player.help for player in table.until(Phase.RACE).players] == [(), (Help.MARKED,), ()]


# After a crash


@every_game
@pytest.mark.parametrize("phase", [Phase.FLIP, Phase.COUNTDOWN, Phase.RACE])
def test_only_the_interrupted_round_is_repeated_with_points_pile_and_objects_kept(game, phase):
    table = TableTop(game)
    table.win(0)
    before = table.until(Phase.MIXING)
    table.until(phase)
    after = table.act(Repeat())
    assert (after.round, after.phase, after.race) == (2, Phase.MIXING, None)
    assert (after.pile, after.players) == (before.pile, before.players)


def test_a_right_call_stands_when_the_round_is_interrupted():
    table = TableTop()
    table.call(2)
    assert table.act(Repeat()).result.winner == 2
    assert table.act(Repeat()).phase is Phase.WON
