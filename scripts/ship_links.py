"""Solve every pair of every built-in deck, with and without the house rule, into the package.

Run it after changing what a built-in deck's cards do, or the solver's `FORMAT`. It takes a few minutes, and
solves only what is missing. A deck that the solver estimates ships its averages, but no chances.
"""

from collections.abc import Iterator

from manors.deepwail import Coach, Rules
from manors.deepwail.balance import pairs
from manors.deepwail.decks import BUILT_IN, built_in_deck
from manors.deepwail.solver import Solver, key_of
from manors.deepwail.solver.cache import SHIPPED, path_of


def built_in_games() -> Iterator[Rules]:
    for deck in map(built_in_deck, BUILT_IN):
        yield from (Rules(deck, pair, calm) for pair in pairs(deck) for calm in (False, True))


def main() -> None:
    games = {path_of(SHIPPED, key_of(rules)): rules for rules in built_in_games()}
    for path in set(SHIPPED.glob("*.links")) - set(games):
        path.unlink()
    solver = Solver(SHIPPED)
    for rules in [rules for rules in games.values() if Coach(solver, rules).exact]:
        curve = solver.curve(rules)
        print(f"{rules.deck.name}, {rules.setup}: totals up to {max(curve.chances)}", flush=True)


if __name__ == "__main__":
    main()
