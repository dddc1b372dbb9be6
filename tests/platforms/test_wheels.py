"""On every platform that we name, what we install is pinned, and needs no compiler."""

import re
import subprocess
import sys

import pytest

from scripts.environment import NEWEST_ON_INTEL_MACS, NEWEST_PYTHON, OLDEST_PYTHON, ROOT

pytestmark = pytest.mark.slow

NEWEST = {
    "x86_64-pc-windows-msvc": NEWEST_PYTHON,
    "aarch64-apple-darwin": NEWEST_PYTHON,
    "x86_64-apple-darwin": NEWEST_ON_INTEL_MACS,
    "x86_64-manylinux_2_28": NEWEST_PYTHON,
    "aarch64-manylinux_2_28": NEWEST_PYTHON,
}
TARGETS = [
    (name, f"3.{minor}") for name, last in NEWEST.items() for minor in range(OLDEST_PYTHON[1], last[1] + 1)
]


def run(command):
    return subprocess.run([sys.executable, "-m", *command.split()], cwd=ROOT, capture_output=True, text=True)


def pins(text):
    return set(re.findall(r"(?m)^[\w.-]+==[\w.]+", text.lower().replace("_", "-")))


@pytest.mark.parametrize(("platform", "python"), TARGETS)
def test_the_pinned_versions_have_wheels(platform, python):
    command = (
        f"uv pip compile pyproject.toml --all-extras --constraint constraints.txt "
        f"--python-platform {platform} --python-version {python} --only-binary :all: "
        "--no-binary odfpy"  # It is pure Python, and only for the tests.
    )
    resolved = run(
        f"{command} --offline"
    )  # Asking the index about every package again takes ten times as long.
    if resolved.returncode:
        resolved = run(command)
    assert resolved.returncode == 0, resolved.stderr
    assert "pymunk" in resolved.stdout
    assert pins(resolved.stdout) - pins((ROOT / "constraints.txt").read_text()) == set()
