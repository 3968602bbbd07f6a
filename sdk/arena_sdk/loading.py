"""Finds the bot in a `bot.py`. Private."""

import importlib.util
import inspect
import re
import sys
import traceback
from pathlib import Path

from arena_sdk.bot import Bot

LOADED = "arena_sdk.testing.bot:"
"""Begins the `__module__` of a class that `testing.load_bot` returns. The rest says where its file is."""
CHECK_ORDERS = ".arena/check"
"""`arena check` adds this to a bot's files to turn `host_use` on. A bot's own `.arena` is always left out."""
SLOWED = "slowed"
"""The line in `host_use`'s notes which says that watching took enough time to show on the bot's clock."""
DEBUGGER_QUIT = 130
"""The exit code of a bot whose process was ended by `quit` in the debugger."""
WINDOWS_MODULES = ("msvcrt", "winreg", "winsound")
SDK_FOLDER = Path(__file__).resolve().parent
EXAMPLE_FOLDERS = (SDK_FOLDER.parent / "arena/_data/example_bots", SDK_FOLDER.parent.parent / "example_bots")
"""The example bots lie beside the SDK in a wheel, and one folder higher in a checkout or an image."""
LATER_EXAMPLES = ("champion", "monte_carlo")
"""Users may have had bots of these names before the examples came, so their own bots keep the names."""


class NoBot(Exception):
    """The file does not hold exactly one bot."""


def says_no_bot(output: str) -> bool:
    """Whether a sandbox's output ends with the message of a `NoBot`."""
    return re.match(r"bot\.py has (no|several) Bot class", output.strip().rpartition("\n")[2]) is not None


def load_bot(path: Path, module_name: str = "bot") -> type[Bot]:
    """Run a `.py` file, or a folder's `bot.py`, and return its bot. Files beside it can be imported."""
    file = (path / "bot.py" if path.is_dir() else path).resolve()
    spec = importlib.util.spec_from_file_location(module_name, file)
    if spec is None or spec.loader is None:
        raise NoBot(f"{file.name} is not a Python file.")
    module = sys.modules[module_name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(file.parent))
    spec.loader.exec_module(module)

    found = {value for value in vars(module).values() if inspect.isclass(value) and issubclass(value, Bot)}
    theirs = {bot for bot in found if not _is_the_sdks(bot)}
    candidates = {bot for bot in theirs if bot.__module__ == module_name} or theirs
    # A class that another here builds on is a part of that bot, not a separate bot.
    bots = [bot for bot in candidates if not any(bot in other.__mro__[1:] for other in candidates)]
    if not bots:
        raise NoBot(f"{file.name} has no Bot class. Write one, starting with `class MyBot(Bot):`.")
    if len(bots) > 1:
        names = ", ".join(sorted(bot.__name__ for bot in bots))
        raise NoBot(
            f"{file.name} has several Bot classes ({names}). Keep one, and move the rest to another file."
        )
    return bots[0]


def _is_the_sdks(bot_class: type[Bot]) -> bool:
    return bot_class.__module__.startswith("arena_sdk.") and not bot_class.__module__.startswith(LOADED)


def hidden_file(error: BaseException) -> str | None:
    """The bot's file, such as `queue.py`, that a loaded module shadowed and so caused `error`."""
    if isinstance(error, ImportError):
        module: object = sys.modules.get(error.name or "")
    else:
        module = error.obj if isinstance(error, AttributeError) else None
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if not frames or not inspect.ismodule(module):
        return None
    file = Path(frames[-1].f_code.co_filename).parent / f"{module.__name__}.py"
    return file.name if file.is_file() and str(file) != getattr(module, "__file__", None) else None
