"""The manors that a player can pick for a table."""

from typing import TypedDict

from manors.adapters.shaky.plan import FloorPlan, floor_plan
from manors.adapters.shaky.saved_manors import list_manors
from manors.storage import Store

CLIENT_TYPES = "shaky/types.js"


class ManorChoice(TypedDict):
    id: str
    name: str
    gist: str
    plan: FloorPlan


def manor_choices(store: Store, player_id: str) -> list[ManorChoice]:
    return [
        {
            "id": each.id,
            "name": each.name,
            "gist": each.gist,
            "plan": floor_plan(each.manor),
        }
        for each in list_manors(store, player_id)
        if each.manor
    ]
