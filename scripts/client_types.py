"""Write the client's JSDoc types from the server's: `.venv/bin/python scripts/client_types.py`.

A module of `manors` takes part by naming a file under `web/static/`, as in `CLIENT_TYPES = "nim/types.js"`.
That file gets a typedef for each of the module's TypedDicts, and for the TypedDicts and enums that they use.
A class that has its own way to become JSON says what it becomes, as in `client_type = "string"`.
"""

import importlib
import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from enum import Enum
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

SOURCE = Path(__file__).parents[1] / "src"
STATIC = SOURCE / "manors" / "web" / "static"
HEADER = "// Written by scripts/client_types.py from"

_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "any"}


class TypesFile:
    """The typedefs of one JavaScript file. `homes` gives the file of each module that takes part."""

    def __init__(self, path: str, homes: Mapping[str, str]) -> None:
        self._path = path
        self._homes = homes
        self._classes: dict[str, type] = {}
        self._typedefs: dict[str, str] = {}

    def text(self) -> str:
        modules = ", ".join(sorted(name for name, path in self._homes.items() if path == self._path))
        typedefs = [self._typedefs[name] for name in sorted(self._typedefs)]
        return "\n\n".join([f"{HEADER} {modules}. Do not edit.", *typedefs, "export {};\n"])

    def spell(self, hint: Any) -> str:
        """A Python type in TypeScript's words. The classes in it get their typedefs."""
        origin, arguments = get_origin(hint), get_args(hint)
        if hint in _PLAIN:
            return _PLAIN[hint]
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.spell, arguments)))
        if origin in (list, Sequence) or (origin is tuple and arguments[-1] is ...):
            item = self.spell(arguments[0])
            return f"({item})[]" if "|" in item else f"{item}[]"
        if origin is tuple:
            return f"[{', '.join(map(self.spell, arguments))}]"
        if origin in (dict, Mapping):
            return f"Record<string, {self.spell(arguments[1])}>"
        if hasattr(hint, "client_type"):
            return str(hint.client_type)
        if is_typeddict(hint) or (isinstance(hint, type) and issubclass(hint, Enum)):
            return self._name(hint)
        raise TypeError(f"{self._path}: {hint!r} has no form in JSON.")

    def _name(self, cls: type) -> str:
        name, home = cls.__name__, self._homes.get(cls.__module__, self._path)
        if home != self._path and is_typeddict(cls):
            relative = posixpath.relpath(home, posixpath.dirname(self._path) or ".")
            return f'import("{relative if relative.startswith(".") else "./" + relative}").{name}'
        if name not in self._classes:
            self._classes[name] = cls  # First, since a type may hold itself.
            self._typedefs[name] = self._typedef(cls)
        elif self._classes[name] is not cls:
            raise TypeError(f"{self._path}: {cls!r} and {self._classes[name]!r} share a name.")
        return name

    def _typedef(self, cls: Any) -> str:
        if issubclass(cls, Enum):
            values = " | ".join(json.dumps(member.value) for member in cls)
            return f"/** @typedef {{{values}}} {cls.__name__} */"
        lines = ["/**", f" * @typedef {{object}} {cls.__name__}"]
        marked = get_type_hints(cls, include_extras=True)
        for key, hint in get_type_hints(cls).items():
            is_optional = key in cls.__optional_keys__ or get_origin(marked[key]) is NotRequired
            lines.append(f" * @property {{{self.spell(hint)}}} {f'[{key}]' if is_optional else key}")
        return "\n".join([*lines, " */"])


def typed_modules() -> list[ModuleType]:
    return [
        importlib.import_module(".".join(path.relative_to(SOURCE).with_suffix("").parts))
        for path in sorted(SOURCE.rglob("*.py"))
        if re.search(r"^CLIENT_TYPES = ", path.read_text("utf-8"), re.MULTILINE)
    ]


def client_types(modules: Sequence[ModuleType]) -> dict[str, str]:
    """The text of each file, by its path under `STATIC`."""
    homes = {module.__name__: module.CLIENT_TYPES for module in modules}
    files = {path: TypesFile(path, homes) for path in homes.values()}
    for module in modules:
        for value in vars(module).values():
            if is_typeddict(value) and value.__module__ == module.__name__:
                files[module.CLIENT_TYPES].spell(value)
    return {path: file.text() for path, file in files.items()}


if __name__ == "__main__":
    for path, text in client_types(typed_modules()).items():
        (STATIC / path).write_text(text, "utf-8", newline="\n")
