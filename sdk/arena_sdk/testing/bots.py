"""Turns a name, a path or a class into a bot that is ready to play."""

import pkgutil
import sys
from functools import cache
from pathlib import Path

from arena_sdk import loading
from arena_sdk.bot import Bot

AnyBot = type[Bot] | str | Path

MOVE_TIME = 0.1
TIME_BANK = 1.0
"""The arena's default limits, in seconds. A bot can read them, but they are not enforced here."""

_files: list[Path] = []
_loaded: set[type[Bot]] = set()


def load_bot(bot: AnyBot) -> type[Bot]:
    """Load the class of an example bot, a `.py` file or a folder, and run its `on_load` once."""
    bot_class = _class_in(_find(bot)) if isinstance(bot, str | Path) else bot
    if not (isinstance(bot_class, type) and issubclass(bot_class, Bot)):
        raise TypeError(
            f"a bot is a Bot class (MyBot, not MyBot()), an example's name or a path, not {bot!r}"
        )
    if bot_class not in _loaded:
        bot_class.on_load()
        _loaded.add(bot_class)
    return bot_class


def name_of(bot: AnyBot) -> str:
    if isinstance(bot, str | Path):
        file = _find(bot)
        return file.parent.name if file.name == "bot.py" else file.stem
    return bot.__name__


def _find(bot: str | Path) -> Path:
    examples = _examples()
    if isinstance(bot, str) and bot in examples:
        return examples[bot]
    path = Path(bot).resolve()
    file = path / "bot.py" if path.is_dir() else path
    if not file.is_file():
        raise FileNotFoundError(f"there is no {file}, and the example bots are {', '.join(examples)}")
    return file


def _examples() -> dict[str, Path]:
    """They lie beside the SDK in a wheel, and one folder higher in a checkout. A sandbox has none."""
    packages = Path(__file__).resolve().parents[2]
    folders = (packages / "arena/_data/example_bots", packages.parent / "example_bots")
    return {file.parent.name: file for folder in folders for file in sorted(folder.glob("*/bot.py"))}


@cache
def _class_in(file: Path) -> type[Bot]:
    _unload_same_names(file.parent)
    _files.append(file)
    return loading.load_bot(file, f"bot_{len(_files)}")


def _unload_same_names(folder: Path) -> None:
    """Otherwise a bot would import an earlier bot's `model.py`, such as its own old version's."""
    names = {module.name for module in pkgutil.iter_modules([str(folder)])}
    earlier = {file.parent for file in _files} - {folder}
    for name, module in list(sys.modules.items()):
        if (top := name.partition(".")[0]) in names:
            origin = Path(getattr(module, "__file__", None) or "")
            if any(origin.with_suffix("").is_relative_to(other / top) for other in earlier if origin.name):
                del sys.modules[name]
