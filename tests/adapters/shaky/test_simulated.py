import base64

from manors.adapters.shaky.simulated import recorded_rounds
from manors.adapters.shaky.wire import unpack_frame
from manors.shaky import load_manor, play_match
from manors.shaky.simulation import begin_match


def test_a_recorded_match_is_the_same_match_and_each_replay_ends_on_its_winning_frame():
    bots, manor = ["normal", "easy"], load_manor("cottage")
    simulation = begin_match(bots, points=2, manor=manor)
    replays = list(recorded_rounds(simulation, bots))
    result = play_match(bots, points=2, manor=manor)
    assert simulation.finish() == result
    for replay, played in zip(replays, result.rounds, strict=True):
        first, *_, last = (unpack_frame(base64.b64decode(frame)) for frame in replay["frames"])
        assert (first.clock, last.clock, replay["winner"]) == (0, round(played.seconds * 30), played.winner)
        box, challenge = last.boxes[played.winner], replay["challenge"]
        assert list(manor.contents(challenge["room"], box.kinds, box.poses)) == challenge["wanted"]
        assert replay["plan"]["width"] == manor.width
