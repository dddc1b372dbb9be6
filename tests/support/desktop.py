"""Starting Manors as a double click does, with a stand-in for the browser that it opens."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

from tests.support.client import Visitor
from tests.support.server import MANORS, wait_for

_BROWSER = """
import json, os, sys
with open(sys.argv[1], "a") as opened:
    print(json.dumps({"url": sys.argv[2], "libraries": os.environ.get("LD_LIBRARY_PATH", "")}), file=opened)
"""


class Desktop:
    """One user's computer: a data folder, a browser, and no Python on PATH."""

    def __init__(self, home: Path, program=MANORS) -> None:
        self.home, self.program, self.data_dir = home, program, home / "données"
        self._opened, self._started = home / "opened", []
        self._opened.touch()
        (home / "browser.py").write_text(_BROWSER)
        browser = (Path(sys.executable), home / "browser.py", self._opened)
        # Python splits BROWSER at colons on Linux, and treats backslashes as a shell would.
        self.environment = os.environ | {"BROWSER": f"{shlex.join(path.as_posix() for path in browser)} %s"}
        self.environment["PATH"] = str(home)

    @property
    def opened(self) -> list[dict[str, str]]:
        return [json.loads(line) for line in self._opened.read_text().split("\n")[:-1]]

    def start(self, *arguments: str) -> subprocess.Popen:
        process = subprocess.Popen(
            [*self.program, *arguments],
            env=self.environment | {"MANORS_DATA_DIR": str(self.data_dir)},
            cwd=self.home,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        self._started.append(process)
        return process

    def double_click(self, *arguments: str) -> tuple[subprocess.Popen, str]:
        """The process, and the address that it opens."""
        before = len(self.opened)
        process = self.start(*arguments)
        return process, wait_for(lambda: self.opened[before:], 120, "a browser to open")[0]["url"]

    def close(self) -> None:
        for process in self._started:
            process.kill()
            process.wait()


def follow(private_link: str) -> Visitor:
    url, _, token = private_link.partition("/me/link#")
    visitor = Visitor(url)
    visitor.request("POST", "/api/me/link/follow", json={"token": token}).raise_for_status()
    return visitor
