"""All that leaves the server about a match. Of the pile, only its size and the side that shows."""

from manors.shaky.box import TICKS_PER_SECOND
from manors.shaky.cards import Game, without
from manors.shaky.course import Course
from manors.shaky.events import Mode, Phase, RaceEnded
from manors.shaky.match import HOST_MAY_SKIP, Match
from manors.shaky.objects import FULL_SET
from manors.shaky.race import LOCK_OUT
from manors.tables.adapter import Context, Json, Viewer

REPLAY_ROUTE = "/api/shaky/tables/{table_id}/replays/{number}"
REPLAY_PAGE = "/t/{table_id}/replay/{number}"


def match_view(match: Match, viewer: Viewer, context: Context) -> Json:
    result, added = match.result, match.added
    return {
        "mode": match.mode,
        "game": match.game,
        "points_to_win": match.points_to_win,
        "round": match.round,
        "phase": match.phase,
        "step": match.step & 0xFFFF,
        "limit": match.limit,
        "skip_from": HOST_MAY_SKIP if match.phase is Phase.RACE else None,
        "paused": match.paused and {"by": match.paused.seat},
        "pile": _pile(match),
        "challenge": challenge_view(match),
        "flipper": match.flipper,
        "picker": match.picker,
        "added": {"seat": added.seat, "kind": added.kind} if added and match.phase is Phase.MIXING else None,
        "result": result and _result(match, result),
        "winner": match.winner if match.phase is Phase.OVER else None,
        "seats": [_seat(match, seat, seat in viewer.seats) for seat in match.seats],
        "actions": _host_actions(match) if viewer.is_host else [],
        "replays": [_replay(context.table_id, *finished) for finished in enumerate(match.results, 1)],
        "trial": _trial(match, context.settings["trial"]) if match.mode is Mode.TRIAL else None,
        "lesson": _lesson(match) if match.mode is Mode.TUTORIAL else None,
    }


def challenge_view(match: Match) -> Json | None:
    if match.race is None:
        return None
    room, wanted = match.race.challenge.room, match.race.challenge.wanted
    pictured = without(FULL_SET, wanted) if match.game is Game.VARIATION else wanted
    card = {"room": room} if match.game is Game.ONE else {"objects": pictured}
    return {"room": room, "wanted": wanted, "card": card}


def _pile(match: Match) -> Json | None:
    if match.mode is not Mode.MATCH:
        return None
    top = match.pile[0]
    return {
        "count": len(match.pile),
        "top": {"objects": top.objects} if match.game is Game.ONE else {"room": top.room},
    }


def _seconds(result: RaceEnded) -> float:
    return round(result.frame / TICKS_PER_SECOND, 2)


def _result(match: Match, result: RaceEnded) -> Json:
    checker = None if result.winner is None else match.right_of(result.winner)
    return {"winner": result.winner, "checker": checker, "seconds": _seconds(result), "tie": result.tie}


def _replay(table_id: str, number: int, result: RaceEnded) -> Json:
    return {
        "round": number,
        "winner": result.winner,
        "seconds": _seconds(result),
        "url": REPLAY_ROUTE.format(table_id=table_id, number=number),
        "page": REPLAY_PAGE.format(table_id=table_id, number=number),
    }


def _seat(match: Match, seat: int, is_held: bool) -> Json:
    player = match.players[seat]
    race = match.race if match.phase is Phase.RACE else None
    wrong = race and race.last_wrong_call(seat)
    return {
        "points": match.points(seat),
        "holds": match.box_held_by(seat),
        "objects": player.objects,
        "aside": player.aside,
        "help": player.help,
        "starts_at": match.starts_at(seat),
        "called": bool(race and race.has_finished(seat)),
        "wrong": wrong
        and {
            "missing": wrong.missing,
            "strays": wrong.strays,
            "gave_back": wrong.gave_back is not None,
            "until": wrong.clock + LOCK_OUT,
        },
        "actions": _seat_actions(match, seat) + _anyones_actions(match) if is_held else [],
    }


def _seat_actions(match: Match, seat: int) -> list[Json]:
    if match.paused:
        return []
    if match.phase is Phase.FLIP and seat == match.flipper:
        return [{"type": "flip"}]
    if match.phase is Phase.RACE and match.race and not match.race.has_finished(seat):
        return [{"type": "call"}]
    if seat == match.picker:
        return [
            {"type": "add", "kind": kind} for kind in dict.fromkeys(match.players[match.round_winner].aside)
        ]
    return []


def _host_actions(match: Match) -> list[Json]:
    may_skip = match.phase is Phase.RACE and not match.paused
    return [{"type": "skip"}] * may_skip + _anyones_actions(match)


def _anyones_actions(match: Match) -> list[Json]:
    if match.phase is Phase.OVER:
        return []
    may_finish = match.mode in (Mode.PRACTICE, Mode.TUTORIAL)
    return [{"type": "resume" if match.paused else "pause"}] + [{"type": "finish"}] * may_finish


def _trial(run: Match, plan: Json) -> Json:
    assert isinstance(run, Course)
    ghost, numbers = plan["ghost"], range(1, len(run.stages) + 1)
    return {
        "cards": len(run.stages),
        "daily": plan["day"],
        "splits": run.splits,
        "total": run.total,
        "best": plan["best"],
        "ghost": ghost
        and {
            "splits": ghost["splits"],
            "replays": [REPLAY_ROUTE.format(table_id=ghost["table"], number=number) for number in numbers],
        },
    }


def _lesson(run: Match) -> Json:
    assert isinstance(run, Course)
    return {"number": run.round, "of": len(run.stages), "id": run.stage.lesson}
