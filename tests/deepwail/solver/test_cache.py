import os
import subprocess
import sys
from dataclasses import replace

import pytest

from manors.deepwail import Coach, Rules
from manors.deepwail.solver import cache, solution
from manors.deepwail.solver.problem import Problem
from tests.deepwail.known import FIXTURES, KNOWN
from tests.deepwail.strategies import sample_deck

LOOP = sample_deck("loop")
PERFECT = pytest.approx(KNOWN[2].perfect, abs=0.001)


def stored(deck, folder, calm=False):
    Coach.solve(deck, None, calm, folder)
    return cache.path_of(Problem.of(Rules(deck, None, calm)), folder)


def with_ep(ep):
    return replace(LOOP, entrance=replace(LOOP.entrance, ep=ep))


def test_a_solution_is_found_by_content_and_not_by_name(tmp_path):
    assert Coach.cached(LOOP, None, False, tmp_path) is None
    stored(LOOP, tmp_path)
    renamed = replace(
        LOOP, name="other", locations=tuple(replace(c, name=f"{c.name}!") for c in LOOP.locations)
    )
    assert Coach.cached(renamed, None, False, tmp_path).expected_score == PERFECT
    assert Coach.cached(with_ep(4), None, False, tmp_path) is None
    assert Coach.cached(LOOP, None, True, tmp_path) is None
    assert Coach.cached(LOOP, ["Di", "Cy"], False, tmp_path) is None


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:4096],
    "cut mid-word": lambda data: data[:-3],
    "zeroed": lambda data: bytes(len(data)),
    "one bit of a value": lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
    "one bit of the trailer": lambda data: data[:-20] + bytes([data[-20] ^ 64]) + data[-19:],
    "padded": lambda data: data + bytes(64),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_solution_is_rebuilt(damage, tmp_path):
    path = stored(LOOP, tmp_path)
    whole = path.read_bytes()
    assert Coach.cached(LOOP, None, False, tmp_path)
    path.write_bytes(damage(whole))
    os.utime(path, (1, 1))  # Time passes between solving and damage.
    assert Coach.cached(LOOP, None, False, tmp_path) is None
    assert Coach.solve(LOOP, cache=tmp_path).expected_score == PERFECT
    assert path.read_bytes() == whole


def test_another_games_file_or_an_older_format_is_not_trusted(tmp_path, monkeypatch):
    stored(with_ep(9), tmp_path).rename(cache.path_of(Problem.of(Rules(LOOP)), tmp_path))
    assert Coach.cached(LOOP, None, False, tmp_path) is None
    with monkeypatch.context() as older:
        older.setattr(solution, "FORMAT", solution.FORMAT - 1)
        stored(LOOP, tmp_path)
    assert Coach.cached(LOOP, None, False, tmp_path) is None


def test_the_least_recently_used_solution_makes_room(tmp_path, monkeypatch):
    first, second = stored(with_ep(1), tmp_path), stored(with_ep(2), tmp_path)
    os.utime(first, (10, 10))
    os.utime(second, (20, 20))
    monkeypatch.setattr(cache, "DISK_BUDGET", 2 * first.stat().st_size)
    assert Coach.cached(with_ep(1), None, False, tmp_path)
    third = stored(with_ep(3), tmp_path)
    assert set(tmp_path.iterdir()) == {first, third}


def test_only_an_abandoned_partial_file_is_removed(tmp_path):
    abandoned, growing = tmp_path / "a.partial", tmp_path / "b.partial"
    abandoned.touch()
    growing.touch()
    os.utime(abandoned, (10, 10))
    assert {stored(LOOP, tmp_path), growing} == set(tmp_path.iterdir())


def test_a_folder_that_cannot_be_written_leaves_the_solution_in_memory(tmp_path):
    (tmp_path / "file").touch()
    assert Coach.solve(LOOP, cache=tmp_path / "file" / "solutions").expected_score == PERFECT


def test_a_disk_that_fills_up_half_way_leaves_the_solution_in_memory(tmp_path):
    def fill_the_disk(done):
        if done > 0.5 and any(tmp_path.iterdir()):
            raise OSError(28, "No space left on device")

    assert Coach.solve(LOOP, cache=tmp_path, progress=fill_the_disk).expected_score == PERFECT
    assert not any(tmp_path.iterdir())


def test_a_stored_solution_advises_without_numba(tmp_path):
    stored(LOOP, tmp_path)
    script = """
import pathlib, sys
from manors.deepwail import Coach, load_deck
deck, cache = map(pathlib.Path, sys.argv[1:])
coach = Coach.solve(load_deck(deck), cache=cache)
print(coach.advise(coach.rules.start()).exact, "numba" in sys.modules)
"""
    command = [sys.executable, "-c", script, FIXTURES / "decks" / "loop.toml", tmp_path]
    assert subprocess.check_output(command, text=True).split() == ["True", "False"]
