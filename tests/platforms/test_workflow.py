import shutil
import subprocess

import pytest

from scripts.environment import ROOT


@pytest.mark.slow
def test_the_github_workflow_passes_actionlint():
    actionlint = shutil.which("actionlint") or pytest.skip("actionlint is not installed")
    linted = subprocess.run([actionlint], cwd=ROOT, capture_output=True, text=True)
    assert linted.returncode == 0, linted.stdout + linted.stderr
