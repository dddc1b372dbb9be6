"""What a newcomer's own bot may get wrong."""

import copy
import math
import pickle

import pytest

from manors.shaky import Action, Bot, Sight, play_match
from manors.shaky.built_in import built_in_manor
from manors.shaky.manor import RULEBOOK


class Idle(Bot):
    def race(self, sight):
        return Action()


def test_a_bot_need_not_call_the_init_of_bot():
    class Counting(Idle):
        def __init__(self):
            self.ticks = 0

        def race(self, sight):
            self.ticks += 1
            return (0, 0, 0, False)

    bot = Counting()
    result = play_match([bot], round_limit=0.1)
    assert (len(result.rounds), bot.ticks) == (10, 30)


@pytest.mark.parametrize(
    ("method", "answer"),
    [
        ("race", None),
        ("race", (1, 0)),
        ("race", Action("left")),
        ("race", Action(math.nan)),
        ("mix", None),
        ("mix", Action()),
        ("hesitation", None),
        ("hesitation", math.inf),
        ("pick", None),
    ],
)
def test_a_wrong_answer_is_named_with_its_bot_and_method(method, answer):
    bot = type("Mine", (Idle,), {method: lambda *_: answer})()
    with pytest.raises((TypeError, ValueError), match=rf"Mine\.{method} must return .*, not ") as caught:
        play_match([bot, "normal"], seed=1, points=2)
    assert repr(answer) in str(caught.value)


def test_a_sight_is_six_values_and_keeps_its_manor_beside_them():
    six = (3, (), None, (0.0, 0.0), 1, ())
    assert (tuple(Sight(*six)), Sight(*six).manor, Sight._make(six).manor) == (six, RULEBOOK, RULEBOOK)
    sight = Sight(*six, manor=built_in_manor("maze"))
    for same in (sight, sight._replace(tick=3), copy.deepcopy(sight), pickle.loads(pickle.dumps(sight))):
        assert (tuple(same), same.manor) == (six, built_in_manor("maze"))
