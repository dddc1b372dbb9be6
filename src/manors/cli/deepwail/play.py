"""`manors deepwail play`."""

import typer

commands = typer.Typer()
