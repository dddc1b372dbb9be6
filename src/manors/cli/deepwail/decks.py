"""`manors deepwail check`, `print` and `pack`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from manors.cli.common import AsJson, BadInput, print_json
from manors.cli.deepwail.options import DeckFile, open_deck, open_file
from manors.deepwail.cards import Deck, effects_of
from manors.deepwail.decks.archive import to_zip
from manors.deepwail.decks.checking import left_out
from manors.deepwail.decks.draft import Draft
from manors.deepwail.faces import face
from manors.deepwail.printing.options import Paper, PrintFormat, PrintLayout, PrintOptions

commands = typer.Typer()


@commands.command()
def check(
    file: Annotated[
        Path, typer.Argument(help="A TOML, CSV, TSV, XLSX, ODS or ZIP file, or a built-in deck's id.")
    ],
    as_json: AsJson = False,
) -> None:
    """Read a deck, and show its cards or every problem with it."""
    deck, draft = open_file(file)
    if as_json:
        print_json(deck.to_dict())
    else:
        _show(deck, draft)


@commands.command("print")
def print_deck(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file to write.", show_default="deepwail.pdf or .zip"),
    ] = None,
    deck_file: DeckFile = None,
    form: Annotated[
        PrintFormat,
        typer.Option(
            "--format", case_sensitive=False, help="Or a ZIP of PNG cards, or of Tabletop Simulator sheets."
        ),
    ] = PrintFormat.PDF,
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.A4,
    layout: Annotated[
        PrintLayout, typer.Option(case_sensitive=False, help="Backs on the other side, or beside a fold.")
    ] = PrintLayout.DUPLEX,
    ink_saving: Annotated[bool, typer.Option("--ink-saving", help="Outlines on white.")] = False,
    rules_card: Annotated[bool, typer.Option(help="Add a card with the rules and ranks.")] = True,
    offset_x: Annotated[float, typer.Option(metavar="MM", help="Move duplex backs to the right.")] = 0,
    offset_y: Annotated[float, typer.Option(metavar="MM", help="Move duplex backs down.")] = 0,
    language: Annotated[str, typer.Option(metavar="CODE", help="Of the cards, such as de, es or fr.")] = "en",
) -> None:
    """Make a PDF of a deck's cards, to print and cut, or pictures of them."""
    from manors.deepwail.printing.document import warnings
    from manors.deepwail.printing.formats import WRITERS

    deck = open_deck(deck_file)
    try:
        options = PrintOptions(paper, layout, ink_saving, rules_card, offset_x, offset_y, language)
    except ValueError as error:
        raise BadInput(str(error)) from error
    output = output or Path(f"deepwail.{form.suffix}")
    _write(output, WRITERS[form](deck, options), deck_file)
    for warning in warnings(deck):
        print(f"Warning: {warning}", file=sys.stderr)
    advice = " Print it at actual size." if form is PrintFormat.PDF else ""
    print(f"Wrote {deck.size + rules_card} cards to {output}.{advice}")


@commands.command()
def pack(
    file: Annotated[Path, typer.Argument(help="A deck file, with its pictures beside it.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")] = Path("deck.zip"),
) -> None:
    """Put a deck and its pictures into one ZIP file, to upload or to pass on."""
    deck = open_deck(file)
    _write(output, to_zip(deck), file)
    print(f"Wrote {deck.name} to {output}. Pictures of its own: {len(deck.pictures)}.")


def _write(output: Path, data: bytes, deck_file: Path | None) -> None:
    try:
        if deck_file and deck_file.exists() and output.exists() and output.samefile(deck_file):
            raise BadInput(f"{output} is the deck itself. Choose another name with --output.")
        output.write_bytes(data)
    except OSError as error:
        raise BadInput(f"{output} cannot be written: {error.strerror}.") from error


def _show(deck: Deck, draft: Draft) -> None:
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
        does += filter(None, [face(card)["bonus_text"]])
        table.add_row(
            card.kind,
            card.name,
            str(card.copies),
            "" if (ep := face(card)["ep"]) is None else str(ep),
            "\n".join(does),
        )
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(table)
    if deck.own_ranks:
        console.print(f"Ranks: {', '.join(f'{rank.name} from {rank.ep} EP' for rank in deck.own_ranks)}.")
    if draft.ignored_columns:
        console.print(f"Columns passed over: {', '.join(draft.ignored_columns)}.")
    for remark in left_out(draft):
        console.print(str(remark))
    if deck.by_hand:
        console.print(f"Played by hand, so there is no coach and no bot: {', '.join(deck.by_hand)}.")
    console.print(f"{deck.name} is ready to play: {deck.size} cards, {len(deck.cards)} of them different.")
