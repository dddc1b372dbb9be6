"""Bots that someone wrote, named on the command line as module:Class."""

import importlib
import importlib.util
import inspect
import random
import sys
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType

import manors
from manors.cli.common import BadInput
from manors.shaky.bots import Bot
from manors.spelling import suggestion

_OUR_CODE = Path(manors.__file__).parent


def bot_class(name: str) -> type[Bot]:
    """The module is looked for in the working folder first. A Python file's path will do as well."""
    source, _, class_name = (part.strip() for part in name.rpartition(":"))
    is_file = source.endswith(".py")
    if not (class_name.isidentifier() and (is_file or all(map(str.isidentifier, source.split("."))))):
        raise BadInput(f"--bots: write a bot of your own as module:Class, not {name!r}.")
    with running_own_code(f"importing {source}"):
        module = _run_file(Path(source).resolve()) if is_file else _import(source)
    found = getattr(module, class_name, None)
    if found is None:
        bots = [key for key, value in vars(module).items() if _is_bot_class(value) and value is not Bot]
        place = getattr(module, "__file__", None) or source
        raise BadInput(f"--bots: {place} has no {class_name}. {suggestion(class_name, bots)}".strip())
    if not _is_bot_class(found):
        raise BadInput(f"--bots: {name} is not a subclass of manors.shaky.Bot.")
    if inspect.isabstract(found):
        raise BadInput(f"--bots: {name} needs a method race(self, sight).")
    bot: type[Bot] = found
    return bot


def new_bot(bot_class: type[Bot], rng: random.Random) -> Bot:
    """It is made with no arguments. It has its luck first, since its `__init__` may draw on it."""
    with running_own_code(f"{bot_class.__name__}()"):
        bot = bot_class.__new__(bot_class)
        vars(bot)["rng"] = rng
        bot_class.__init__(bot)
    return bot


@contextmanager
def running_own_code(doing: str) -> Iterator[None]:
    """What it prints goes to standard error, clear of the JSON. What it raises is told with its place."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except BadInput:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]  # The first is this function's.
        own = [
            each
            for each in frames
            if Path(each.filename).is_file() and _OUR_CODE not in Path(each.filename).parents
        ]
        place = "".join(f"\n  {each.filename}, line {each.lineno}, in {each.name}" for each in own[-5:])
        raise BadInput(f"{doing} failed: {type(error).__name__}: {error}{place}") from error


def _import(name: str) -> ModuleType:
    sys.path.insert(0, str(Path.cwd()))
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # It is one that the bot's module imports.
        raise BadInput(f"--bots: there is no module {name} in {Path.cwd()}, nor installed.") from None


def _run_file(path: Path) -> ModuleType:
    """Under a name of its own, so that old/bot.py and new/bot.py can race each other."""
    name = f"{path.stem}_{zlib.crc32(bytes(path)):x}"
    spec = importlib.util.spec_from_file_location(name, path)
    if not (path.is_file() and spec and spec.loader):
        raise BadInput(f"--bots: there is no file {path}.")
    sys.path.insert(0, str(path.parent))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _is_bot_class(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Bot)
