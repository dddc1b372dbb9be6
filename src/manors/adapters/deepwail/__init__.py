"""A Night in Deepwail Manor at a table."""

from manors.adapters.deepwail.adapter import Deepwail
from manors.adapters.deepwail.playthrough import Played, Playthrough, action_json

__all__ = ["Deepwail", "Played", "Playthrough", "action_json"]
