"""Loads a bot's file into a scope of its own, as a class that any code can call and pickle. Private."""

import importlib
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any
from urllib.parse import quote, unquote

from arena_sdk import loading
from arena_sdk.bot import Bot
from arena_sdk.testing.scope import Scope
from arena_sdk.testing.self_contained import is_self_contained

_HOOKS = ("__init__", "on_load", "on_start", "play", "play_many", "on_end")
_NO_DATA = ("__pycache__", ".pytest_cache", ".git", ".venv", "requirements.txt", "README.md")

scopes: dict[type[Bot], Scope] = {}
scopes_in_play: dict[type[Bot], Scope] = {}
_classes: dict[Path, type[Bot]] = {}
_loaded_by_the_caller: list[Scope] = []
_ready: set[type[Bot]] = set()


def class_in(file: Path) -> type[Bot]:
    """The file is run only once."""
    if file not in _classes:
        _classes[file] = _load(file)
    if (scope := scopes[_classes[file]]) not in _lenders():
        _lenders().append(scope)
    return _classes[file]


def make_ready(bot_class: type[Bot]) -> None:
    """Run `on_load`, once in each process."""
    if bot_class not in _ready:
        bot_class.on_load()
        _ready.add(bot_class)


def examples() -> dict[str, Path]:
    found = (each for folder in loading.EXAMPLE_FOLDERS for each in sorted(folder.glob("[a-z]*")))
    return {each.name: each for each in found if each.is_dir()}


def _example_name(file: Path) -> str | None:
    return file.parent.name if examples().get(file.parent.name, Path()) / "bot.py" == file else None


def _load(file: Path) -> type[Bot]:
    # The arena renames a single file to bot.py. Here it may want to import a bot.py that lies beside it.
    main = "bot" if file.name == "bot.py" or not file.with_name("bot.py").exists() else f"bot_{file.stem}"
    example = _example_name(file)
    scope = Scope(file.parent, main, has_data=_has_data(file))
    with scope, _requirements_named(file):
        bot_class = loading.load_bot(file, main)
        module = sys.modules[bot_class.__module__]
    alias = loading.LOADED + quote(example or file.as_posix(), safe="/:").replace(".", "%2E")
    sys.modules[alias] = module
    if bot_class not in scopes:
        scopes[bot_class] = scope
        # The examples open files only by their whole paths.
        if not example and not is_self_contained(scope.modules):
            scopes_in_play[bot_class] = scope
            _bind_hooks(bot_class, scope)
        _rename_module(bot_class, alias)
    return bot_class


@contextmanager
def _requirements_named(file: Path) -> Iterator[None]:
    """Nothing installs an example's requirements here, and its user may not know that it has any."""
    try:
        yield
    except ModuleNotFoundError as error:
        listed = file.with_name("requirements.txt")
        if (example := _example_name(file)) and listed.exists():
            error.add_note(
                f"The example bot {example} needs {', '.join(listed.read_text(encoding='utf-8').split())}. "
                "For a bot, write that in its requirements.txt. On your own machine, install it with pip."
            )
        raise


def _has_data(file: Path) -> bool:
    """Whether a relative path could lead to something of the bot's. A single file comes with nothing else."""
    others = (each for each in file.parent.iterdir() if each.name not in _NO_DATA)
    return file.name == "bot.py" and any(each.suffix != ".py" for each in others)


def _bind_hooks(bot_class: type[Bot], scope: Scope) -> None:
    """So the bot is in its scope even when a subclass or another bot calls it."""
    for base in bot_class.__mro__:
        if base.__module__.partition(".")[0] in scope.names:
            for name in _HOOKS:
                hook = vars(base).get(name)
                if isinstance(hook, classmethod | staticmethod):
                    setattr(base, name, type(hook)(_bound(hook.__func__, scope)))
                elif isinstance(hook, FunctionType):
                    setattr(base, name, _bound(hook, scope))


def _bound(hook: Callable[..., Any], scope: Scope) -> Callable[..., Any]:
    @wraps(hook)
    def in_scope(*arguments: Any, **keywords: Any) -> Any:
        if Scope.active is scope:
            return hook(*arguments, **keywords)
        with scope:
            return hook(*arguments, **keywords)

    return in_scope


def _rename_module(bot_class: type[Bot], alias: str) -> None:
    """pickle writes a class as its module and its name. Importing the alias loads the bot, in any process."""
    line = vars(bot_class).get("__firstlineno__")
    bot_class.__module__ = alias
    if line:  # Python 3.13 has just deleted it, and `inspect.getsource` needs it.
        bot_class.__firstlineno__ = line  # type: ignore[attr-defined]


def _lenders() -> list[Scope]:
    return Scope.active.loaded if Scope.active else _loaded_by_the_caller


class _Finder:
    """Imports an alias. It also lets code that has loaded a bot import that bot's modules."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.startswith(loading.LOADED):
            return ModuleSpec(name, _AliasLoader())
        if path is not None or target or (Scope.active and name in Scope.active.names):
            return None
        lender = next((scope for scope in reversed(_lenders()) if scope.lends(name)), None)
        return ModuleSpec(name, _Lender(lender)) if lender else None


class _AliasLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        given = unquote(module.__name__.removeprefix(loading.LOADED))
        file = examples()[given] / "bot.py" if given in examples() else Path(given)
        if not file.is_file():
            raise ImportError(f"a pickled bot is loaded from its file, but there is no {file}")
        make_ready(class_in(file))


class _Lender(Loader):
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def exec_module(self, module: ModuleType) -> None:
        top = module.__name__
        with self._scope:
            importlib.import_module(top)
        own = self._scope.modules
        sys.modules.update({name: own[name] for name in own if name.partition(".")[0] == top})


sys.meta_path.insert(0, _Finder())
