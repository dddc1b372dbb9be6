"""Shaky Manor at a table. `docs/protocol-shaky.md` describes all that passes to and from its clients."""

from manors.adapters.shaky.adapter import Shaky

__all__ = ["Shaky"]
