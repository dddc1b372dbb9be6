"""`manors shaky`."""

import typer

from manors.cli.shaky import check, simulate

commands = typer.Typer(help="Shaky Manor, the race.", no_args_is_help=True)
commands.add_typer(check.commands)
commands.add_typer(simulate.commands)
