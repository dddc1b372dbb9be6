"""`manors export` and `manors import`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from manors.cli.common import BadInput, Database, DataDir, opened_store

commands = typer.Typer()


def _contents(counts: Counter[str]) -> str:
    return " and ".join(f"{counts[kind]} {kind}{'s' * (counts[kind] != 1)}" for kind in ("game", "deck"))


@commands.command("export")
def export(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    data_dir: DataDir = None,
    db: Database = None,
) -> None:
    """Write all games, records, decks and replays to one file."""
    from manors.storage.archive import export_all

    with opened_store(data_dir, db) as store:
        if file.resolve() == Path(store.database.url.database or "").resolve():
            raise BadInput(f"{file} is the database itself. Export to another file.")
        counts = export_all(store.database, file)
    print(f"Exported {_contents(counts)}, with their records and replays.")
    if counts["damaged"]:
        print(f"Left out, because they are damaged: {counts['damaged']}.")


@commands.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A file from `manors export`.")],
    data_dir: DataDir = None,
    db: Database = None,
) -> None:
    """Add what is new in an exported file."""
    from manors.storage.archive import import_all

    with opened_store(data_dir, db) as store:
        counts = import_all(store.database, file)
    print(f"Imported {_contents(counts)}, with their records and replays.")
    if counts["diverged"]:
        print(f"Games that differ here, and were kept as they are: {counts['diverged']}.")
