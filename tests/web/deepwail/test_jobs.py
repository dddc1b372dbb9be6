import os
from contextlib import closing

import pytest

from manors.adapters.deepwail.coaching.jobs import Jobs, Waiting
from manors.tables.adapter import Refused
from manors.tables.limits import Limits
from tests.support.server import wait_for
from tests.support.work import die, wait_for_file


@pytest.fixture
def jobs(tmp_path):
    with closing(Jobs(Limits(solves=2), tmp_path / "gauge", kept=1)) as jobs:
        yield jobs


def test_jobs_queue_show_their_progress_and_keep_the_latest_results(jobs, tmp_path):
    go, heard = tmp_path / "go", []
    assert jobs.find("a") is None
    assert jobs.start("a", wait_for_file, go, then=heard.append) == Waiting(0, 0)
    assert jobs.start("b", wait_for_file, go) == jobs.start("b", die) == Waiting(0, 1)
    with pytest.raises(Refused, match="solves = 2"):
        jobs.start("c", wait_for_file, go)
    wait_for(lambda: jobs.find("a") == Waiting(0.5, 0))
    assert jobs.find("b") == Waiting(0, 1)
    go.touch()
    worker = jobs.find("b", patience=60)
    assert wait_for(lambda: heard) == [worker] != [os.getpid()]
    jobs.start("c", wait_for_file, go)
    assert (jobs.find("a"), jobs.find("b")) == (None, worker)


def test_a_job_whose_process_dies_can_be_tried_again(jobs, tmp_path):
    jobs.start("a", die)
    with pytest.raises(Refused, match="interrupted"):
        jobs.find("a", patience=60)
    assert jobs.find("a") is None
    jobs.start("a", wait_for_file, tmp_path)
    assert isinstance(jobs.find("a", patience=60), int)
