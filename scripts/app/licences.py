"""The licences of all that the app carries, as one text."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from scripts.app.contents import SOURCE, data_files

NAME = "Licences.txt"
_IS_LICENCE = re.compile(r"(?i)(licen[cs]e|copying|notice|ofl)(?!.*\.(pyc?|pyi)$)")


def text(carried: list[Path]) -> str:
    sections = {
        "Manors": [SOURCE.parent / "LICENSE"],
        "The typefaces in Manors": [file for file in data_files() if _IS_LICENCE.match(file.name)],
        f"Python {sys.version.split()[0]}": [_python_licence()],
        **dict(sorted(_packages(carried))),
        **dict(sorted(_debian_libraries(carried))),
    }
    if missing := [title for title, files in sections.items() if not files]:
        sys.exit(f"No licence was found for: {', '.join(missing)}.")
    return "\n".join(
        f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{_joined(files)}" for title, files in sections.items()
    )


def _joined(files: list[Path]) -> str:
    return "\n\n".join(dict.fromkeys(file.read_text(encoding="utf-8", errors="replace") for file in files))


def _python_licence() -> Path:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    return next(file for folder in folders for file in Path(folder).glob("LICENSE*.txt"))


def _packages(carried: list[Path]) -> Iterator[tuple[str, list[Path]]]:
    """Those that gave the app a file, and PyInstaller, whose loader is its executable."""
    wanted = set(carried)
    for package in metadata.distributions():
        files = [Path(file.locate()) for file in package.files or ()]
        if package.name.lower() == "pyinstaller" or (package.name != "manors" and wanted.intersection(files)):
            licences = [file for file in files if _IS_LICENCE.match(file.name) or "licenses" in file.parts]
            yield f"{package.name.lower()} {package.version}", licences


def _debian_libraries(carried: list[Path]) -> Iterator[tuple[str, list[Path]]]:
    """Those that a Linux Python links to. On other systems, Python's own licence includes theirs."""
    if not shutil.which("dpkg-query"):
        return
    patterns = [f"*/{file.parent.name}/{file.name}" for file in carried if file.match("*-linux-gnu/lib*.so*")]
    found = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True, check=False)
    for package in {line.partition(":")[0] for line in found.stdout.splitlines()}:
        yield package, list(Path("/usr/share/doc", package).glob("copyright"))
