"""A cup: several games one after another, then a podium and a few awards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict

from manors.tables.adapter import Adapter, Award, Json, Seat
from manors.tables.party import Guest, Party

MOST_AWARDS = 4


class Place(TypedDict):
    seat: int
    place: int  # From 1. Those who are level share one.
    wins: int
    points: int


class AwardView(TypedDict):
    icon: str
    title: str
    reason: str
    seats: list[int]


class CupView(TypedDict):
    game: int
    titles: list[str]
    places: list[Place]
    finished: bool
    awards: list[AwardView]


def fixed_settings(game: Adapter[Any], party: Party) -> Json:
    return {} if party.cup_game is None else game.cup[party.cup_game][1]


def moved_on(game: Adapter[Any], party: Party) -> Party:
    """The cup's next game, or after its last a new cup."""
    if party.cup_game is None:
        return party
    if party.cup_game + 1 == len(game.cup):
        return party.with_cup(on=True)
    return replace(party, cup_game=party.cup_game + 1)


def cup_view(game: Adapter[Any], party: Party, seats: Sequence[Seat], *, is_over: bool) -> CupView | None:
    """`party` already counts this game, if it is over."""
    if party.cup_game is None:
        return None
    ranking = places(party.guests)
    finished = is_over and party.cup_game + 1 == len(game.cup)
    return {
        "game": party.cup_game,
        "titles": [title for title, _ in game.cup],
        "places": ranking,
        "finished": finished,
        "awards": _awards(game, party, seats, ranking) if finished else [],
    }


def places(guests: Sequence[Guest]) -> list[Place]:
    """By games won, and then by points."""
    scores = [(sum(g["won"] for g in guest.cup), sum(g["points"] for g in guest.cup)) for guest in guests]
    rows = [
        Place(seat=seat, place=1 + sum(other > score for other in scores), wins=score[0], points=score[1])
        for seat, score in enumerate(scores)
    ]
    return sorted(rows, key=lambda row: row["place"])


def spread(earned: Sequence[Award], neediest: Sequence[int]) -> list[Award]:
    """A few awards, for as many players as can be. Each of `neediest` in turn gets the finest they earned."""
    chosen = list(earned[:1])
    for player in neediest:
        if not any(player in award.players for award in chosen):
            chosen += [award for award in earned if player in award.players][:1]
    chosen += [award for award in earned if award not in chosen and len(award.players) == 1]
    return sorted(chosen[:MOST_AWARDS], key=earned.index)


def _awards(game: Adapter[Any], party: Party, seats: Sequence[Seat], ranking: list[Place]) -> list[AwardView]:
    # Those who have left still count, or "the fastest" would not be true.
    everyone = [*party.guests, *(guest for _, guest in party.absent)]
    here = frozenset(range(len(seats)))
    earned = game.awards([[played["feats"] for played in guest.cup] for guest in everyone])
    last_first = [row["seat"] for row in reversed(ranking)]
    people_first = sorted(last_first, key=lambda seat: seats[seat].bot is not None)
    return [
        AwardView(icon=award.icon, title=award.title, reason=award.reason, seats=sorted(award.players & here))
        for award in spread([award for award in earned if award.players & here], people_first)
    ]
