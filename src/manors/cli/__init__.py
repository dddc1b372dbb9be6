"""The `manors` command. Each command imports what it needs when it runs, so that all start quickly."""

import io
import sys

import typer

from manors import __version__
from manors.cli import archive, loadtest, serve
from manors.cli.common import BadInput, checked_output
from manors.cli.games import GAMES

app = typer.Typer(
    help="Haunted tabletop games. With no command, serves them to your browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(serve.commands)
for name, commands in GAMES.items():
    app.add_typer(commands, name=name)
app.add_typer(archive.commands)
app.add_typer(loadtest.commands)


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows pipe cannot take every card's name.
        sys.stdout.reconfigure(errors="replace")
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")):
        arguments = ["serve", *arguments]
    try:
        with checked_output():
            if arguments == ["--version"]:
                print(__version__)
                return
            sys.exit(app(arguments, prog_name="manors", standalone_mode=False) or 0)
    except (BadInput, typer.TyperException) as error:
        message = getattr(error, "format_message", error.__str__)()
        print(message if message.startswith("Usage:") else f"manors: {message}", file=sys.stderr)
        sys.exit(2)
    except typer.Abort:
        sys.exit(130)
