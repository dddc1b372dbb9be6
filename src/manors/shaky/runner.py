"""Joins the rules to the boxes and the bots. It has no clock: the server and a simulation just tick it."""

import random
from collections import deque
from collections.abc import Mapping, Sequence

from manors.messages import msg
from manors.shaky.actions import Action, Add, Call, Flip, Illegal, Mistimed, Repeat, TimeOut
from manors.shaky.bots import Bot, Sight
from manors.shaky.box import Box
from manors.shaky.cards import Objects, in_order, without
from manors.shaky.course import Course
from manors.shaky.events import Help, Phase
from manors.shaky.match import Match
from manors.shaky.objects import FULL_SET, Kind
from manors.shaky.race import WINDOW, Race, ticks
from manors.shaky.rooms import Poses

_MIX_AGAIN = ticks(1)
_ASK_AGAIN = ticks(1)
_THE_CLOCK = -1  # Who asks for a time-out, among the seats that ask for things.


def _bad_answer(bot: Bot, method: str, expected: str, answer: object) -> str:
    return f"{type(bot).__name__}.{method} must return {expected}, not {answer!r}."


def _hesitation(bot: Bot) -> int:
    seconds = bot.hesitation()
    try:
        return ticks(seconds)
    except (TypeError, ValueError, OverflowError):
        raise TypeError(_bad_answer(bot, "hesitation", "a number of seconds", seconds)) from None


def _pick(bot: Bot, aside: Objects) -> Kind:
    kind = bot.pick(aside)
    if kind not in aside:
        raise Illegal(_bad_answer(bot, "pick", f"one of {', '.join(dict.fromkeys(aside))}", kind))
    return kind


