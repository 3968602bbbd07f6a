"""Turns a name, a path or a class into a bot that is ready to play."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from arena_sdk.bot import Bot
from arena_sdk.loading import LATER_EXAMPLES, NoBot
from arena_sdk.testing.loaded import class_in, examples, make_ready, scopes_in_play

AnyBot = type[Bot] | str | Path

NO_SCOPE = nullcontext()
_ONLY_PYTHON = "arena_sdk.testing and arena_sdk.learn take only a Python bot, as a .py file or a folder"
_OTHER_PROGRAMS = ("bot.yaml", "Dockerfile")
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz")


def load_bot(bot: AnyBot) -> type[Bot]:
    """Load the class of an example bot, a `.py` file or a folder, and run its `on_load` once.

    As in a sandbox, the bot has its own modules, and runs in its own folder.
    """
    bot_class = class_in(_find(bot)) if isinstance(bot, str | Path) else bot
    if not (isinstance(bot_class, type) and issubclass(bot_class, Bot)):
        raise TypeError(
            f"a bot is a Bot class (MyBot, not MyBot()), an example's name or a path, not {bot!r}"
        )
    make_ready(bot_class)
    return bot_class


def scope_of(bot_class: type[Bot]) -> AbstractContextManager[None]:
    """To be held while the bot plays. The caller's own classes, and the simplest bots, need none."""
    return scopes_in_play.get(bot_class, NO_SCOPE)


def name_of(bot: AnyBot) -> str:
    if isinstance(bot, str | Path):
        file = _find(bot)
        return file.parent.name if file.name == "bot.py" else file.stem
    return bot.__name__


def _place(bot: str | Path) -> Path:
    """The caller's folder is still found if it is named like a later example, or one in another language."""
    path = Path(bot).resolve()
    example = examples().get(bot) if isinstance(bot, str) else None
    reserved = example and bot not in LATER_EXAMPLES and (example / "bot.py").exists()
    return example if example and (reserved or not path.exists()) else path


def _find(bot: str | Path) -> Path:
    path = _place(bot)
    file = path / "bot.py" if path.is_dir() else path
    if file.is_file():
        if file.suffix.lower() in _ARCHIVES:
            raise NoBot(f"{bot} is an archive, and {_ONLY_PYTHON}. Unpack it first.")
        return file
    if any((path / name).exists() for name in _OTHER_PROGRAMS):
        raise FileNotFoundError(
            f"{bot} is a program of its own, and {_ONLY_PYTHON} with a bot.py. "
            "Use `arena match` or `arena.api.match`, which take any bot."
        )
    names = [name for name, folder in examples().items() if (folder / "bot.py").exists()]
    raise FileNotFoundError(f"there is no {file}, and the example bots are {', '.join(names)}")
