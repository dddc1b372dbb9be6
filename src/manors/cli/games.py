"""Each game's group of commands, by the name that it is typed as."""

from manors.cli import deepwail, shaky

GAMES = {"shaky": shaky.commands, "deepwail": deepwail.commands}
