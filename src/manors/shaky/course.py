"""Playing alone, through rounds that are laid out beforehand: the time trial, the tutorial and practice."""

import random
from dataclasses import dataclass
from typing import Self

import numpy as np

from manors.shaky.box import Box
from manors.shaky.cards import (
    GAME_ONE_BOX,
    OBJECT_SIDES,
    Card,
    Challenge,
    Variant,
    challenge_of,
    in_order,
)
from manors.shaky.events import Change, CourseSet, Help, Mode, Phase, PhaseBegan, RoundBegan, Stage
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.match import Match, Player
from manors.shaky.objects import FULL_SET, Kind
from manors.shaky.race import Race, seconds, ticks

_WON_LIMIT = ticks(2)

# Every trial climbs the same five steps, and only the particular cards and the start differ.
_IN_A_CORNER = (True, False, True, False, True)
TRIAL_CARDS = len(_IN_A_CORNER)
_ADDED_IN_GAME_ONE = (Kind.SPIDER, Kind.EYE, Kind.SNAKE, Kind.GHOST)
_OBJECTS_PICTURED = {Variant.TWO: (3, 4, 4, 5, 6), Variant.VARIATION: (7, 7, 6, 6, 5)}
_MOST_HOME_AT_THE_START = 1


def _room_choices(manor: Manor, in_a_corner: bool, used: list[int]) -> list[int]:
    """A corner has at most two ways in. In a small manor, a room may have to come twice."""
    fresh = [room for room in manor.rooms if room.number not in used[1 - len(manor.rooms) :]]
    fitting = [room for room in fresh if (len(room.doorways) <= 2) == in_a_corner]
    return [room.number for room in fitting or fresh]


def trial(game: Variant, rng: random.Random, manor: Manor = RULEBOOK) -> CourseSet:
    stages: list[Stage] = []
    for number, in_a_corner in enumerate(_IN_A_CORNER):
        room = rng.choice(_room_choices(manor, in_a_corner, [past.challenge.room for past in stages]))
        if game is Variant.ONE:
            objects, card = in_order(GAME_ONE_BOX + _ADDED_IN_GAME_ONE[:number]), Card(room, ())
        else:
            sides = [side for side in OBJECT_SIDES if len(side) == _OBJECTS_PICTURED[game][number]]
            objects, card = FULL_SET, Card(room, rng.choice(sides))
        box = Box(objects, rng, manor)
        while len(box.contents(room)) > _MOST_HOME_AT_THE_START:
            box = Box(objects, rng, manor)
        poses = tuple((x, y, angle) for x, y, angle in box.poses.round(2).tolist())
        stages.append(Stage(challenge_of(game, card, card), objects, poses))
    return CourseSet(Mode.TRIAL, game, tuple(stages), manor)


def _lesson(name: str, room: int, wanted: list[Kind], *places: tuple[Kind, int, float, float]) -> Stage:
    """`places` puts each object in a room, so many millimetres from its centre."""
    rooms = RULEBOOK.rooms
    poses = tuple((rooms[at].centre[0] + x, rooms[at].centre[1] + y, 0.0) for _, at, x, y in places)
    objects = tuple(kind for kind, *_ in places)
    return Stage(Challenge(room, in_order(wanted)), objects, poses, name, guided=name != "done")


def tutorial() -> CourseSet:
    meeple, ghost, eye, spider, _, chest = Kind
    lessons = (
        _lesson("tilt", 3, [meeple], (meeple, 2, 0, 0)),
        _lesson("gentle", 1, [meeple], (meeple, 1, -12, 0), (eye, 1, 10, 0)),
        _lesson("shake", 2, [spider], (spider, 1, 22, -13)),  # Caught on the doorpost.
        _lesson("done", 4, [meeple, chest], (meeple, 5, -8, 0), (ghost, 3, 0, -18), (chest, 5, 12, 0)),
    )
    return CourseSet(Mode.TUTORIAL, Variant.ONE, lessons)


def practice(manor: Manor = RULEBOOK) -> CourseSet:
    return CourseSet(Mode.PRACTICE, Variant.TWO, (), manor)


@dataclass(frozen=True)
class Course(Match):
    """A match without a pile or mixing. Nothing is given back: a wrong call costs only its two seconds."""

    stages: tuple[Stage, ...] = ()
    lost: tuple[tuple[int, int], ...] = ()  # The round and the ticks of each race that was left, paused.

    @classmethod
    def lay_out(cls, course: CourseSet) -> Self:
        empty = cls(
            course.game,
            (Player(FULL_SET),),
            points_to_win=len(course.stages),
            mode=course.mode,
            phase=Phase.PRACTICE,
            manor=course.manor,
            stages=course.stages,
        )
        return empty._begin_round(1) if course.stages else empty

    @property
    def stage(self) -> Stage:
        return self._stage_of(self.round)

    def _stage_of(self, round_number: int) -> Stage:
        return self.stages[round_number - 1]

    def laid_out_box(self) -> Box:
        """The same for everyone who plays this round, down to each object's grip on the floor."""
        box = Box(self.stage.objects, random.Random(str(self.stage.poses)), self.manor)
        box.arrange(np.array(self.stage.poses))
        return box

    def carried(self, round_number: int) -> int:
        return sum(lost for number, lost in self.lost if number == round_number)

    def time_taken(self, round_number: int) -> int:
        """A skipped card counts as the whole limit."""
        result = self.results[round_number - 1]
        return self.carried(round_number) + (self.race_limit if result.winner is None else result.frame)

    @property
    def counted_rounds(self) -> list[int]:
        """The finished rounds that make up the run."""
        return list(range(1, len(self.results) + 1))

    @property
    def splits(self) -> list[float]:
        """The seconds that each finished card took."""
        return [seconds(self.time_taken(number)) for number in self.counted_rounds]

    @property
    def total(self) -> float:
        return round(sum(self.splits), 2)

    @property
    def is_decided(self) -> bool:
        return len(self.results) == len(self.stages)

    def points(self, seat: int) -> int:
        return sum(result.winner == seat for result in self.results)

    @property
    def winner(self) -> int | None:
        return 0 if self.stages and self.points(0) == len(self.stages) else None

    @property
    def coming_challenge(self) -> Challenge:
        return self.stage.challenge

    @property
    def limit(self) -> int | None:
        if self.phase is Phase.FLIP and self.mode is Mode.TUTORIAL:
            return None  # The lesson waits for its pupil.
        return _WON_LIMIT if self.phase is Phase.WON else super().limit

    @property
    def needs_its_boxes(self) -> bool:
        return self.phase is Phase.RACE and bool(
            not self.stage.guided or (self.race and self.race.right_calls)
        )

    def _end_round(self, rng: random.Random) -> list[Change]:
        return [PhaseBegan(Phase.OVER) if self.is_decided else RoundBegan(self.round + 1)]

    def _finish(self) -> list[Change]:
        return super()._finish() if self.mode in (Mode.TRIAL, Mode.LEVEL) else [PhaseBegan(Phase.OVER)]

    def _begin_round(self, number: int) -> Self:
        stage = self._stage_of(number)
        left = ((number, self.paused.clock),) if self.paused and self.phase is Phase.RACE else ()
        return self._enter(
            Phase.RACE if stage.guided else Phase.FLIP,
            round=number,
            race=Race(stage.challenge) if stage.guided else None,
            players=(Player(stage.objects, (Help.AUTO_CALL, Help.MARKED) if stage.guided else ()),),
            lost=self.lost + left,
        )
