"""Solves one game as far as it is asked to: the links between its rounds, and any one round in full.

Given the links, a round is one sweep. The average's links take a sweep for each round, and a target's take
one for each round and each need.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import repeat
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from manors.deepwail.game import ROUNDS
from manors.deepwail.solver.graph import Graph, GraphSweep
from manors.deepwail.solver.kernel import Kernel
from manors.deepwail.solver.links import LEAST_CHANCE, Averages, ByMood, Chances, Curve, Links, grid
from manors.deepwail.solver.memory import Memory
from manors.deepwail.solver.model import MOODS, Detail, Model, TooLarge
from manors.deepwail.solver.sweep import ROUGH_PASSES, BaseSweep, Sweep

MOST_BYTES = 800_000_000  # For a round and its kernel, or for all the sweeps that run at once.
MOST_CHANCE_WORK = 600_000_000_000  # For all of a game's chances: about two minutes of one core.
RESOLUTIONS = [1 << power for power in range(15, 2, -1)]
COARSEST_RESOLUTION = 3
WORTH_A_THREAD = 5_000_000  # The work of a round.
SECONDS_BETWEEN_SAVES = 2

Progress = Callable[[float], None]
"""Hears how much is done, from 0 to 1, several times a second. To cancel the work, raise from it."""
Payoffs = NDArray[np.float64]  # What ending a round is worth, by its score and the mood.
Result = TypeVar("Result")


def no_progress(_: float) -> None:
    """The progress of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    return lambda done: progress(start + done * (end - start))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Round(NamedTuple):
    """A solved round. Its values are chances, or the EP that it and the later rounds will add."""

    sweep: BaseSweep
    payoffs: Payoffs
    counts_ep: bool

    @property
    def nbytes(self) -> int:
        return self.sweep.nbytes + self.payoffs.nbytes


