"""`manors deepwail simulate` and `solve`."""

import typer

commands = typer.Typer()
