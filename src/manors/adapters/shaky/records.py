"""What a match or a time trial leaves in its players' records."""

from manors.adapters.shaky.settings import trial_category
from manors.shaky.course import Course
from manors.shaky.events import Mode
from manors.shaky.match import Match
from manors.tables.adapter import Context, Json, Record


def records_of(match: Match, context: Context) -> list[Record]:
    """They go with the last race, so that nobody loses one by leaving while the winner is shown."""
    if not match.is_decided:
        return []
    detail = {"game": match.game, "rounds": list(range(1, len(match.results) + 1))}
    if match.mode is Mode.MATCH:
        points = [match.points(seat) for seat in match.seats]
        detail |= {"names": [seat.stored_name for seat in context.seats], "points": points}
        # Of the seats that share a screen, and so a player, the last stands: the one with the most points.
        return [
            Record(seat, "match", match.own_points(seat), detail | _seat_detail(match, seat))
            for seat in sorted(match.seats, key=match.points)
        ]
    if isinstance(match, Course) and match.mode is Mode.TRIAL and not match.handovers:
        day = context.settings["trial"]["day"]
        detail |= {"splits": match.splits, "daily": day}
        categories = {trial_category(match.game), trial_category(match.game, day)}
        return [Record(0, category, match.total, detail) for category in sorted(categories)]
    return []


def _seat_detail(match: Match, seat: int) -> Json:
    """Someone who took the seat over has only the rounds from then on."""
    detail: Json = {"seat": seat, "won": seat == match.winner}
    if (since := match.held_since(seat)) > 1:
        detail |= {"since": since, "rounds": list(range(since, len(match.results) + 1))}
    return detail
