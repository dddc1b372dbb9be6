"""Manors made by chance, on which to try the physics or a bot."""

import random
from itertools import product

from manors.shaky.manor import Manor
from manors.shaky.rooms import FEWEST_ROOMS, FURNISHINGS, LONGEST_SIDE, SIDES, Cell

# The chances for a wall that the rooms can do without, and for each room.
_SHUT, _MOUSEHOLE = 0.3, 0.2
_ICE, _RUG, _PILLAR = 0.12, 0.12, 0.15


def random_manor(rng: random.Random) -> Manor:
    """Any legal manor may come. It grows a room at a time, each through a doorway from one before it."""
    sides = range(LONGEST_SIDE)
    cells = list(product(sides, sides))
    first, *others = rng.sample(list(FURNISHINGS), rng.randint(FEWEST_ROOMS, len(FURNISHINGS)))
    names = {rng.choice(cells): first}
    spare_walls = []
    for name in others:
        cell = rng.choice([cell for cell in cells if cell not in names and _beside(cell, names)])
        neighbours = _beside(cell, names)
        rng.shuffle(neighbours)
        spare_walls += [[name, neighbour] for neighbour in neighbours[1:]]
        names[cell] = name
    walls = [(pair, rng.random()) for pair in spare_walls]
    floors = [(name, rng.random()) for name in names.values()]
    return Manor(
        "A random manor",
        [[names.get((row, column), "") for column in sides] for row in sides],
        shut=[pair for pair, lot in walls if lot < _SHUT],
        mousehole=[pair for pair, lot in walls if lot > 1 - _MOUSEHOLE],
        ice=[name for name, lot in floors if lot < _ICE],
        rug=[name for name, lot in floors if lot > 1 - _RUG],
        pillar=[name for name in names.values() if rng.random() < _PILLAR],
    )


def _beside(cell: Cell, names: dict[Cell, str]) -> list[str]:
    return [names[near] for dx, dy in SIDES if (near := (cell[0] + dy, cell[1] + dx)) in names]
