"""The checkout's own virtual environment, which the scripts share. Needs only the standard library."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")


def succeeds(*command: object) -> bool:
    return subprocess.run([str(part) for part in command], cwd=ROOT, check=False).returncode == 0


def fingerprint(*names: str) -> str:
    """Changes when one of these files does, or the checkout moves."""
    return hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in names) + bytes(ROOT)).hexdigest()


def is_current(stamp: Path, wanted: str) -> bool:
    return stamp.is_file() and stamp.read_text() == wanted


def install(*, for_development: bool) -> None:
    """Install Manors into the environment. If that is done already, this needs no network and no time."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Manors needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    wanted = fingerprint("pyproject.toml", "constraints.txt")
    played, developed = VENV / "installed", VENV / "installed-dev"
    if PYTHON.exists() and is_current(developed if for_development else played, wanted):
        return
    print("Installing what Manors needs into .venv. This happens once.", file=sys.stderr, flush=True)
    if not (PYTHON.exists() and any(BIN.glob("pip*"))) and not succeeds(
        sys.executable, "-m", "venv", "--clear", VENV
    ):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary")
    # Python compiles what the game imports as it goes, which is a small part of what pip would.
    what = ("--editable", ".[dev]") if for_development else ("--no-compile", "--editable", ".")
    if not succeeds(*pip, "--constraint", "constraints.txt", *what):
        sys.exit("The installation failed: pip says why above. The first run needs the internet.")
    for stamp in (played, developed) if for_development else (played,):
        stamp.write_text(wanted)
