"""Finds the bot in a `bot.py`. Private."""

import importlib.util
import inspect
import sys
from pathlib import Path

from arena_sdk.bot import Bot


class NoBot(Exception):
    """The file does not hold exactly one bot."""


def load_bot(path: Path, module_name: str = "bot") -> type[Bot]:
    """Run a `.py` file, or a folder's `bot.py`, and return its bot. Files beside it can be imported."""
    file = (path / "bot.py" if path.is_dir() else path).resolve()
    spec = importlib.util.spec_from_file_location(module_name, file)
    if spec is None or spec.loader is None:
        raise NoBot(f"{file.name} is no Python file.")
    module = sys.modules[module_name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(file.parent))
    spec.loader.exec_module(module)

    found = {value for value in vars(module).values() if inspect.isclass(value) and issubclass(value, Bot)}
    theirs = {bot for bot in found if not bot.__module__.startswith("arena_sdk.")}
    candidates = {bot for bot in theirs if bot.__module__ == module_name} or theirs
    # A class that another here builds on is a part of that bot, and no bot of its own.
    bots = [bot for bot in candidates if not any(bot in other.__mro__[1:] for other in candidates)]
    if not bots:
        raise NoBot(f"{file.name} has no Bot class. Write one, starting with `class MyBot(Bot):`.")
    if len(bots) > 1:
        names = ", ".join(sorted(bot.__name__ for bot in bots))
        raise NoBot(
            f"{file.name} has several Bot classes ({names}). Keep one, and move the rest to another file."
        )
    return bots[0]
