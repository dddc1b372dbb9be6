"""Installed outside the checkout, from a wheel or from a git URL, `manors` serves both games."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import Visitor
from tests.support.server import running_server

ROOT = Path(__file__).parents[1]
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


def run(*command, **options):
    return subprocess.run(
        [str(part) for part in command], check=True, capture_output=True, text=True, **options
    ).stdout


def files_of(package):
    return {
        path.relative_to(package)
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def wheel(folder):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    shutil.copytree(ROOT / "src", folder / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "All", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_both_games(source, tmp_path, monkeypatch):
    site = tmp_path / "site"
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", site, source(tmp_path / "source"))
    assert files_of(site / "manors") == files_of(ROOT / "src" / "manors")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(os.environ, "PYTHONPATH", str(site))
    assert run(sys.executable, "-c", "import manors; print(manors.__file__)").startswith(str(site))
    assert "deepwail" in run(site / "bin" / "manors", "--help")
    with running_server(tmp_path / "data") as server:
        visitor = Visitor(server.url)
        for game in ("shaky", "deepwail"):
            table = visitor.open(game, start=True)
            assert visitor.request("GET", table["url"]).status_code == 200
            with visitor.connect(table["id"]) as line:
                assert line.view["table"]["status"] == "playing"
