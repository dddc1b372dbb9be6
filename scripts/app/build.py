"""What `scripts/bundle` runs once PyInstaller is installed."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from PyInstaller.__main__ import run as pyinstaller

from manors import __version__
from scripts.app import contents, licences

ROOT = contents.SOURCE.parent
WORK, APP = ROOT / "build" / "pyinstaller", ROOT / "dist" / "Manors"


def freeze() -> None:
    os.environ["PYINSTALLER_ZLIB_COMPRESSION_LEVEL"] = "0"  # The archive then packs Python's code better.
    spec = Path(__file__).with_name("manors.spec")
    pyinstaller(
        [str(spec), "--noconfirm", "--log-level=ERROR", f"--workpath={WORK}", f"--distpath={APP.parent}"]
    )
    if sys.platform == "darwin":  # Gatekeeper may run a bundle from elsewhere, so all must be inside it.
        shutil.rmtree(APP)
        APP.mkdir()
        APP.with_suffix(".app").rename(APP / "Manors.app")
        (APP / "manors").symlink_to("Manors.app/Contents/MacOS/manors")
    elif sys.platform == "linux":
        shutil.copy(contents.ICON, APP / "manors.png")  # A Linux program has no place for an icon.
        strip_symbols()
    shutil.copy(WORK / spec.stem / licences.NAME, APP)


def strip_symbols() -> None:
    """Except where a wheel's tools have patched a library and those that it links to: `strip` ruins them."""
    inside = APP / "_internal"
    patched = {folder.stem for folder in inside.glob("*.libs")} | {"PIL"}
    libraries = [
        file
        for file in inside.rglob("*.so*")
        if not file.is_symlink() and file.relative_to(inside).parts[0].removesuffix(".libs") not in patched
    ]
    subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)


def pack() -> Path:
    """In the format that a double click unpacks on this system."""
    if sys.platform == "win32":
        name = f"Manors-{__version__}-windows-{sysconfig.get_platform().removeprefix('win-')}"
        return Path(shutil.make_archive(str(APP.with_name(name)), "zip", APP.parent, APP.name))
    system = "macos" if sys.platform == "darwin" else "linux"
    archive = APP.with_name(f"Manors-{__version__}-{system}-{platform.machine()}.tar.xz")
    compress = "--xz" if system == "macos" else "--use-compress-program=xz --threads=0 --x86 --lzma2"
    subprocess.run(["tar", "--create", compress, "--file", archive, APP.name], cwd=APP.parent, check=True)
    return archive


if __name__ == "__main__":
    print("Building the app. This takes a few minutes.", flush=True)
    freeze()
    packed = pack()
    print(f"Built dist/{APP.name} and dist/{packed.name} ({packed.stat().st_size / 1e6:.0f} MB).")
