import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from manors.shaky.actions import Add, Call, Flip, Illegal, Pause, Repeat, Resume, Skip, TimeOut
from manors.shaky.cards import Card, Variant
from manors.shaky.events import Help, Phase
from manors.shaky.objects import FULL_SET, Kind
from manors.tables.adapter import Move, Refused, Seat, Viewer
from tests.adapters.shaky.bench import SHAKY, Bench
from tests.shaky.table_top import TableTop

FIXTURES = Path(__file__).parents[2] / "fixtures" / "shaky"


@pytest.mark.parametrize(
    "asked",
    [{"game": 1}, {"game": "3"}, {"points": 0}, {"points": 48}, {"mode": "duel"}, {"seed": 1}, {"daily": 1}],
)
def test_settings_that_make_no_sense_are_refused(asked):
    with pytest.raises(ValidationError):
        SHAKY.prepare(asked, None, None)


@pytest.mark.parametrize(("asked", "most"), [({}, 8), ({"points": 12}, 4), ({"mode": "practice"}, 1)])
def test_the_house_rules_set_the_number_of_seats(asked, most):
    assert SHAKY.seat_range(SHAKY.prepare(asked, None, None)) == (1, most)


def test_each_seats_help_is_shown_to_all():
    everything = SHAKY.seat_options(dict.fromkeys(map(str, Help), True))
    bench = Bench([Seat("Ada", options=SHAKY.seat_options({})), Seat("Bo", options=everything)])
    assert [seat["help"] for seat in bench.view()["seats"]] == [[], list(Help)]
    with pytest.raises(ValidationError):
        SHAKY.seat_options({"wings": True})


def test_a_bot_cannot_take_the_tutorial():
    with pytest.raises(Refused, match="only in a match"):
        Bench([Seat("Bot", "easy")], mode="tutorial")


def test_the_view_lists_the_legal_moves_of_ones_own_seats_only():
    bench = Bench().until("flip")
    assert [seat["actions"] for seat in bench.view(0)["seats"]] == [[{"type": "flip"}, {"type": "pause"}], []]
    assert bench.view(1)["seats"][1]["actions"] == [{"type": "pause"}]
    assert (bench.view()["actions"], bench.view(host=True)["actions"]) == ([], [{"type": "pause"}])
    picks = bench.win(0).until("adding").view(1)["seats"][1]["actions"][:-1]
    assert picks == [{"type": "add", "kind": kind} for kind in ("ghost", "eye", "spider", "snake")]
    bench.move(1, "add", kind="spider")
    assert bench.view()["added"] == {"seat": 0, "kind": "spider"}


@pytest.mark.parametrize(
    ("game", "hidden_side", "card_side"), [("1", "room", "room"), ("2", "objects", "objects")]
)
def test_the_pile_shows_one_side_and_the_flip_the_other(game, hidden_side, card_side):
    bench = Bench(game=game).until("countdown")
    top, view = bench.state.pile[0], bench.view(0, 1, host=True)
    assert (hidden_side in view["pile"]["top"], view["challenge"]) == (False, None)
    assert json.dumps(bench.until("race").view()["challenge"]["card"]) == json.dumps(
        {card_side: getattr(top, card_side)}
    )


def test_the_variations_card_shows_what_is_not_wanted():
    challenge = Bench(game="variation").until("race").view()["challenge"]
    assert Counter(challenge["wanted"] + challenge["card"]["objects"]) == Counter(FULL_SET)


def test_a_wrong_caller_is_shown_what_was_wrong():
    bench = Bench().win(0).until("race")
    bench.tick(10)
    bench.solve(0)
    box = bench.live._runner.boxes[0]
    box.arrange(box.poses[[1, 0, *range(2, len(box.poses))]])
    bench.tick()
    bench.move(0, "call", tick=bench.frame().tick)
    wrong = bench.view()["seats"][0]["wrong"]
    assert wrong == {"missing": ["meeple"], "strays": ["ghost"], "gave_back": True, "until": 72}


def test_illegal_stale_and_forbidden_moves_are_told_apart_and_change_nothing():
    bench = Bench().until("flip")
    before = bench.state
    assert bench.refusal(1, "flip") == "illegal"
    assert bench.refusal(0, "flip", round=2) == "stale"
    assert bench.refusal(0, "flip", phase="mixing") == "stale"
    assert bench.refusal(0, "call", tick=0) == "stale"
    assert bench.refusal(0, "add", kind="eye") == "stale"
    assert bench.refusal(0, "finish") == "illegal"
    assert bench.refusal(0, "skip") == "forbidden"
    assert bench.refusal(None, "pause") == "forbidden"
    assert bench.refusal(None, "flip", host=True) == "forbidden"
    assert bench.state is before


def test_a_move_that_waited_through_a_change_of_phase_is_stale():
    bench = Bench().until("flip")
    flip = bench.witness(0, "flip")
    bench.until("race").load()
    bench.until("flip")
    with pytest.raises(Refused, match="moved on"):
        bench.settle(flip)


def test_there_are_no_moves_in_the_lobby():
    with pytest.raises(Refused, match="not started"):
        Bench(start=False).live.witness(Move(0, {"type": "pause"}))


@pytest.mark.parametrize(
    "body",
    [{}, {"type": "win"}, {"type": "flip"}, {"type": "call", "round": 1, "phase": "race", "tick": -1},
     {"type": "call", "round": 1, "phase": "race", "tick": 5, "inside": ["meeple"]},
     {"type": "add", "round": 1, "phase": "adding", "kind": "bat"}],
)  # fmt: skip
def test_a_malformed_move_is_refused(body):
    with pytest.raises(ValidationError):
        Bench().live.witness(Move(0, body, Viewer(frozenset({0}))))


