"""`manors loadtest`."""

import typer

commands = typer.Typer()
