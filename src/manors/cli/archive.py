"""`manors export` and `manors import`."""

import typer

commands = typer.Typer()
