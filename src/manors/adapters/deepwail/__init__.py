"""A Night in Deepwail Manor at a table."""

from manors.adapters.deepwail.adapter import Deepwail
from manors.adapters.deepwail.sitting import Played, Sitting, action_json

__all__ = ["Deepwail", "Played", "Sitting", "action_json"]
