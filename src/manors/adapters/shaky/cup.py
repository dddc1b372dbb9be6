"""Shaky Manor's cup: the three games, and the awards that their rounds can earn."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from manors.adapters.shaky.names import GAMES, format_time
from manors.messages import msg, nmsg, pmsg
from manors.shaky.events import Change, Mode, RaceEnded
from manors.shaky.match import Match
from manors.shaky.race import seconds
from manors.tables.adapter import Award, Json, Outcome

CUP = [(named.name, {"game": game, "mode": "match"}) for game, named in GAMES.items()]

_Score = TypeVar("_Score", int, float)


def with_runners_up(event: Change, closeness: Sequence[int]) -> Change:
    """The end of a race, with the seats whose boxes came nearest to the winner's."""
    if not isinstance(event, RaceEnded) or event.winner is None:
        return event
    others = {seat: near for seat, near in enumerate(closeness) if near and seat != event.winner}
    return replace(event, runners_up=tuple(sorted(_best(others, max)[1])))


def outcome_of(match: Match) -> Outcome | None:
    if match.mode is not Mode.MATCH:
        return None
    winners = frozenset({match.winner} if match.winner is not None else ())
    points = [match.own_points(seat) for seat in match.seats]
    return Outcome(winners, points, [_feats(match, seat) for seat in match.seats])


def _feats(match: Match, seat: int) -> Json:
    """Only from the rounds of whoever holds the seat now."""
    first = match.held_since(seat) - 1
    results, races = match.results[first:], match.races[first:]
    runs = groupby(result.winner == seat for result in results)
    return {
        "times": [seconds(result.frame) for result in results if result.winner == seat],
        "streak": max((len(list(run)) for has_won, run in runs if has_won), default=0),
        "runner_up": sum(seat in result.runners_up for result in results),
        "wrong_calls": sum(call.seat == seat for race in races for call in race.wrong_calls),
    }


def awards_of(feats: Sequence[Sequence[Json]]) -> Iterator[Award]:
    played = {player: games for player, games in enumerate(feats) if games}
    times = {player: [time for game in games for time in game["times"]] for player, games in played.items()}

    def counted(feat: str, combine: Callable[[list[int]], int] = sum) -> dict[int, int]:
        return {player: combine([game[feat] for game in games]) for player, games in played.items()}

    fastest, players = _best({player: min(own) for player, own in times.items() if own}, min)
    if players:
        reason = msg("Won a round in {time}", time=format_time(fastest))
        yield Award("bolt", pmsg("award", "Fastest round"), reason, players)

    count, players = _best(counted("runner_up"), max)
    if count:
        reason = nmsg("Nearest to the winner in {n} round", "Nearest to the winner in {n} rounds", count)
        yield Award("medal", pmsg("award", "So close!"), reason, players)

    count, players = _best(counted("streak", max), max)
    if count > 1:
        reason = nmsg("Won {n} round in a row", "Won {n} rounds in a row", count)
        yield Award("star", pmsg("award", "Unstoppable"), reason, players)

    longest, players = _best({player: max(own) for player, own in times.items() if own}, max)
    if longest > fastest:
        reason = msg("Won the longest race, in {time}", time=format_time(longest))
        yield Award("flag", pmsg("award", "Never gave up"), reason, players)

    wrong_calls = counted("wrong_calls")
    count, players = _best(wrong_calls, max)
    if count:
        reason = nmsg("Called too soon {n} time", "Called too soon {n} times", count)
        yield Award("heart", pmsg("award", "Full of hope"), reason, players)

    if players := frozenset(player for player, count in wrong_calls.items() if not count):
        yield Award("shield", pmsg("award", "Steady nerves"), msg("Never called too soon"), players)


def _best(scores: Mapping[int, _Score], pick: Callable[..., _Score]) -> tuple[_Score, frozenset[int]]:
    """The best score, or 0, and all who have it."""
    best = pick(scores.values(), default=0)
    return best, frozenset(player for player, score in scores.items() if score == best)
