"""The public interface as data. At a release, `python -m tests.support.interface` prints its fixture."""

import contextlib
import inspect
import io
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer.main

from manors import cli, deepwail, envs, shaky

SMALL = Path(__file__).parents[1] / "fixtures" / "decks" / "small.toml"
JSON_COMMANDS = [
    "deepwail check DECK --json",
    "deepwail solve --deck DECK --json",
    "deepwail simulate --deck DECK --bot after:6 --games 10 --seed 1 --json",
    "shaky simulate --game 2 --bots easy,normal --matches 1 --seed 1 --round-limit 0.1 --json",
]


def parameters() -> dict[str, list[str]]:
    """For each public name and each public method: `name=` has a default, and `*name` is by keyword only."""
    found = {}
    for package in (shaky, deepwail, envs):
        for name in package.__all__:
            value = getattr(package, name)
            found[f"{package.__name__}.{name}"] = _parameters(value)
            for member in dir(value) if inspect.isclass(value) else ():
                if not member.startswith("_"):
                    method = inspect.getattr_static(value, member, None)
                    found[f"{package.__name__}.{name}.{member}"] = _parameters(method)
    return found


def _parameters(value: Any) -> list[str]:
    try:
        signature = inspect.signature(value.__func__ if isinstance(value, classmethod) else value)
    except (TypeError, ValueError):
        return []
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + name + "=" * (each.default is not each.empty)
        for name, each in signature.parameters.items()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def documented(found: dict[str, list[str]], manual: str) -> dict[str, list[str]]:
    """Only what the manual names is public, and only what it calls has parameters that are."""
    last_names = {path: path.rpartition(".")[2] for path in found}
    return {
        path: found[path] if f"{name}(" in manual else []
        for path, name in last_names.items()
        if re.search(rf"[`.]{name}\b", manual)
    }


def flags(command: Any = None, path: str = "manors") -> Iterator[str]:
    command = command or typer.main.get_command(cli.app)
    yield from (f"{path} {flag}" for each in command.params for flag in each.opts if flag.startswith("-"))
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def printed_keys(command: str) -> list[str]:
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        cli.main([str(SMALL) if word == "DECK" else word for word in command.split()])
    return sorted(set(_keys(json.loads(printed.getvalue()))))


def _keys(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}{key}"
            yield from _keys(inner, f"{path}{key}.")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, path)


def routes(description: dict[str, Any]) -> list[str]:
    return [
        f"{method.upper()} {path}" for path, methods in description["paths"].items() for method in methods
    ]


if __name__ == "__main__":
    import httpx

    from tests.support.server import running_server

    with tempfile.TemporaryDirectory() as folder, running_server(Path(folder)) as server:
        described = httpx.get(f"{server.url}/openapi.json").json()
    interface = {
        "parameters": documented(parameters(), Path("docs/library.md").read_text(encoding="utf-8")),
        "flags": list(flags()),
        "keys": {command: printed_keys(command) for command in JSON_COMMANDS},
        "routes": routes(described),
    }
    print(json.dumps(interface, indent=1))
