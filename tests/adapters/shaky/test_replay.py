import base64
import gzip
from pathlib import Path

import numpy as np
import pytest

from manors.adapters.shaky.replay import read_replay
from manors.adapters.shaky.wire import unpack_frame
from manors.tables.adapter import Refused
from tests.adapters.shaky.bench import Bench

SAMPLE = (Path(__file__).parents[2] / "fixtures" / "shaky" / "replay-v1.gz").read_bytes()


def frames_of(replay):
    return [unpack_frame(base64.b64decode(frame)) for frame in replay["frames"]]


@pytest.mark.parametrize("last", [1, 2, 63, 64, 119, 127, 128, 301])
def test_a_replay_has_every_other_frame_and_ends_on_the_winning_one(last):
    bench = Bench().win(1, after=last - 1)
    replay = read_replay(bench.blobs["replay-1"])
    frames = frames_of(replay)
    assert [frame.clock for frame in frames] == [*range(0, last, 2), last]
    assert (replay["winner"], replay["challenge"]) == (1, bench.view()["challenge"])
    assert np.array_equal(frames[-1].boxes[1].poses, bench.frame().boxes[1].poses)


def test_a_pause_leaves_no_gap_in_a_replay():
    bench = Bench().until("race")
    bench.tick(3)
    bench.move(0, "pause")
    bench.tick(40)
    bench.move(0, "resume")
    assert [frame.clock for frame in frames_of(read_replay(bench.win(0, 2).blobs["replay-1"]))] == [
        0,
        2,
        4,
        6,
    ]


def test_a_skipped_round_has_a_replay_too():
    replay = read_replay(Bench(1).until("skipped").blobs["replay-1"])
    assert (replay["winner"], replay["seconds"], len(replay["frames"])) == (None, 300, 4501)


def test_a_replay_from_the_first_release_still_opens():
    replay = read_replay(SAMPLE)
    last = frames_of(replay)[-1]
    assert (replay["winner"], replay["seconds"], last.clock) == (1, 0.7, 21)
    assert last.boxes[1].kinds == ("meeple", "ghost", "chest", "chest", "chest")


@pytest.mark.parametrize(
    "blob",
    [
        b"",
        b"not gzip",
        SAMPLE[:-30],
        gzip.compress(b"[]\n"),
        gzip.compress(b'{"version": 2}\n'),
        gzip.compress(gzip.decompress(SAMPLE).replace(b'"frame_size": 94', b'"frame_size": 3')),
    ],
    ids=range(6),
)
def test_a_damaged_or_newer_replay_is_refused_with_a_reason(blob):
    with pytest.raises(Refused, match="replay"):
        read_replay(blob)