class Runner:
    """`tick` moves the boxes and returns what bots and time-outs ask for. `follow` takes the outcome.

    Any number of ticks may pass between the two, and an action that comes to nothing is asked for again.
    """

    def __init__(self, match: Match, bots: Mapping[int, Bot], rng: random.Random) -> None:
        self.match = match
        self.boxes: list[Box] = []  # By seat, with their objects in the order of `FULL_SET`.
        self.moving: list[int] = []  # The boxes that are not frozen.
        self.clock = 0
        self._bots = bots
        self._rng = rng
        self._ticks = 0
        self._asked: dict[int, int] = {}
        self._recent: deque[Sequence[Poses]] = deque(maxlen=WINDOW + 1)
        self._called_frames: dict[int, Sequence[Poses]] = {}
        self._begin_phase()
        self.boxes_lost = match.needs_its_boxes

    def follow(self, match: Match) -> None:
        before, self.match = self.match, match
        if match is before:
            return
        self._asked.clear()
        if match.step != before.step or len(match.players) != len(self.boxes):
            self._begin_phase()
        if match.phase is Phase.WON and match.result:
            self._rewind(match.result.frame, match.seats)
        elif match.phase is Phase.RACE and match.race:
            for call in match.race.right_calls:
                self._rewind(call.frame, [call.seat])
        self._note_moving()

    def steer(self, seat: int, x: float, y: float, shake: float) -> None:
        """Tilt and shake the box in a seat's hands."""
        self.boxes[self.match.box_held_by(seat)].steer(x, y, shake)

    def call(self, seat: int, frames_ago: int = 0) -> Call:
        """A seat's "Done!" on the frame that it saw, or on the oldest one that is kept."""
        race = self.match.race
        if self.match.phase is not Phase.RACE or race is None or self.boxes_lost:
            raise Mistimed(msg("The race is not on."))
        if self.clock - frames_ago <= self.match.starts_at(seat):
            return Call(seat, self.clock - frames_ago, ())
        frames_ago = min(max(frames_ago, 0), len(self._recent) - 1)
        frame = self.clock - frames_ago
        poses = self._called_frames[frame] = self._recent[-1 - frames_ago]
        return Call(
            seat, frame, self.match.manor.contents(race.challenge.room, self.boxes[seat].kinds, poses[seat])
        )

    def tick(self) -> list[Action]:
        """Advance a thirtieth of a second."""
        self._ticks += 1
        match = self.match
        if self.boxes_lost:
            return self._ask(_THE_CLOCK, Repeat())
        if match.paused:
            return []
        if self._limit is not None and self.clock >= self._limit:
            return self._ask(_THE_CLOCK, TimeOut())
        asked = self._let_seats_act() if self._bots or self._helped else []
        for box in self.moving:
            self.boxes[box].tick()
        self.clock += 1
        if match.phase is Phase.RACE:
            self._recent.append([box.poses for box in self.boxes])
            if self.clock == self._last_start:
                self._note_moving()
        elif match.phase is Phase.MIXING and self.clock == self._limit and self._would_start_complete():
            self._extra_mixing += _MIX_AGAIN
            self._note_moving()
        return asked

    def _begin_phase(self) -> None:
        match = self.match
        self.clock = self._extra_mixing = 0
        self.boxes_lost = False
        if match.phase is Phase.PASSING:
            self.boxes = self.boxes[-1:] + self.boxes[:-1]
        elif isinstance(match, Course) and match.stages and not match.result:
            self.boxes = [match.laid_out_box()]
        kept = [*self.boxes, *[None] * len(match.players)]
        self.boxes = [self._filled(kept[seat], match.players[seat].objects) for seat in match.seats]
        for box in self.boxes:
            box.freeze()
            box.mixing = match.phase is Phase.MIXING
        if match.phase is Phase.RACE:
            self._called_frames.clear()
            self._recent.clear()
            self._recent.append([box.poses for box in self.boxes])
        chooser = match.flipper if match.phase is Phase.FLIP else match.picker
        self._bot_chooses: tuple[int, int] | None = None  # A seat, and the clock at which it flips or picks.
        if chooser is not None and chooser in self._bots:
            self._bot_chooses = chooser, _hesitation(self._bots[chooser])
        self._note_moving()

    def _filled(self, box: Box | None, objects: Objects) -> Box:
        """The box with just these objects, in order. Those that it had stay where they were."""
        if box is None or without(box.kinds, objects):
            return Box(objects, self._rng, self.match.manor)
        if box.kinds == objects:
            return box
        for kind in without(objects, box.kinds):
            box.add(kind)
        order = sorted(range(len(objects)), key=lambda index: FULL_SET.index(box.kinds[index]))
        ordered = Box(in_order(box.kinds), self._rng, box.manor)
        ordered.arrange(box.poses[order])
        return ordered

    def _note_moving(self) -> None:
        """Work out once what every tick needs to know."""
        match = self.match
        self._helped = [seat for seat in match.seats if match.has(seat, Help.AUTO_CALL)]
        self._last_start = max(map(match.starts_at, match.seats), default=0)
        self._limit = None if match.limit is None else match.limit + self._extra_mixing
        self.moving = [seat for seat in match.seats if not match.paused and self._may_move(seat)]

    def _may_move(self, seat: int) -> bool:
        match = self.match
        if match.phase is Phase.RACE and match.race:
            return self.clock >= match.starts_at(seat) and not match.race.has_finished(seat)
        return match.phase in (Phase.MIXING, Phase.PRACTICE)

    def _rewind(self, frame: int, seats: Sequence[int]) -> None:
        """Hold boxes as they were on a frame that was called, for everyone to check."""
        if frame in self._called_frames:
            for seat in seats:
                self.boxes[seat].arrange(self._called_frames[frame][seat])

    def _would_start_complete(self) -> bool:
        match = self.match
        challenge = match.coming_challenge
        return any(
            match.completes(seat, challenge, self.boxes[match.box_to_race(seat)].contents(challenge.room))
            for seat in match.seats
        )

    def _let_seats_act(self) -> list[Action]:
        match = self.match
        if match.phase is Phase.RACE and match.race:
            calling = [seat for seat in self.moving if self._races(seat, match.race)]
            return [action for seat in calling for action in self._ask(seat, self.call(seat))]
        if match.phase is Phase.MIXING:
            for seat, bot in self._bots.items():
                controls = bot.mix(self.clock)
                try:
                    self.steer(seat, *controls)
                except TypeError:
                    raise TypeError(_bad_answer(bot, "mix", "Controls(x, y, shake)", controls)) from None
        elif self._bot_chooses and self.clock >= self._bot_chooses[1] and self._is_free(self._bot_chooses[0]):
            seat = self._bot_chooses[0]
            if match.phase is Phase.FLIP:
                return self._ask(seat, Flip(seat))
            return self._ask(
                seat, Add(seat, _pick(self._bots[seat], match.players[match.round_winner].aside))
            )
        return []

    def _races(self, seat: int, race: Race) -> bool:
        """Let a bot steer. True if it calls, or the server does so as the seat's help."""
        box, challenge = self.boxes[seat], race.challenge
        elapsed = self.clock - self.match.starts_at(seat)
        calls = False
        if bot := self._bots.get(seat):
            poses = box.poses.copy()  # The box's own decide the race, and a bot may do its sums in place.
            sight = Sight(elapsed, box.kinds, poses, box.tilt, challenge.room, challenge.wanted, box.manor)
            action = bot.race(sight)
            try:
                x, y, shake, calls = action
                box.steer(x, y, shake)
            except (TypeError, ValueError) as error:
                raise type(error)(_bad_answer(bot, "race", "an Action of finite numbers", action)) from None
        if not calls and seat in self._helped:
            inside = box.contents(challenge.room)
            calls = len(inside) >= len(challenge.wanted) and self.match.completes(seat, challenge, inside)
        return calls and elapsed > 0 and self.clock >= race.may_call_from(seat)

    def _is_free(self, asker: int) -> bool:
        return asker not in self._asked or self._ticks - self._asked[asker] >= _ASK_AGAIN

    def _ask(self, asker: int, action: Action) -> list[Action]:
        if not self._is_free(asker):
            return []
        self._asked[asker] = self._ticks
        return [action]
