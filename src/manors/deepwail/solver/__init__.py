"""The value of every position of a game under perfect play, for the average or for a target.

`model` is what must be solved, and `space` numbers its positions. `turn` lists where a turn can lead, and
`program` writes that as vector code, with the instructions of `routine`. `kernel` compiles it, and `sweep`
runs it over the memory that `layout` plans, which solves one round. `graph` does that for small decks
whose positions fit no layout. `links` holds the numbers that link the rounds, `solution` works them out, and
`cache` keeps both. `search` reads a round through the real rules.
"""

from manors.deepwail.solver.cache import Solver, key_of
from manors.deepwail.solver.links import Curve
from manors.deepwail.solver.solution import Progress

__all__ = ["Curve", "Progress", "Solver", "key_of"]
