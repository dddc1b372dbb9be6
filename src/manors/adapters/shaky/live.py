"""A table's boxes between events: input in, frames out."""

import random
from collections.abc import Sequence
from dataclasses import replace

from manors.adapters.shaky.closeness import closeness
from manors.adapters.shaky.lag import DelayedInputs, Lags, delays_to_even_out
from manors.adapters.shaky.moves import Evidence, action_of
from manors.adapters.shaky.replay import Recorder
from manors.adapters.shaky.settings import manor_of
from manors.adapters.shaky.wire import FULL, INPUT, SHOWN_TICK, BoxPacker, pack_frame
from manors.messages import msg
from manors.shaky.actions import Action, Mistimed, Pause, Resume
from manors.shaky.bots import Submit, make_bot
from manors.shaky.cards import Variant
from manors.shaky.events import Mode, Phase
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.match import Match, Player
from manors.shaky.objects import FULL_SET
from manors.shaky.race import ticks
from manors.shaky.runner import Runner
from manors.tables.adapter import TICKS_PER_SECOND, Context, Json, Live, Move, Refused

_RIVALS_EVERY = 3
_CLOSENESS_EVERY = ticks(0.2)
_LAGS_EVERY = ticks(1)
_STILL_EVERY = ticks(0.5)  # While the game is paused or over.
_SILENCE = ticks(1)  # Then a seat's box goes level.
_DESERTED = ticks(1)  # Then a table with no human pauses itself. A reload is over sooner.


def _lobby(seats: int, manor: Manor = RULEBOOK) -> Match:
    players = (Player(FULL_SET),) * seats
    return Match(Variant.TWO, players, mode=Mode.PRACTICE, phase=Phase.PRACTICE, step=0, manor=manor)


def _milliseconds(lag: float) -> int:
    return int(round(1000 * lag / TICKS_PER_SECOND, -1))


