"""All that leaves the server about a match. Of the pile, only its size and the side that shows."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from manors.adapters.shaky.trial_view import REPLAY_ROUTE, LevelJson, TrialJson, level_view, trial_view
from manors.shaky.cards import Objects, Variant, without
from manors.shaky.course import Course
from manors.shaky.events import Help, Mode, Phase
from manors.shaky.level_run import LevelRun
from manors.shaky.match import HOST_MAY_SKIP, Match
from manors.shaky.objects import FULL_SET, Kind
from manors.shaky.race import LOCK_OUT, seconds
from manors.tables.adapter import Context, Seat, Viewer

CLIENT_TYPES = "shaky/types.js"

REPLAY_PAGE = "/t/{table_id}/replay/{number}"


class OfferedAction(TypedDict):
    type: Literal["flip", "call", "add", "skip", "pause", "resume", "finish", "retry"]
    kind: NotRequired[Kind]
    ghost: NotRequired[Literal["own", "expert"]]


class Side(TypedDict, total=False):
    room: int
    objects: Objects


class Pile(TypedDict):
    count: int
    top: Side


class ChallengeJson(TypedDict):
    room: int
    wanted: Objects
    card: Side


class PauseJson(TypedDict):
    by: int | None


class AddedJson(TypedDict):
    seat: int
    kind: Kind


class RaceResultJson(TypedDict):
    winner: int | None
    checker: int | None
    seconds: float
    tie: bool


class WrongCallJson(TypedDict):
    missing: Objects
    strays: Objects
    gave_back: bool
    until: int


class PlayerJson(TypedDict):
    points: int
    since: int
    holds: int
    objects: Objects
    aside: Objects
    help: Sequence[Help]
    starts_at: int
    called: bool
    wrong: WrongCallJson | None
    actions: list[OfferedAction]


class FinishedRound(TypedDict):
    round: int
    winner: int | None
    name: str | None
    seconds: float
    url: str
    page: str


class StageJson(TypedDict):
    number: int
    of: int
    id: str


class MatchView(TypedDict):
    """docs/protocol-shaky.md says what each key means."""

    mode: Mode
    game: Variant
    points_to_win: int
    round: int
    phase: Phase
    step: int
    limit: int | None
    skip_from: int | None
    paused: PauseJson | None
    pile: Pile | None
    challenge: ChallengeJson | None
    flipper: int
    picker: int | None
    added: AddedJson | None
    result: RaceResultJson | None
    winner: int | None
    seats: list[PlayerJson]
    actions: list[OfferedAction]
    replays: list[FinishedRound]
    trial: TrialJson | None
    level: LevelJson | None
    lesson: StageJson | None


def match_view(match: Match, viewer: Viewer, context: Context) -> MatchView:
    added = match.added
    may_retry = match.mode is Mode.LEVEL and "challenge" not in context.settings
    return {
        "mode": match.mode,
        "game": match.game,
        "points_to_win": match.points_to_win,
        "round": match.round,
        "phase": match.phase,
        "step": match.step & 0xFFFF,
        "limit": match.limit,
        "skip_from": HOST_MAY_SKIP if match.phase is Phase.RACE else None,
        "paused": {"by": match.paused.seat} if match.paused else None,
        "pile": _pile(match),
        "challenge": challenge_view(match),
        "flipper": match.flipper,
        "picker": match.picker,
        "added": {"seat": added.seat, "kind": added.kind} if added and match.phase is Phase.MIXING else None,
        "result": _result(match),
        "winner": match.winner if match.phase is Phase.OVER else None,
        "seats": [_player(match, seat, seat in viewer.seats, may_retry) for seat in match.seats],
        "actions": _host_actions(match) if viewer.is_host else [],
        "replays": [_finished_round(match, number, context) for number in shown_rounds(match)],
        "trial": trial_view(match, context)
        if isinstance(match, Course) and "trial" in context.settings
        else None,
        "level": level_view(match, context) if isinstance(match, LevelRun) else None,
        "lesson": _lesson(match) if match.mode is Mode.TUTORIAL else None,
    }


def challenge_view(match: Match) -> ChallengeJson | None:
    if match.race is None:
        return None
    room, wanted = match.race.challenge.room, match.race.challenge.wanted
    pictured = without(FULL_SET, wanted) if match.game is Variant.VARIATION else wanted
    card: Side = {"room": room} if match.game is Variant.ONE else {"objects": pictured}
    return {"room": room, "wanted": wanted, "card": card}


def names_in(round_number: int, match: Match, seats: Sequence[Seat]) -> list[str]:
    """Who held each seat as a round ended."""
    later = Counter(each.seat for each in match.handovers if each.round > round_number)
    return [[*seat.predecessors, seat][-1 - later[number]].name for number, seat in enumerate(seats)]


def shown_rounds(match: Match) -> list[int]:
    """The finished rounds. Of a level's attempts, which may be hundreds, only the latest."""
    return match.counted_rounds if isinstance(match, Course) else list(range(1, len(match.results) + 1))


