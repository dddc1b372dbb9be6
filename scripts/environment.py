"""The checkout's own virtual environments, which the scripts share. Needs only the standard library."""

from __future__ import annotations  # So that an old Python gets as far as being told.

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
OLDEST_PYTHON, NEWEST_PYTHON, NEWEST_ON_INTEL_MACS = (3, 11), (3, 15), (3, 13)


def python_in(venv: Path) -> Path:
    return venv / "Scripts" / "python.exe" if os.name == "nt" else venv / "bin" / "python"


PYTHON = python_in(VENV)
BIN = PYTHON.parent


def succeeds(*command: object) -> bool:
    return subprocess.run([str(part) for part in command], cwd=ROOT, check=False).returncode == 0


def fingerprint(*names: str) -> str:
    """Changes when one of these files does, or the checkout moves."""
    return hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in names) + bytes(ROOT)).hexdigest()


def is_current(stamp: Path, wanted: str) -> bool:
    return stamp.is_file() and stamp.read_text() == wanted


def why_no_wheels(version: tuple[int, int], system: str, bits: int, abi: str) -> str | None:
    """`system` is like "macosx-x86_64", and `abi` like ".cpython-313t-x86_64-linux-musl.so"."""
    is_intel_mac = system == "macosx-x86_64"
    newest = NEWEST_ON_INTEL_MACS if is_intel_mac else NEWEST_PYTHON
    if not OLDEST_PYTHON <= version <= newest:
        name = "Python {}.{}".format(*version) + " on an Intel Mac" * is_intel_mac
        advice = "Use Python {}.{} to {}.{}.".format(*OLDEST_PYTHON, *newest)
    elif bits == 32:
        name, advice = "a 32-bit Python", "Use a 64-bit one."
    elif system == "win-arm64":
        name, advice = "Windows on Arm", "Use the x64 Python, which Windows 11 can run."
    elif "musl" in abi:
        name, advice = "a Linux with musl, such as Alpine", "Use one with glibc, such as Debian."
    elif "{}{}t-".format(*version) in abi:
        name, advice = "a free-threaded Python", "Use the ordinary build."
    else:
        return None
    return f"Some packages that Manors needs are not built for {name}. {advice}"


def install(*extras: str, venv: Path = VENV) -> None:
    """Install Manors with these extras. If that is done already, this needs no network and no time."""
    # Python may skip the editable install's .pth file, as it does in a folder that iCloud has hidden.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT / "src"), os.getenv("PYTHONPATH"))))
    python, wanted = python_in(venv), fingerprint("pyproject.toml", "constraints.txt")
    stamps = [venv / "installed", *(venv / f"installed-{extra}" for extra in extras)]
    if python.exists() and all(is_current(stamp, wanted) for stamp in stamps):
        return
    # A Mac's Python can be built for both kinds of processor, so its own name does not tell.
    system = f"macosx-{platform.machine()}" if sys.platform == "darwin" else sysconfig.get_platform()
    bits, abi = sys.maxsize.bit_length() + 1, sysconfig.get_config_var("EXT_SUFFIX")
    reason = why_no_wheels(sys.version_info[:2], system, bits, abi)
    if reason:
        sys.exit(reason)
    folder = venv.relative_to(ROOT)
    print(f"Installing what Manors needs into {folder}. This happens once.", file=sys.stderr, flush=True)
    has_pip = python.exists() and any(python.parent.glob("pip*"))
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", venv):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    pip = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary")
    # Python compiles what the game imports as it goes, which is a small part of what pip would.
    what = ("--editable", f".[{','.join(extras)}]") if extras else ("--no-compile", "--editable", ".")
    if not succeeds(*pip, "--constraint", "constraints.txt", *what):
        sys.exit("The installation failed: pip says why above. The first run needs the internet.")
    _make_pth_relative(venv)
    for stamp in stamps:
        stamp.write_text(wanted)


def _make_pth_relative(venv: Path) -> None:
    """Python 3.11 reads a .pth file in Windows' code page: it misses José's folder, and dies of Łucja's."""
    for pth in venv.rglob("*_manors.pth"):
        pth.write_text(os.path.relpath(ROOT / "src", pth.parent.resolve()))