class Boxes(Live[Match]):
    def __init__(self, submit_plan: Submit) -> None:
        self._submit_plan = submit_plan
        self._runner = Runner(_lobby(0), {}, random.Random())
        self._tick = 0
        self._heard: dict[int, int] = {}  # The tick of each steering seat's last input.
        self._input_numbers: dict[int, int] = {}
        self._lags = Lags()
        self._delayed = DelayedInputs()
        self._waited_for: list[int] = []  # The seats whose lag the host has had evened out.
        self._status: Json = {}
        self._packers: list[tuple[BoxPacker, int]] = []  # For each box, with the seat that holds it.
        self._packed: list[bytes] = []
        self._whole_frame = b""
        self._rivals_due = self._was_shown = False
        self._recorder: Recorder | None = None
        self._pause_at: int | None = None
        self._is_deserted = self._is_pausing = False

    def follow(self, state: Match | None, context: Context) -> None:
        before = self._runner.match
        if state is None:
            lobby = _lobby(len(context.seats), manor_of(context.settings))
            if lobby.manor != before.manor:
                self._runner = Runner(lobby, {}, random.Random())
            elif lobby.seats != before.seats:
                self._runner.follow(lobby)
        elif before.step == 0:
            rng = context.random(f"boxes {state.step}")
            bots = {
                number: make_bot(seat.bot, random.Random(rng.getrandbits(64)), self._submit_plan)
                for number, seat in enumerate(context.seats)
                if seat.bot
            }
            self._runner = Runner(state, bots, rng)
        else:
            self._runner.follow(state)

        match = self._runner.match
        if match is not before:
            holders = {match.box_held_by(seat): seat for seat in match.seats}
            self._packers = [
                (BoxPacker(seat, box), holders[seat]) for seat, box in enumerate(self._runner.boxes)
            ]
            self._pack()
        if match.step != before.step:
            is_recorded = match.phase is Phase.RACE and not self._runner.boxes_lost
            self._recorder = Recorder(self._whole_frame) if is_recorded else None

        self._waited_for = [
            number for number, seat in enumerate(context.seats) if seat.options.get("even_lag")
        ]
        humans = sum(seat.bot is None for seat in context.seats)
        was_deserted = self._is_deserted
        self._is_deserted = state is not None and 0 < humans == len(context.away_since)
        if self._is_deserted and not was_deserted:
            self._pause_at = self._tick + _DESERTED
        elif not self._is_deserted or match.paused:
            self._pause_at = None  # So a host without a seat can resume, and watch the bots.

    def steer(self, seat: int, data: bytes) -> None:
        if len(data) == SHOWN_TICK.size:
            self._lags.report(seat, SHOWN_TICK.unpack(data)[0], self._tick)
        elif len(data) != INPUT.size:
            raise Refused("malformed", f"An input is {INPUT.size} bytes after its seat, not {len(data)}.")
        elif not self._delayed.holds_back(seat, data, self._tick):
            self._take_input(seat, data)

    def witness(self, move: Move) -> Move:
        if self._runner.match.step == 0:
            raise Refused("stale", msg("The game has not started yet."))
        try:
            return replace(move, evidence=self._evidence(action_of(move, self._runner, self._tick)))
        except Mistimed as error:
            raise Refused("stale", str(error)) from None

    def tick(self) -> Sequence[Move]:
        runner = self._runner
        for seat, data in self._delayed.due(self._tick):
            if seat in runner.match.seats:
                self._take_input(seat, data)
        self._tick += 1
        if self._tick % _LAGS_EVERY == 0:
            self._measure_lags()
        if self._tick % _RIVALS_EVERY == 0:
            self._level_silent_boxes()
            self._rivals_due = True
        elif self._was_shown:  # A server that is catching up shows only the last of several ticks.
            self._rivals_due = False
        self._was_shown = False

        clock = runner.clock
        asked = runner.tick()
        if self._pause_at is not None or runner.match.paused:
            asked += self._pause_or_resume()
        self._pack()
        if self._tick % _CLOSENESS_EVERY == 0:
            self._measure_closeness()
        if self._recorder and runner.clock != clock:
            self._recorder.add(self._whole_frame)
        return [Move(None, {}, evidence=self._evidence(action)) for action in asked] if asked else ()

    def settled(self, move: Move, refusal: Refused | None) -> None:
        if isinstance(move.evidence.action, Pause | Resume):
            self._is_pausing = False

    def frame(self, seats: frozenset[int]) -> bytes | None:
        self._was_shown = True
        runner = self._runner
        match = runner.match
        if match.paused or match.phase is Phase.OVER:
            return None if self._tick % _STILL_EVERY else self._frame_of([] if match.paused else self._packed)
        if self._rivals_due or not seats:
            return self._whole_frame
        return self._frame_of([self._packed[match.box_held_by(seat)] for seat in seats])

    def status(self) -> Json | None:
        return self._status or None

    def close(self) -> None:
        """Let go of the boxes now. The table waits for the garbage collector, which cannot see their size."""
        self._runner = Runner(_lobby(0), {}, random.Random())
        self._packers, self._recorder = [], None

    def _take_input(self, seat: int, data: bytes) -> None:
        self._input_numbers[seat], x, y, shake = INPUT.unpack(data)
        self._heard[seat] = self._tick
        self._runner.steer(seat, x / FULL, y / FULL, shake / FULL)

    def _measure_lags(self) -> None:
        lags = self._lags.measure(self._tick)
        self._delayed.delays = delays_to_even_out(lags, self._waited_for)
        if lags or self._status:
            shown = [_milliseconds(lags[seat]) if seat in lags else None for seat in self._runner.match.seats]
            self._status = self._status | {"lag": shown}

    def _measure_closeness(self) -> None:
        match, boxes = self._runner.match, self._runner.boxes
        if match.phase is Phase.RACE and len(boxes) > 1:
            self._status = self._status | {
                "closeness": [closeness(match, *each) for each in enumerate(boxes)]
            }
        elif self._status.get("closeness"):
            self._status = self._status | {"closeness": None}

    def _pack(self) -> None:
        numbers, moving = self._input_numbers, self._runner.moving
        self._packed = [
            packer.pack(numbers.get(holder, 0), box in moving)
            for box, (packer, holder) in enumerate(self._packers)
        ]
        self._whole_frame = self._frame_of(self._packed)

    def _frame_of(self, boxes: Sequence[bytes]) -> bytes:
        return pack_frame(self._runner.match.step, self._tick, self._runner.clock, boxes)

    def _evidence(self, action: Action) -> Evidence:
        near = self._status.get("closeness") or ()
        return Evidence(action, self._runner.match.step, self._runner.clock, self._recorder, near)

    def _level_silent_boxes(self) -> None:
        for seat in [seat for seat, heard in self._heard.items() if self._tick - heard >= _SILENCE]:
            del self._heard[seat]
            if seat in self._runner.match.seats:
                self._runner.steer(seat, 0, 0, 0)

    def _pause_or_resume(self) -> list[Action]:
        """A table with no human left pauses itself, and goes on when one is back."""
        match = self._runner.match
        action: Action
        if self._is_pausing or match.is_decided or match.phase in (Phase.PRACTICE, Phase.OVER):
            return []
        if match.paused and match.paused.deserted and not self._is_deserted:
            action = Resume()
        elif not match.paused and self._pause_at is not None and self._tick >= self._pause_at:
            action = Pause(deserted=True)
        else:
            return []
        self._is_pausing = True
        return [action]
