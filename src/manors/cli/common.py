"""Options and output that commands share."""

import errno
import json
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from manors.storage import Store

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
DataDir = Annotated[
    Path | None,
    typer.Option(envvar="MANORS_DATA_DIR", help="Where games are kept.", show_default="your data folder"),
]
Database = Annotated[
    str | None,
    typer.Option(
        "--db", envvar="MANORS_DB", help="A postgresql:// URL.", show_default="SQLite in the data folder"
    ),
]


class BadInput(Exception):
    """Ends the command with this message on standard error, and exit code 2."""


def data_folder(chosen: Path | None = None) -> Path:
    from platformdirs import user_data_path

    return Path(chosen or os.environ.get("MANORS_DATA_DIR") or user_data_path("manors", appauthor=False))


@contextmanager
def opened_store(data_dir: Path | None, url: str | None) -> Iterator["Store"]:
    from manors.storage import StorageError, open_store

    try:
        with closing(open_store(data_folder(data_dir), url)) as store:
            yield store
    except StorageError as error:
        raise BadInput(str(error)) from None


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, allow_nan=False))


@contextmanager
def checked_output() -> Iterator[None]:
    """A full device becomes `BadInput`, and a pipe whose reader has left ends the command quietly."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE):
            raise
        sys.stdout = None  # Or Python would try to write the rest as it exits, and complain again.
        if error.errno == errno.EPIPE:
            sys.exit(1)
        raise BadInput(f"cannot write {error.filename or 'the output'} ({error.strerror}).") from None
