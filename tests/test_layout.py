"""import-linter holds the Python imports. This holds the rest: templates, scripts, styles and strings."""

import re
from pathlib import Path

import manors
from manors.adapters import all_adapters

PACKAGE = Path(manors.__file__).parent
LISTS_OF_GAMES = {"adapters/__init__.py", "web/games.py", "cli/games.py"}
# The package's docstring lists the public library, and the catalogues hold every game's text.
MAY_NAME_A_GAME = ("envs/", "cli/loadtest/", "storage/migrations/", "locale/", "__init__.py")
SOURCE = {".py", ".js", ".css", ".html"}


def test_outside_its_own_folders_only_the_three_lists_name_a_game():
    games = set(all_adapters())
    naming = {
        name
        for path in PACKAGE.rglob("*")
        if path.suffix in SOURCE
        and not (name := path.relative_to(PACKAGE).as_posix()).startswith(MAY_NAME_A_GAME)
        and games.isdisjoint(name.removesuffix(".py").split("/"))
        and re.search("|".join(games), path.read_text(encoding="utf-8"), re.IGNORECASE)
    }
    assert naming == LISTS_OF_GAMES
