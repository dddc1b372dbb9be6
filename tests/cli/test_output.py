import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import MANORS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")

COMMANDS = [
    "--version",
    "--help",
    "deepwail simulate --games 1 --bot after:1 --json",
    "deepwail simulate --games 1 --bot after:1",
    "--no-browser --port=0",
]


def run(command, output):
    ended = subprocess.run([*MANORS, *command.split()], stdout=output, stderr=subprocess.PIPE, timeout=120)
    return ended.returncode, ended.stderr.decode()


@pytest.mark.parametrize("command", COMMANDS)
def test_output_to_a_full_device_gets_one_message(command):
    with Path("/dev/full").open("w") as full:
        assert run(command, full) == (2, "manors: cannot write the output (No space left on device).\n")


def test_a_reader_that_has_left_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert run("--version", pipe) == (1, "")
