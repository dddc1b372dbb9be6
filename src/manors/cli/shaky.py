"""`manors shaky`."""

import typer

commands = typer.Typer()
