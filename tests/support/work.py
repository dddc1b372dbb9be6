"""Jobs for a worker process, which cannot import a test's own module."""

import os
import time


def wait_for_file(path, progress):
    """It notes each time that it is begun, in a log beside the file."""
    with path.with_name("begun").open("a") as log:
        print(path.name, file=log)
    while not path.exists():
        progress(0.5)
        time.sleep(0.01)
    return os.getpid()


def die(_):
    os._exit(1)


def take_steps(steps, progress):
    for step in range(steps):
        progress(step / steps)
        time.sleep(0.03)
    return steps