class Solution:
    def __init__(self, model: Model, links: Links, memory: Memory, save: Callable[[Links], None]) -> None:
        self.model, self.links = model, links
        self._memory, self._save = memory, save

    def is_ready(self, target: int | None) -> bool:
        """Whether the links are there, so that no answer takes more than one sweep."""
        if self.links.averages is None:
            return False
        chances = self.links.chances
        return target is None or self.is_trivial(target) or (chances is not None and chances.serve(target))

    def is_trivial(self, target: int) -> bool:
        return not 0 < target <= ROUNDS * self.model.ceiling

    # The average

    def averages(self, progress: Progress = no_progress) -> Averages:
        if self.links.averages is None:
            self.links.averages = _in_most_detail(Detail.EXACT, lambda each: self._average(each, progress))
            self._save(self.links)
        return self.links.averages

    def _average(self, detail: Detail, progress: Progress) -> Averages:
        sweep, work, values = _sweep(self._kernel(detail, progress), keeps=False), 0, [[0.0] * MOODS]
        # With the house rule every round starts alike, so they differ by a constant and one serves for all.
        rounds = 1 if self.model.calm_between_rounds else ROUNDS
        for done in range(rounds):
            for share in sweep.run(self._average_payoffs(sweep, values[-1])):
                progress((done + share) / rounds)
            values.append(_openings(sweep))
            work = max(work, sweep.work)
        values += [[first + later * values[1][0] for first in values[1]] for later in range(rounds, ROUNDS)]
        return Averages(detail, work, values)

    def _average_payoffs(self, sweep: BaseSweep, later: ByMood) -> Payoffs:
        payoffs: Payoffs = np.add.outer(np.arange(sweep.most_ep + 1.0), later)
        return payoffs

    def average_round(self, rounds_left: int, progress: Progress) -> tuple[Round, float]:
        """Also a constant to add to each of its values."""
        averages = self.averages()
        solved = 1 if self.model.calm_between_rounds else rounds_left
        later = averages.by_rounds_left[solved - 1]
        found = self._round(
            averages.detail, solved, None, lambda sweep: self._average_payoffs(sweep, later), progress
        )
        return found, averages.by_rounds_left[rounds_left - solved][0]

    # Targets

    def chances(self, target: int, progress: Progress = no_progress) -> Chances:
        """With all that play for `target` reads, and its chance at the start."""
        chances = self.links.chances
        if chances is not None and chances.serve(target) and target in chances.by_target:
            return chances
        return self._extend(target, lambda _: [target], progress)

    def curve(self, progress: Progress) -> Curve:
        while (curve := self.links.curve()) is None:
            self._extend(ROUNDS * self.model.ceiling, lambda chances: chances.needs(ROUNDS), progress)
        return curve

    def _extend(self, highest: int, targets: Callable[[Chances], list[int]], progress: Progress) -> Chances:
        averages = self.averages(part(progress, 0, 0.02))

        def extend(detail: Detail) -> Chances:
            kernel = self._kernel(detail, lambda _: progress(0.02))
            sweep = _sweep(kernel, keeps=False)
            passes = ROUGH_PASSES if isinstance(kernel, Kernel) and kernel.table_rows else 1
            work = averages.work if detail is averages.detail else passes * sweep.work
            chances = self.links.chances
            if chances is None or chances.detail < detail:
                chances = Chances(detail, self._resolution(detail, work), self.model.ceiling)
                self.links.chances = chances
            room = (MOST_BYTES - kernel.nbytes) // sweep.nbytes if work >= WORTH_A_THREAD else 1
            sweeps = [sweep, *(_sweep(kernel, keeps=False) for _ in range(min(cores(), room) - 1))]
            saved = time.monotonic()
            try:
                for done in self._sweep_chances(chances, sweeps, highest, targets(chances)):
                    progress(0.02 + 0.98 * done)
                    if time.monotonic() > saved + SECONDS_BETWEEN_SAVES:
                        self._save(self.links)
                        saved = time.monotonic()
            finally:
                self._save(self.links)  # Work that was cancelled goes on from here.
            return chances

        return _in_most_detail((self.links.chances or averages).detail, extend)

    def _resolution(self, detail: Detail, work: int) -> int:
        """The finest whose sweeps fit the bound. It is the same for every target, so that they share them."""
        for resolution in RESOLUTIONS:
            needs = (grid(resolution, rounds * self.model.ceiling) for rounds in range(1, ROUNDS + 1))
            if sum(map(len, needs)) * work <= MOST_CHANCE_WORK:
                return resolution
        if detail is Detail.COARSE:
            return COARSEST_RESOLUTION
        raise TooLarge

    def _sweep_chances(
        self, chances: Chances, sweeps: list[BaseSweep], highest: int, targets: list[int]
    ) -> Iterator[float]:
        """Needs do not depend on each other, so each core takes one. Stops at the end of the curve."""
        earlier = range(1, ROUNDS)
        linking = sum(len(chances.by_rounds_left[n]) + len(chances.missing(n, highest)) for n in earlier)
        likely = linking + min(len(targets), 1 + len(chances.needs(ROUNDS - 1)))

        def solve(rounds_left: int, needs: list[int], started: int) -> Iterator[float]:
            runs = [
                sweep.run(self._chance_payoffs(sweep, chances, rounds_left, need))
                for sweep, need in zip(sweeps, needs, strict=False)
            ]
            done = min(linking, sum(map(len, chances.by_rounds_left))) + started
            for share in _side_by_side(pool, runs):
                yield min(1, (done + share * len(runs)) / likely)

        with ThreadPoolExecutor(len(sweeps)) as pool:
            for rounds_left in earlier:
                known = chances.by_rounds_left[rounds_left]
                while needs := chances.missing(rounds_left, highest)[: len(sweeps)]:
                    first = len(known)  # Another thread may get further while this one reports.
                    if known and not any(known[-1]):
                        known += [known[-1]] * (len(chances.needs(rounds_left)) - first)
                        break
                    yield from solve(rounds_left, needs, 0)
                    known[first : first + len(needs)] = [_openings(sweep) for sweep in sweeps[: len(needs)]]
            for first in range(0, len(targets), len(sweeps)):
                batch = targets[first : first + len(sweeps)]
                if needs := [target for target in batch if target not in chances.by_target]:
                    yield from solve(ROUNDS, needs, first)
                    chances.by_target |= {
                        n: _openings(each)[0] for n, each in zip(needs, sweeps, strict=False)
                    }
                if chances.by_target[batch[-1]] < LEAST_CHANCE:
                    break
        yield 1

    def _chance_payoffs(self, sweep: BaseSweep, chances: Chances, rounds_left: int, need: int) -> Payoffs:
        payoffs = chances.of(rounds_left - 1, need - np.arange(sweep.most_ep + 1))
        return payoffs[:, [0] * MOODS] if self.model.calm_between_rounds else payoffs

    def chance_round(self, chances: Chances, rounds_left: int, need: int, progress: Progress) -> Round:
        def payoffs(sweep: BaseSweep) -> Payoffs:
            return self._chance_payoffs(sweep, chances, rounds_left, need)

        return self._round(chances.detail, rounds_left, need, payoffs, progress)

    # What is kept in memory

    def _round(
        self,
        detail: Detail,
        rounds_left: int,
        need: int | None,
        payoffs: Callable[[BaseSweep], Payoffs],
        progress: Progress,
    ) -> Round:
        key = (self.model.key, detail, rounds_left, need)
        found: Round | None = self._memory.get(key)
        if found is None:
            sweep = _sweep(self._kernel(detail, progress), keeps=True)
            found = Round(sweep, payoffs(sweep), need is None)
            self._memory.make_room(found.nbytes)
            for done in sweep.run(found.payoffs):
                progress(done)
            self._memory.keep(key, found)
        return found

    def _kernel(self, detail: Detail, progress: Progress) -> Kernel | Graph:
        kernel: Kernel | Graph | None = self._memory.get((self.model.key, detail))
        if kernel is None:
            if detail is Detail.EXACT and self.model.remembers_more:
                kernel = Graph(self.model, lambda: progress(0))
            else:
                kernel = Kernel(self.model, detail, lambda: progress(0))
            whole = _sweep(kernel, keeps=True)
            fits = not whole.is_overworked and whole.nbytes + kernel.nbytes <= MOST_BYTES
            if not fits and detail is not Detail.COARSE:
                raise TooLarge
            self._memory.keep((self.model.key, detail), kernel)
        return kernel


def _sweep(kernel: Kernel | Graph, keeps: bool) -> BaseSweep:
    return GraphSweep(kernel) if isinstance(kernel, Graph) else Sweep(kernel, keeps)


def _in_most_detail(most: Detail, solve: Callable[[Detail], Result]) -> Result:
    for detail in map(Detail, range(most, Detail.COARSE)):
        with suppress(TooLarge):
            return solve(detail)
    return solve(Detail.COARSE)


def _openings(sweep: BaseSweep) -> ByMood:
    is_unsettled = sweep.detail is Detail.EXACT and not sweep.settled
    if is_unsettled or (sweep.is_overworked and sweep.detail is not Detail.COARSE):
        raise TooLarge
    return sweep.openings


def _side_by_side(pool: ThreadPoolExecutor, runs: Sequence[Iterator[float]]) -> Iterator[float]:
    """A slice of each at a time, so that nothing runs while the caller reports progress."""
    each = pool.map if len(runs) > 1 else map
    done = 0.0
    while done < 1:
        done = min(each(next, runs, repeat(1.0)))
        yield done
