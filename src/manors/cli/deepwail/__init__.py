"""`manors deepwail`."""

import typer

from manors.cli.deepwail import analysis, decks, play

commands = typer.Typer(help="A Night in Deepwail Manor, the card game.", no_args_is_help=True)
for group in (play, analysis, decks):
    commands.add_typer(group.commands)