def test_the_host_skips_a_card_even_without_a_seat():
    bench = Bench().until("race")
    assert bench.refusal(None, "skip", host=True) == "stale"
    bench.tick(bench.view()["skip_from"])
    bench.move(None, "skip", host=True)
    assert bench.view()["result"] == {"winner": None, "checker": None, "seconds": 120, "tie": False}


def test_a_matchs_records_go_with_its_winning_card():
    bench = Bench(points=2).win(1)
    assert not bench.records
    bench.until("mixing").win(1)
    assert [
        (record.seat, record.category, record.score, record.detail["won"]) for record in bench.records
    ] == [
        (0, "match", 0, False),
        (1, "match", 2, True),
    ]
    assert bench.view()["winner"] is None
    assert bench.until("over").view()["winner"] == 1
    assert SHAKY.is_over(bench.state)
    assert SHAKY.describe(SHAKY.summary(bench.state)) == "Treasure hunt · round 2, points 0–2"


def test_the_tutorial_runs_through_four_lessons_and_keeps_no_record():
    bench, lessons = Bench(1, mode="tutorial"), []
    for _ in range(3):
        lessons.append(bench.until("race").view()["lesson"]["id"])
        bench.solve(0)
        bench.until("won")
    bench.until("flip").move(0, "flip")
    assert [*lessons, bench.view()["lesson"]["id"]] == ["tilt", "gentle", "shake", "done"]
    assert not bench.win(0).until("over").records


def test_every_view_has_just_the_keys_of_the_protocols_example():
    page = (Path(__file__).parents[3] / "docs" / "protocol-shaky.md").read_text()
    example = json.loads(page.partition("```json")[2].partition("```")[0])
    for view in (Bench().view(), Bench().win(0).view(), Bench(1, mode="practice").view(0)):
        assert (view.keys(), view["seats"][0].keys()) == (example.keys(), example["seats"][0].keys())


def test_a_log_from_the_first_release_still_opens():
    logs = json.loads((FIXTURES / "events-v1.json").read_text())
    states = {}
    for name, events in logs.items():
        for event in events:
            states[name] = SHAKY.apply(states.get(name), event)
    assert len({event["type"] for events in logs.values() for event in events}) == 12
    assert SHAKY.describe(SHAKY.summary(states["match"])) == "Treasure hunt · round 3, points 1–1"
    assert [len(player.objects) for player in states["match"].players] == [6, 6]
    assert states["tutorial"].stage.lesson == "tilt"


def random_action(match, rng):
    seat = rng.choice(match.seats)
    wanted = match.race.challenge.wanted if match.race else ()
    frame = rng.choice([1, 400, 402, 405, 4000])
    inside = rng.choice([wanted, wanted, wanted[1:], (*wanted, Kind.SNAKE)])
    common = [(TimeOut(), match.limit or 0), (Call(seat, frame, inside), frame + rng.randrange(9))]
    rare = [
        Flip(seat),
        Add(seat, rng.choice(list(Kind))),
        Skip(),
        Pause(seat),
        Resume(),
        Resume(),
        Resume(),
        Repeat(),
    ]
    return rng.choice(common) if rng.random() < 0.8 else (rng.choice(rare), frame)


def with_other_secrets(match, rng):
    """The same table to anyone who looks: all that is hidden in the pile is dealt anew."""
    top, *rest = (Card(rng.randrange(8), tuple(rng.sample(FULL_SET, 3))) for _ in match.pile)
    showing = (
        {"objects": match.pile[0].objects} if match.game is Variant.ONE else {"room": match.pile[0].room}
    )
    return replace(match, pile=(replace(top, **showing), *rest))


@settings(max_examples=30)
@given(
    st.sampled_from(Variant),
    st.integers(1, 8),
    st.integers(1, 5),
    st.sets(st.sampled_from(Help)),
    st.integers(),
)
def test_in_random_matches_nothing_appears_or_vanishes_and_no_view_holds_anything_hidden(
    game, seats, points, help, seed
):
    table, rng = TableTop(game, seats, points, {0: help}, seed), random.Random(seed)
    context = Bench(seats, start=False).context
    everyone = Viewer(frozenset(range(seats)), is_host=True)
    deck = Counter(table.match.pile)
    for _ in range(120):
        before = table.match
        try:
            match = table.act(*random_action(before, rng))
        except Illegal:
            continue
        won = [card for player in match.players for card in player.cards]
        assert Counter([*match.pile, *won, *filter(None, [match.flipped])]) == deck
        for player, earlier in zip(match.players, before.players, strict=True):
            assert Counter(player.objects + player.aside) == Counter(FULL_SET)
            assert Counter(player.objects) >= Counter(earlier.objects)
            assert len(player.objects) <= len(earlier.objects) + (before.phase in (Phase.WON, Phase.ADDING))
        if match.step == before.step and rng.random() < 0.8:
            continue
        view = SHAKY.view(match, everyone, context)
        assert view == SHAKY.view(with_other_secrets(match, rng), everyone, replace(context, secret=b"other"))
        assert (view["challenge"] is None) == (match.phase in ("mixing", "passing", "flip", "countdown"))
        assert sum(match.points(seat) >= points for seat in match.seats) <= 1
