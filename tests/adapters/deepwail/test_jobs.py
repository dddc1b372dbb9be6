import itertools
import os
from contextlib import closing

import pytest

from manors.adapters.deepwail.coaching import jobs as module
from manors.adapters.deepwail.coaching.jobs import Jobs, Waiting
from manors.tables.adapter import Refused
from manors.tables.limits import Limits
from tests.support.server import wait_for
from tests.support.work import die, take_steps, wait_for_file

FOR_EVER = 10_000


@pytest.fixture
def jobs(monkeypatch):
    monkeypatch.setattr(module, "FIRST_TURN_SECONDS", FOR_EVER)
    monkeypatch.setattr(module, "ABANDONED_SECONDS", FOR_EVER)
    with closing(Jobs(Limits(solves=8), kept=2)) as jobs:
        yield jobs


@pytest.fixture
def ask(jobs, tmp_path):
    """A job named "ada 1" is Ada's, and ends once a file of that name exists."""
    return lambda name, **how: jobs.ask(name, name.split()[0], wait_for_file, tmp_path / name, **how)


@pytest.fixture
def begun(tmp_path):
    (tmp_path / "begun").touch()
    return lambda: (tmp_path / "begun").read_text().splitlines()


def run(ask, name):
    wait_for(lambda: ask(name) == Waiting(0.5, 0))


def test_jobs_queue_show_their_progress_and_keep_the_latest_results(ask, begun, tmp_path):
    run(ask, "ada")
    assert ask("bo") == ask("bo") == Waiting(0, 1)
    for name in ("ada", "bo", "cy"):
        (tmp_path / name).touch()
    assert ask("bo", patience=60) == ask("ada") != os.getpid()
    ask("cy", patience=60)
    ask("bo", patience=60)
    ask("ada", patience=60)
    assert begun() == ["ada", "bo", "cy", "ada"]


def test_one_player_cannot_fill_the_queue_and_a_full_one_names_its_limit(ask):
    for number in range(20):
        ask(f"ada {number}")
    for name in ("bo 1", "bo 2", "cy 1", "cy 2", "di 1", "di 2"):
        assert isinstance(ask(name), Waiting)
    with pytest.raises(Refused, match="solves = 8"):
        ask("eve")


def test_players_take_turns(ask, begun, tmp_path):
    run(ask, "ada 1")
    for name in ("ada 2", "bo 1", "bo 2"):
        ask(name)
        (tmp_path / name).touch()
    (tmp_path / "ada 1").touch()
    ask("bo 2", patience=60)
    assert begun() == ["ada 1", "bo 1", "ada 2", "bo 2"]


def test_more_urgent_work_interrupts(ask, begun, tmp_path):
    run(ask, "ada")
    (tmp_path / "bo").touch()
    assert isinstance(ask("bo", priority=-1, patience=60), int)
    wait_for(lambda: begun() == ["ada", "bo", "ada"])


def test_long_work_gives_way_to_short_work_and_still_ends(ask, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "FIRST_TURN_SECONDS", 0.05)
    run(ask, "ada")
    for name in ("bo", "ada"):
        (tmp_path / name).touch()
        assert isinstance(ask(name, patience=60), int)


def test_a_stream_of_short_work_does_not_starve_long_work(jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "FIRST_TURN_SECONDS", 0.02)
    others = itertools.count()

    def ask_amid_others():
        jobs.ask(next(others), "bo", take_steps, 1)
        return jobs.ask("long", "ada", take_steps, 20) == 20

    wait_for(ask_amid_others)


def test_work_that_nobody_asks_after_is_cancelled(ask, tmp_path, monkeypatch):
    run(ask, "ada")
    monkeypatch.setattr(module, "ABANDONED_SECONDS", 0.5)
    (tmp_path / "bo").touch()
    assert wait_for(lambda: isinstance(ask("bo"), int))


def test_a_job_whose_process_dies_can_be_tried_again(jobs, ask, tmp_path):
    with pytest.raises(Refused, match="interrupted"):
        jobs.ask("ada", "ada", die, patience=60)
    (tmp_path / "ada").touch()
    assert isinstance(ask("ada", patience=60), int)
