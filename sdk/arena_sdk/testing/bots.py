"""Turns a name, a path or a class into a bot that is ready to play."""

from functools import cache
from itertools import count
from pathlib import Path

from arena_sdk import loading
from arena_sdk.bot import Bot

AnyBot = type[Bot] | str | Path

MOVE_TIME = 0.1
TIME_BANK = 1.0
"""The arena's default limits, in seconds. Here a bot can read them, but is not held to them."""

_module_numbers = count(1)


def load_bot(bot: AnyBot) -> type[Bot]:
    """The class of an example bot's name, a `.py` file or a bot's folder. Its `on_load` has run, once."""
    if isinstance(bot, str | Path):
        return _loaded(_class_in(_find(bot)))
    if not (isinstance(bot, type) and issubclass(bot, Bot)):
        raise TypeError(
            f"a bot is a Bot class (MyBot, not MyBot()), an example's name or a path, not {bot!r}"
        )
    return _loaded(bot)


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
    return loading.load_bot(file, f"bot_{next(_module_numbers)}")


@cache
def _loaded(bot_class: type[Bot]) -> type[Bot]:
    bot_class.on_load()
    return bot_class
