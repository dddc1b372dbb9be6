"""Finding the Manors that is already serving a data folder, so that a second start can open that one."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from manors import __version__
from manors.cli.common import BadInput

START_SECONDS = 90


@dataclass(frozen=True, slots=True)
class Running:
    url: str
    version: str
    was_starting: bool = False


class InstanceLock:
    """The first server of a data folder holds this, and notes its address beside it while it answers.

    The system frees the lock when the process dies, so a crash leaves nothing to clear up.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = FileLock(folder / "server.lock", timeout=0)
        self._note = folder / "server.json"

    def take(self) -> bool:
        """False if another server holds it."""
        try:
            if not self._lock.is_locked:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock.acquire()
                self._note.unlink(missing_ok=True)
        except Timeout:
            return False
        except OSError:
            pass  # Opening the database will say what is wrong with the folder.
        return True

    def holder(self) -> Running | None:
        """The other server, once it answers. If there is none, or it ends meanwhile, takes the lock."""
        give_up, was_starting = time.monotonic() + START_SECONDS, False
        while not self.take():
            with suppress(OSError, ValueError):  # It is not there yet, or half written.
                note = json.loads(self._note.read_bytes())
                return Running(note["url"], note["version"], was_starting)
            if time.monotonic() > give_up:
                raise BadInput("another Manors is using the data folder, and does not answer. End it first.")
            was_starting = True
            time.sleep(0.1)
        return None

    @contextmanager
    def answering_at(self, url: str) -> Iterator[None]:
        if not self._lock.is_locked:
            yield
            return
        with suppress(OSError):  # On a full disk, old games can still be looked at.
            self._note.write_text(json.dumps({"url": url, "version": __version__}))
        try:
            yield
        finally:
            with suppress(OSError):
                self._note.unlink()

    def close(self) -> None:
        self._lock.release()
