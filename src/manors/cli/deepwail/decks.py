"""`manors deepwail check` and `print`."""

import typer

commands = typer.Typer()
