"""The solver's inner loops: runs a program's instructions over tiles of cells, 16 lanes at a time."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba import boolean, float32, from_dtype, int32, int64, uint32

from manors.deepwail.solver.lanes import any_greater, better, every, improve_rows, load, set_rows, store
from manors.deepwail.solver.layout import TILE_CELLS
from manors.deepwail.solver.program import ESCAPING_EP, INSTRUCTION, LEAVING_EP, TILE, Area, Op

Array = Any  # SIGNATURE has the types that count.
SIGNATURE = boolean(
    *(float32[:, ::1], int64[::1], from_dtype(INSTRUCTION)[::1], float32[:, ::1], from_dtype(TILE)[::1]),
    *(int64, int64, int64[::1], int64[::1], int64[:, ::1], float32[:, ::1]),
    *(int32[::1], int32[::1], float32[::1], float32[::1]),
    *(float32[:, ::1], uint32[:, ::1], int32[:, ::1], int32[:, :, ::1]),
)
BUILT_IN = ("lanes", "layout", "program")

ROUNDING = np.float32(1 + 2**-23)  # A rise within this factor is no rise.
LEAVING, ESCAPING = LEAVING_EP.offset, ESCAPING_EP.offset

# Nothing here allocates, so numba's reference counting would only cost time.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}
helper: Callable[[Callable[..., Any]], Any] = numba.njit(forceinline=True, **OPTIONS)


@helper
def _draw(
    rows: Array,
    target: int,
    floor: int,
    piles: Array,
    locations: tuple[int, Array, Array],
    encounters: tuple[int, Array],
    deck_size: float,
) -> None:
    arrivals, next_arrival, locations_left = locations
    revealed, encounters_left = encounters
    for cell in range(len(piles)):
        pile = np.uint32(piles[cell])
        least = load(rows, floor + cell)
        total = every(0)
        for top in range(locations_left.shape[1]):
            value = better(load(rows, arrivals + next_arrival[pile, top]), least)
            total = total + every(locations_left[pile, top]) * value
        for kind in range(len(encounters_left)):
            value = better(load(rows, revealed + kind * TILE_CELLS + cell), least)
            total = total + every(encounters_left[kind]) * value
        store(rows, target + cell, total / every(deck_size))


@helper
def _shuffle_back(
    rows: Array, target: int, table: int, piles: Array, tops: Array, with_one_less: Array, cell_of: Array
) -> None:
    for cell in range(len(piles)):
        best = every(0)
        for location in range(with_one_less.shape[1]):
            other = cell_of[with_one_less[np.uint32(piles[cell]), location], np.uint32(tops[cell]), 0]
            if other >= 0:
                best = better(load(rows, table + other), best)
        store(rows, target + cell, best)


@helper
def _remember(rows: Array, target: int, source: int, cells: int) -> bool:
    rose = False
    for cell in range(cells):
        new, old = load(rows, source + cell), load(rows, target + cell)
        rose |= any_greater(new, old * every(ROUNDING))
        store(rows, target + cell, better(new, old))
    return rose


def _sweep(
    rows: Array,
    origin: Array,
    code: Array,
    biases: Array,
    tiles: Array,
    registers: int,
    arrivals: int,
    tables: Array,
    values: Array,
    next_values: Array,
    encounters_left: Array,
    pile: Array,
    top: Array,
    leaving_ep: Array,
    escaping_ep: Array,
    locations_left: Array,
    next_arrival: Array,
    with_one_less: Array,
    cell_of: Array,
) -> bool:
    """One pass over `tiles` in some layers. True if a table rose, so that they need another pass.

    `registers` to `next_values` say where in `rows` each `Area` starts, the last three for each layer.
    `origin` is room to note where they start for the tile in hand.
    """
    rose = False
    for layer in range(len(values)):
        left = encounters_left[layer]
        for tile in tiles:
            first, cells = tile.first, tile.cells
            piles, tops = pile[first : first + cells], top[first : first + cells]
            origin[Area.REGISTERS.value] = registers
            origin[Area.ARRIVALS.value] = arrivals + tile.arrival
            origin[Area.TABLES.value] = tables[layer] + first
            origin[Area.VALUES.value] = values[layer] + first
            origin[Area.HURRIED_VALUES.value] = values[layer] + tile.hurried
            deck_size = 0.0
            for kind in range(len(left)):
                origin[Area.NEXT_VALUES.value + kind] = next_values[layer, kind] + first
                deck_size += left[kind]
            for copies in locations_left[piles[0]]:
                deck_size += copies
            for cell in range(cells):
                store(rows, registers + LEAVING + cell, every(leaving_ep[first + cell]))
                store(rows, registers + ESCAPING + cell, every(escaping_ep[first + cell]))

            for number in range(tile.start, tile.end):
                line = code[number]
                if line.encounter >= 0 and left[line.encounter] == 0:
                    continue
                target = origin[line.target_area] + line.target
                source = origin[line.source_area] + line.source
                if line.op == Op.IMPROVE.value:
                    improve_rows(rows, target, source, cells, line.swap, load(biases, number))
                elif line.op == Op.SET.value:
                    set_rows(rows, target, source, cells, line.swap, load(biases, number))
                elif line.op == Op.DRAW.value:
                    locations = (arrivals + line.source, next_arrival, locations_left)
                    encounters = (registers + line.revealed, left)
                    _draw(rows, target, registers + line.floor, piles, locations, encounters, deck_size)
                elif line.op == Op.SHUFFLE_BACK.value:
                    _shuffle_back(rows, target, source - first, piles, tops, with_one_less, cell_of)
                else:
                    rose |= _remember(rows, target, source, cells)
    return rose


@cache
def compiled() -> Callable[..., bool]:
    """`_sweep` as machine code: from numba's cache, or compiled afresh if that is damaged or unwritable."""
    # numba watches only this file for changes, but builds in parts of its neighbours too.
    sources = b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in BUILT_IN)
    _sweep.__qualname__ = f"sweep_{zlib.crc32(sources):x}"
    try:
        kernel = numba.njit(cache=True, **OPTIONS)(_sweep)
        try:
            kernel.compile(SIGNATURE)
        except Exception:  # Unpickling a damaged file can raise anything.
            kernel.recompile()  # Empties the cache.
            kernel.compile(SIGNATURE)
    except (RuntimeError, OSError):
        kernel = numba.njit(**OPTIONS)(_sweep)
        kernel.compile(SIGNATURE)
    kernel.disable_compile()
    return cast(Callable[..., bool], kernel)
