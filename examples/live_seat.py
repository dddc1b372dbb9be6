"""Take a seat at a live Shaky Manor table: `python examples/live_seat.py http://localhost:8750 CODE`.

It speaks only what docs/protocol.md and docs/protocol-shaky.md describe. Put your own `Bot` in `main`.
"""

import itertools
import json
import math
import struct
import sys
from http.cookiejar import CookieJar
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, Request, build_opener

import numpy as np
from websockets.sync.client import ClientConnection, connect

from manors.shaky import FULL_SET, RULEBOOK, Bot, Kind, Manor, Sight, make_bot

Json = dict[str, Any]

FRAME = struct.Struct("<BBHIH")  # format, boxes, step, tick, clock
BOX = struct.Struct("<HHHhhh")  # seat, objects, last input, tilt x, tilt y, shake
INPUT = struct.Struct("<BHhhh")  # seat, number, tilt x, tilt y, shake
SHOWN = struct.Struct("<BH")  # seat, the tick that it has just seen
UNITS = (0.01, 0.01, math.tau / 65536)  # of an object's x, y and angle


class Seat:
    def __init__(self, socket: ClientConnection, bot: Bot) -> None:
        self.socket, self.bot = socket, bot
        self.ids, self.inputs = itertools.count(), itertools.count()
        self.number: int | None = None
        self.game: Json = {}
        self.manor = RULEBOOK
        self.answered = 0  # The last step in which it flipped or picked.

    def send(self, kind: str, **fields: Any) -> None:
        self.socket.send(json.dumps({"type": kind, "id": str(next(self.ids)), **fields}))

    def move(self, **move: Any) -> None:
        self.send("move", seat=self.number, move=move | {key: self.game[key] for key in ("round", "phase")})

    def steer(self, *controls: float) -> None:
        thousandths = (round(1000 * max(-1, min(part, 1))) for part in controls)
        self.socket.send(INPUT.pack(self.number, next(self.inputs) % 65536, *thousandths))

    def hear_view(self, view: Json) -> None:
        newly_seated, self.number = self.number is None, next(iter(view["you"]["seats"]), None)
        self.game = view["game"] or {}
        self.manor = Manor.from_json(view["table"]["settings"]["manor_keys"])
        if self.number is None:
            return
        if newly_seated:
            self.send("ready", seat=self.number)
        if self.game and self.game["step"] != self.answered:
            actions = self.game["seats"][self.number]["actions"]
            if aside := [Kind(action["kind"]) for action in actions if action["type"] == "add"]:
                self.answered = self.game["step"]
                self.move(type="add", kind=self.bot.pick(aside))
            elif {"type": "flip"} in actions:
                self.answered = self.game["step"]
                self.move(type="flip")

    def hear_frame(self, frame: bytes) -> None:
        _, boxes, step, tick, clock = FRAME.unpack_from(frame)
        if self.number is None or step != self.game.get("step"):
            return
        if tick % 6 == 0:  # So that the table can show this seat's lag, and even it out.
            self.socket.send(SHOWN.pack(self.number, tick % 65536))
        if self.game["phase"] == "mixing":
            self.steer(*self.bot.mix(clock))
        if self.game["phase"] != "race":
            return
        room, wanted = self.game["challenge"]["room"], tuple(map(Kind, self.game["challenge"]["wanted"]))
        offset = FRAME.size
        for _ in range(boxes):
            seat, objects, _, tilt_x, tilt_y, _ = BOX.unpack_from(frame, offset)
            kinds = tuple(kind for bit, kind in enumerate(FULL_SET) if objects >> bit & 1)
            numbers = np.frombuffer(frame, "<i2", 3 * len(kinds), offset + BOX.size)
            offset += BOX.size + numbers.nbytes
            if seat == self.number:
                poses, tilt = numbers.reshape(-1, 3) * UNITS, (tilt_x / 1000, tilt_y / 1000)
                sight = Sight(clock, kinds, poses, tilt, room, wanted, self.manor)
                x, y, shake, call = self.bot.race(sight)
                self.steer(x, y, shake)
                if call:
                    self.move(type="call", tick=tick)


def join(url: str, code: str) -> tuple[str, str]:
    """The table's id, and the cookie that stands for this player."""
    jar = CookieJar()
    request = Request(
        f"{url}/api/join", json.dumps({"code": code}).encode(), {"content-type": "application/json"}
    )
    try:
        with build_opener(HTTPCookieProcessor(jar)).open(request) as answer:
            return json.load(answer)["id"], "; ".join(f"{cookie.name}={cookie.value}" for cookie in jar)
    except HTTPError as error:
        sys.exit(json.load(error)["reason"])


def main(url: str, code: str) -> None:
    table, cookie = join(url.rstrip("/"), code)
    address = f"ws{url.rstrip('/').removeprefix('http')}/api/tables/{table}/socket"
    with connect(address, additional_headers={"cookie": cookie}) as socket:
        seat = Seat(socket, make_bot("expert"))
        seat.send("sit", name="Robot")
        for data in socket:
            if isinstance(data, bytes):
                seat.hear_frame(data)
                continue
            message = json.loads(data)
            if message["type"] == "view":
                seat.hear_view(message)
            elif message["type"] == "closed" or (message.get("ok") is False and seat.number is None):
                sys.exit(message["reason"])
            if seat.game.get("phase") == "over":
                print("I won." if seat.game["winner"] == seat.number else "I lost.")
                return


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
