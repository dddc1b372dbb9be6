"""Jobs for a worker process, which cannot import a test's own module."""

import os
import time


def wait_for_file(path, progress):
    progress(0.5)
    while not path.exists():
        time.sleep(0.01)
    return os.getpid()


def die(_):
    os._exit(1)
