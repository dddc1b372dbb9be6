"""What a match, a time trial or a level leaves in its players' records."""

from manors.adapters.shaky.trials import LEVELS, best_before, daily_category, sets_record, trial_category
from manors.shaky.course import Course
from manors.shaky.events import Mode
from manors.shaky.level_run import LevelRun
from manors.shaky.manor import RULEBOOK
from manors.shaky.match import Match
from manors.tables.adapter import Context, Json, Record


def records_of(match: Match, context: Context) -> list[Record]:
    """They go with the last race, so that nobody loses one by leaving while the winner is shown."""
    if not match.is_decided:
        return []
    detail: Json = {"game": match.game, "rounds": list(range(1, len(match.results) + 1))}
    if match.manor != RULEBOOK:
        detail["manor"] = match.manor.to_json()
    if match.mode is Mode.MATCH:
        points = [match.points(seat) for seat in match.seats]
        detail |= {"names": [seat.stored_name for seat in context.seats], "points": points}
        # Of the seats that share a screen, and so a player, the last stands: the one with the most points.
        return [
            Record(seat, "match", match.own_points(seat), detail | _seat_detail(match, seat))
            for seat in sorted(match.seats, key=match.points)
        ]
    if match.mode not in (Mode.TRIAL, Mode.LEVEL) or match.handovers or not sets_record(context.settings):
        return []
    assert isinstance(match, Course)
    plan = context.settings["trial"]
    detail |= {"rounds": match.counted_rounds, "splits": match.splits, "daily": plan["day"]}
    if isinstance(match, LevelRun):  # Only a best is kept, since it replaces this table's earlier one.
        best = best_before(match, plan)
        is_best = match.winner == 0 and (best is None or match.total < best)
        return [Record(0, LEVELS + context.settings["level"], match.total, detail)] if is_best else []
    category = (
        daily_category(match.game, plan["day"]) if plan["day"] else trial_category(match.game, match.manor)
    )
    return [Record(0, category, match.total, detail)]


def _seat_detail(match: Match, seat: int) -> Json:
    """Someone who took the seat over has only the rounds from then on."""
    detail: Json = {"seat": seat, "won": seat == match.winner}
    if (since := match.held_since(seat)) > 1:
        detail |= {"since": since, "rounds": list(range(since, len(match.results) + 1))}
    return detail
