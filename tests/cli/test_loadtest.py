import json
import random
import socket

import numpy as np
import pytest

from manors.cli.loadtest.client import Tally, controls_at
from manors.shaky.box import Box
from tests.support.server import running_server


@pytest.mark.slow
def test_it_races_a_table_and_counts_a_refused_one_as_an_error(run_cli, tmp_path):
    with running_server(tmp_path, "--limit", "live-tables=1") as server:
        code, out, err = run_cli("loadtest", "--url", server.url, "--tables", 2, "--seconds", 2, "--json")
    report = json.loads(out)
    assert (code, err, report["tables"], report["seats"], report["errors"]) == (0, "", 1, 4, 1)
    assert "live-tables" in report["error_messages"][0]
    assert 0 < report["input_to_frame_ms_p50"] <= report["input_to_frame_ms_p95"]
    assert 94 < report["bytes_per_second"] / report["frames_per_second"] < 400  # From one full box to four.


def test_under_the_loads_controls_all_twelve_objects_move_in_every_second():
    box = Box(rng=random.Random(0))
    for second in range(12):
        travel = np.zeros(12)
        for tick in range(30):
            before = box.poses
            box.steer(*controls_at(30 * second + tick))
            box.tick()
            travel += np.hypot(*(box.poses - before)[:, :2].T)
        assert travel.min() > 1


def test_drift_compares_game_time_with_real_time():
    assert Tally(first=(100, 5.0), last=(397, 15.0)).drift == pytest.approx(-0.01)


def test_a_server_that_is_not_there_gets_one_line(run_cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))  # Ours, and never listening.
        code, out, err = run_cli("loadtest", "--url", f"http://127.0.0.1:{unused.getsockname()[1]}", "--json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "cannot reach" in err


@pytest.mark.parametrize(("flag", "value"), [("--tables", 0), ("--seconds", 0), ("--seconds", "inf")])
def test_a_number_out_of_range_is_named(run_cli, server, flag, value):
    code, _, err = run_cli("loadtest", "--url", server.url, flag, value)
    assert (code, flag in err) == (2, True)


@pytest.mark.parametrize("url", ["", "nonsense", "http://", "http://[", "http://:port"])
def test_an_address_that_is_no_http_url_is_named(run_cli, url):
    code, _, err = run_cli("loadtest", "--url", url)
    assert (code, "--url" in err) == (2, True)
