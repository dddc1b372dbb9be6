"""`manors export`, `manors import` and `manors prune`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from manors.cli.common import BadInput, Database, DataDir, data_folder, opened_store

commands = typer.Typer()


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _report(verb: str, counts: Counter[str]) -> None:
    contents = " and ".join(_counted(counts[kind], kind) for kind in ("game", "deck"))
    print(f"{verb} {contents}, with their records and replays.")
    if counts["scores"]:
        print(f"{verb} only the scores of {_counted(counts['scores'], 'more game')}, pruned or damaged.")


@commands.command("export")
def export(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    data_dir: DataDir = None,
    db: Database = None,
) -> None:
    """Write all games, records, decks and replays to one file."""
    from manors.storage import StorageError
    from manors.storage.archive import export_from
    from manors.storage.store import database_url

    try:
        url = database_url(data_folder(data_dir), db)
        if file.resolve() == Path(url.database or "").resolve():
            raise BadInput(f"{file} is the database itself. Export to another file.")
        done = export_from(url, file)
    except StorageError as error:
        raise BadInput(str(error)) from None
    _report("Exported", done.counts)
    if done.lost:
        lost = ", ".join(_counted(count, kind) for kind, count in done.lost.items())
        print(f"Left out, because they are damaged: {lost}.")
    if done.earlier:
        print(f"The export from before the damage is kept as {done.earlier}.")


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
    _report("Imported", counts)
    if counts["diverged"]:
        print(f"Games that differ here, and were kept as they are: {counts['diverged']}.")
