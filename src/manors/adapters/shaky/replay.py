"""A finished round's frames, stored as one blob. Physics does not repeat exactly, so positions are kept.

The blob is gzip: a line of JSON, then frames of `frame_size` bytes that each show every box.
"""

import base64
import gzip
import json
import struct
import zlib
from typing import TypedDict

from manors.adapters.shaky.plan import Plan, plan_view
from manors.adapters.shaky.view import ChallengeJson, challenge_view, names_in
from manors.adapters.shaky.wire import HEADER
from manors.messages import msg
from manors.shaky.cards import Variant
from manors.shaky.checking import ManorJson
from manors.shaky.events import Mode
from manors.shaky.match import Match
from manors.shaky.race import seconds
from manors.tables.adapter import Refused
from manors.tables.history import History

CLIENT_TYPES = "shaky/types.js"
VERSION = 1

_BATCH = 64  # Frames are compressed so many at a time, so that the end of a long race stalls no table.


class StoredRound(TypedDict):
    version: int
    challenge: ChallengeJson
    winner: int | None
    seconds: float
    frames: list[str]


class Replay(StoredRound):
    table: str
    round: int
    rounds: list[int]
    mode: Mode
    game: Variant
    names: list[str]
    carried: float
    manor: ManorJson
    plan: Plan


def blob_key(round_number: int) -> str:
    return f"replay-{round_number}"


class Recorder:
    """Takes each frame of a race. It keeps every other one, and the winning one."""

    def __init__(self, first_frame: bytes) -> None:
        self._frame_size = len(first_frame)
        self._packed: list[bytes] = []
        self._recent = [first_frame]  # From the clock `_BATCH * len(_packed)` on.

    def add(self, frame: bytes) -> None:
        self._recent.append(frame)
        if len(self._recent) == 2 * _BATCH:
            self._packed.append(_compress(b"".join(self._recent[:_BATCH:2])))
            del self._recent[:_BATCH]

    def blob(self, ended: Match) -> bytes:
        assert ended.result
        facts = {
            "version": VERSION,
            "challenge": challenge_view(ended),
            "winner": ended.result.winner,
            "last_clock": ended.result.frame,
            "frame_size": self._frame_size,
        }
        frames = self._recent[: max(0, ended.result.frame + 1 - _BATCH * len(self._packed))]
        ending = b"".join(frames[:-1:2] + frames[-1:])
        return b"".join([_compress(json.dumps(facts).encode() + b"\n"), *self._packed, _compress(ending)])


def _compress(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=1, mtime=0)  # Joined end to end, these are one gzip file.


def replay_view(table: History, round_number: int, blob: bytes) -> Replay:
    match: Match = table.state
    return {
        **read_replay(blob),
        "table": table.id,
        "round": round_number,
        "rounds": [round_number] if match.mode is Mode.LEVEL else list(range(1, len(match.results) + 1)),
        "mode": match.mode,
        "game": match.game,
        "names": names_in(round_number, match, table.seats),
        "carried": seconds(match.carried(round_number)),
        "manor": match.manor.to_json(),
        "plan": plan_view(match.manor),
    }


def read_replay(blob: bytes) -> StoredRound:
    try:
        line, _, packed = gzip.decompress(blob).partition(b"\n")
        facts = json.loads(line)
        if facts["version"] > VERSION:
            raise Refused("damaged", msg("This replay was saved by a newer release of Manors."))
        size, last_clock = facts["frame_size"], facts["last_clock"]
        frames = (packed[start : start + size] for start in range(0, len(packed) - size + 1, size))
        return {
            "version": VERSION,
            "challenge": facts["challenge"],
            "winner": facts["winner"],
            "seconds": seconds(last_clock),
            "frames": [
                base64.b64encode(frame).decode()
                for frame in frames
                if HEADER.unpack_from(frame)[-1] <= last_clock
            ],
        }
    except (OSError, EOFError, zlib.error, struct.error, ValueError, KeyError, TypeError) as error:
        raise Refused("damaged", msg("This replay is damaged. The game itself is not affected.")) from error
