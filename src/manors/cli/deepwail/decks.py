"""`manors deepwail check` and `print`."""

from pathlib import Path
from typing import Annotated

import typer

from manors.cli.common import AsJson, BadInput, print_json
from manors.deepwail.cards import Deck, effects_of
from manors.deepwail.decks.draft import DeckError
from manors.deepwail.decks.reading import inspect_file

commands = typer.Typer()


@commands.command()
def check(
    file: Annotated[Path, typer.Argument(help="A TOML, CSV, TSV, XLSX or ODS file.")],
    as_json: AsJson = False,
) -> None:
    """Read a deck, and show its cards or every problem with it."""
    try:
        deck, draft = inspect_file(file)
    except DeckError as error:
        raise BadInput(str(error)) from error
    if as_json:
        print_json(deck.to_dict())
    else:
        _show(deck, draft.ignored_columns)


def _show(deck: Deck, ignored_columns: list[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    numbers = (Column(title, justify="right") for title in ("Copies", "EP"))
    table = Table("Kind", Column("Name", overflow="fold"), *numbers, "What it does", box=box.SIMPLE_HEAD)
    for card in deck.cards:
        sides = ("CALM: ", "TERRIFIED: ") if card.kind == "character" else ("",)
        does = [
            side + effect.sentence for side, effect in zip(sides, effects_of(card), strict=True) if effect
        ]
        table.add_row(card.kind, card.name, str(card.copies), str(getattr(card, "ep", "")), "\n".join(does))
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(table)
    if ignored_columns:
        console.print(f"Columns passed over: {', '.join(ignored_columns)}.")
    if deck.by_hand:
        console.print(f"Played by hand, so there is no coach and no bot: {', '.join(deck.by_hand)}.")
    console.print(f"{deck.name} is ready to play: {deck.size} cards, {len(deck.cards)} of them different.")