def _pile(match: Match) -> Pile | None:
    if match.mode is not Mode.MATCH:
        return None
    top = match.pile[0]
    return {
        "count": len(match.pile),
        "top": {"objects": top.objects} if match.game is Variant.ONE else {"room": top.room},
    }


def _result(match: Match) -> RaceResultJson | None:
    if (result := match.result) is None:
        return None
    return {
        "winner": result.winner,
        "checker": None if result.winner is None else match.right_of(result.winner),
        "seconds": seconds(match.time_taken(match.round)),
        "tie": result.tie,
    }


def _finished_round(match: Match, number: int, context: Context) -> FinishedRound:
    winner = match.results[number - 1].winner
    return {
        "round": number,
        "winner": winner,
        "name": None if winner is None else names_in(number, match, context.seats)[winner],
        "seconds": seconds(match.time_taken(number)),
        "url": REPLAY_ROUTE.format(table_id=context.table_id, number=number),
        "page": REPLAY_PAGE.format(table_id=context.table_id, number=number),
    }


def _player(match: Match, seat: int, is_held: bool, may_retry: bool) -> PlayerJson:
    player = match.players[seat]
    race = match.race if match.phase is Phase.RACE else None
    wrong = race.last_wrong_call(seat) if race else None
    offered = _seat_actions(match, seat) + _anyones_actions(match) + [OfferedAction(type="retry")] * may_retry
    return {
        "points": match.points(seat),
        "since": match.held_since(seat),
        "holds": match.box_held_by(seat),
        "objects": player.objects,
        "aside": player.aside,
        "help": player.help,
        "starts_at": match.starts_at(seat),
        "called": bool(race and race.has_finished(seat)),
        "wrong": None
        if wrong is None
        else {
            "missing": wrong.missing,
            "strays": wrong.strays,
            "gave_back": wrong.gave_back is not None,
            "until": wrong.clock + LOCK_OUT,
        },
        "actions": offered if is_held else [],
    }


def _seat_actions(match: Match, seat: int) -> list[OfferedAction]:
    if match.paused:
        return []
    if match.phase is Phase.FLIP and seat == match.flipper:
        return [{"type": "flip"}]
    if match.phase is Phase.RACE and match.race and not match.race.has_finished(seat):
        return [] if match.has(seat, Help.AUTO_CALL) else [{"type": "call"}]
    if seat == match.picker:
        return [
            {"type": "add", "kind": kind} for kind in dict.fromkeys(match.players[match.round_winner].aside)
        ]
    return []


def _host_actions(match: Match) -> list[OfferedAction]:
    may_skip = match.phase is Phase.RACE and not match.paused
    return [OfferedAction(type="skip")] * may_skip + _anyones_actions(match)


def _anyones_actions(match: Match) -> list[OfferedAction]:
    if match.phase is Phase.OVER:
        return []
    may_finish = match.mode in (Mode.PRACTICE, Mode.TUTORIAL)
    return [OfferedAction(type="resume" if match.paused else "pause")] + [
        OfferedAction(type="finish")
    ] * may_finish


def _lesson(run: Match) -> StageJson:
    assert isinstance(run, Course)
    assert run.stage.lesson
    return {"number": run.round, "of": len(run.stages), "id": run.stage.lesson}
