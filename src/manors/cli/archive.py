"""`manors export`, `manors import` and `manors prune`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

from manors.cli.common import BadInput, Database, DataDir, data_folder, opened_store

commands = typer.Typer()


def _counted(count: int, noun: str) -> str:
    noun = "deck or manor" if noun == "deck" else noun  # An export keeps both as one kind of entry.
    return f"{count} {noun}" if count == 1 else f"{count} {noun.replace(' or ', 's or ')}s"


def _report(verb: str, counts: Counter[str]) -> None:
    contents = " and ".join(_counted(counts[kind], kind) for kind in ("game", "deck"))
    print(f"{verb} {contents}, with their records and replays.")
    for kind in ("picture", "challenge"):
        if counts[kind]:
            print(f"{verb} {_counted(counts[kind], kind)}.")
    if counts["scores"]:
        print(f"{verb} only the scores of {_counted(counts['scores'], 'more game')}, pruned or damaged.")


@commands.command("export")
def export(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    data_dir: DataDir = None,
    db: Database = None,
) -> None:
    """Write all games, records, decks, manors, pictures, challenges and replays to one file."""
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


@commands.command("prune")
def prune_(
    older_than: Annotated[
        int, typer.Option(min=0, max=100_000, metavar="DAYS", help="Days since a game was last played.")
    ],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would be removed.")] = False,
    data_dir: DataDir = None,
    db: Database = None,
) -> None:
    """Remove old games' reviews and replays, and unused pictures. Scores and the games behind bests stay."""
    from manors.adapters import all_adapters
    from manors.storage import Unavailable
    from manors.storage.pruning import free_pictures, plan_pruning, prune

    adapters = all_adapters()

    def best_score(game: str, category: str) -> Literal["highest", "lowest"] | None:
        return adapters[game].best_score(category) if game in adapters else "highest"

    with opened_store(data_dir, db) as store:
        plan = plan_pruning(store.database, older_than, best_score)
        age = f"last played over {_counted(older_than, 'day')} ago"
        if plan.kept_as_bests:
            print(f"Kept whole, as bests or ghosts: {_counted(plan.kept_as_bests, 'game')} {age}.")
        if not (plan.table_ids or plan.unused_pictures):
            print("There is nothing to remove.")
            return
        if plan.table_ids:
            games = f"{_counted(len(plan.table_ids), 'game')} {age} ({plan.size / 1e6:.1f} MB)"
            print(f"To be removed: the moves, reviews and replays of {games}. Every score stays.")
        if plan.unused_pictures:
            print(f"To be removed: {_counted(plan.unused_pictures, 'picture')} that no deck or game uses.")
        if plan.unfinished:
            print(f"Unfinished games among them, which could not be resumed: {plan.unfinished}.")
        if dry_run or not (yes or _agrees()):
            print("Nothing was removed. --yes removes them without asking.")
            return
        size = store.database.size()
        print(f"Pruned {_counted(prune(store.database, plan), 'game')}.")
        if freed := free_pictures(store.database, plan):
            print(f"Removed {_counted(freed, 'picture')}.")
        try:
            store.database.compact()
        except Unavailable as error:
            print(f"The database could not be made smaller ({error}). New games will use the freed space.")
        else:
            print(f"The database went from {size / 1e6:.1f} MB to {store.database.size() / 1e6:.1f} MB.")


def _agrees() -> bool:
    try:
        return input("Remove them? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        print()
        return False
