import os
import subprocess
import sys
import weakref
from dataclasses import replace

import pytest

from manors.deepwail import Coach, Game, Rules
from manors.deepwail.solver import Solver, cache, key_of, model
from manors.deepwail.solver.sweep import Sweep
from tests.deepwail.known import KNOWN, KNOWN_CHANCES
from tests.deepwail.strategies import sample_deck

LOOP = sample_deck("loop")
PERFECT = pytest.approx(KNOWN[2].perfect, abs=0.001)
CHANCE = pytest.approx(KNOWN_CHANCES[3].chance, abs=0.00001)


class Cancelled(Exception):
    pass


@pytest.fixture
def sweeps(monkeypatch):
    """Grows by one for each round that is solved."""
    made, run = [], Sweep.run

    def counting(*arguments):
        made.append(None)
        return run(*arguments)

    monkeypatch.setattr(Sweep, "run", counting)
    return made


def stored(deck, folder):
    Coach.solve(deck, cache=folder)
    return cache.path_of(folder, key_of(Rules(deck)))


def average_in(folder, *game):
    return Solver(folder).stored_average(Rules(*game))


def with_ep(ep):
    return replace(LOOP, entrance=replace(LOOP.entrance, ep=ep))


def test_links_are_found_by_content_and_not_by_name_or_order(tmp_path):
    assert average_in(tmp_path, LOOP) is None
    stored(LOOP, tmp_path)
    renamed = replace(
        LOOP, name="other", locations=tuple(replace(c, name=f"{c.name}!") for c in LOOP.locations)
    )
    assert average_in(tmp_path, renamed) == average_in(tmp_path, LOOP, ["Di", "Cy"]) == PERFECT
    assert average_in(tmp_path, with_ep(4)) is None
    assert average_in(tmp_path, LOOP, None, True) is None


@pytest.mark.parametrize("target", [None, 31])
def test_both_orders_of_a_pair_share_their_rounds(target, sweeps):
    solver, game = Solver(), Game(LOOP, ["Cy", "Di"], seed=3)
    coach = Coach(solver, game.rules, target)
    game.finish(lambda game: coach.best(game.state))
    values = {move.before: coach.value(move.before) for move in game.history if not move.before.steps}
    sweeps.clear()
    other = Coach(solver, Rules(LOOP, ["Di", "Cy"]), target)
    for state, value in values.items():
        turned = {"terrified": state.terrified[::-1], "exhausted": state.exhausted[::-1], "setup": None}
        assert other.value(state._replace(**turned)) == pytest.approx(value)
    assert not sweeps


def test_a_targets_links_serve_the_lower_ones_in_any_process(tmp_path, sweeps):
    server, rules = Solver(tmp_path), Rules(LOOP)
    assert not server.is_ready(rules, 20)
    assert Coach.solve(LOOP, cache=tmp_path, target=31).chance == CHANCE
    assert [server.is_ready(rules, target) for target in (None, 20, 31, 32)] == [True, True, True, False]
    sweeps.clear()
    assert Coach(server, rules, 31).chance == CHANCE
    assert not sweeps
    assert Coach(server, rules, 20).chance > KNOWN_CHANCES[3].chance
    assert len(sweeps) == 1
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 5_000


def test_two_processes_add_to_each_others_work(tmp_path):
    first, second, rules = Solver(tmp_path), Solver(tmp_path), Rules(LOOP)
    Coach(first, rules, 10)
    curve = second.curve(rules)
    Coach(first, rules, 5)
    assert Solver(tmp_path).stored_curve(rules) == first.stored_curve(rules) == curve


def test_cancelled_work_goes_on_where_it_stopped(tmp_path, sweeps):
    def cancel(done):
        if done > 0.6:
            raise Cancelled

    with pytest.raises(Cancelled):
        Coach.solve(LOOP, cache=tmp_path, progress=cancel, target=31)
    before = len(sweeps)
    assert [path.suffix for path in tmp_path.iterdir()] == [".links"]
    assert Coach.solve(LOOP, cache=tmp_path, target=31).chance == CHANCE
    assert len(sweeps) - before < before


def test_work_that_is_paused_while_other_work_overtakes_it_comes_out_right():
    solver, rules, overtaken = Solver(), Rules(LOOP), []

    def pause(done):
        if done > 0.2 and not overtaken:
            overtaken.append(Coach(solver, rules, 25))

    assert Coach(solver, rules, 31, pause).chance == CHANCE
    assert overtaken[0].chance == Coach.solve(LOOP, target=25).chance


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-3],
    "zeroed": lambda data: bytes(len(data)),
    "one bit of a value": lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:],
    "one bit of the checksum": lambda data: data[:-6] + bytes([data[-6] ^ 64]) + data[-5:],
    "padded": lambda data: data + b"more",
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damaged_links_are_solved_again(damage, tmp_path):
    path = stored(LOOP, tmp_path)
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert average_in(tmp_path, LOOP) is None
    assert Coach.solve(LOOP, cache=tmp_path).expected_score == PERFECT
    assert path.read_bytes() == whole


def test_another_games_file_or_an_older_format_is_not_trusted(tmp_path, monkeypatch):
    stored(with_ep(9), tmp_path).rename(cache.path_of(tmp_path, key_of(Rules(LOOP))))
    assert average_in(tmp_path, LOOP) is None
    with monkeypatch.context() as older:
        older.setattr(model, "FORMAT", model.FORMAT - 1)
        stored(LOOP, tmp_path)
    assert average_in(tmp_path, LOOP) is None


def test_the_oldest_links_make_room(tmp_path, monkeypatch):
    first, second = stored(with_ep(1), tmp_path), stored(with_ep(2), tmp_path)
    os.utime(first, (20, 20))
    os.utime(second, (10, 10))
    monkeypatch.setattr(cache, "DISK_BYTES", 2.5 * first.stat().st_size)
    third = stored(with_ep(3), tmp_path)
    assert set(tmp_path.iterdir()) == {first, third}


def test_old_solutions_and_half_written_files_are_removed_and_nothing_else(tmp_path):
    kept = {stored(LOOP, tmp_path), tmp_path / "homework.solution", tmp_path / "film.partial"}
    for path in (*kept, tmp_path / f"{'0123abcd' * 4}.solution", tmp_path / "tmpx8_k2.partial"):
        path.touch()
    Solver(tmp_path)
    assert set(tmp_path.iterdir()) == kept


def test_a_folder_that_cannot_be_written_leaves_the_links_in_memory(tmp_path):
    (tmp_path / "file").touch()
    solver = Solver(tmp_path / "file" / "solutions")
    assert Coach(solver, Rules(LOOP), 31).chance == CHANCE
    assert solver.is_ready(Rules(LOOP), 31)


def test_a_disk_that_fills_up_half_way_leaves_no_file(tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(tmp_path), "write_bytes", fill_the_disk)
    assert Coach.solve(LOOP, cache=tmp_path).expected_score == PERFECT
    assert not any(tmp_path.iterdir())


def test_stored_links_are_read_without_llvm():
    script = """
import sys
import weakref
from manors.deepwail import Coach, load_deck
print(Coach.solve(load_deck(), target=86).exact, "llvmlite" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["True", "False"]


def test_rounds_are_freed_with_their_coach():
    solver = Solver()
    coach, memory = Coach(solver, Rules(LOOP), 31), weakref.ref(solver.memory)
    coach.advise(coach.rules.start())
    del solver, coach
    assert memory() is None
