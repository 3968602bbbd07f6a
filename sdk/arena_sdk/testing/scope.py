"""Gives a bot in this process what it has in a sandbox: its own modules and its own working folder. Private.

Modules keep their plain names, such as `helper`, because pickled models name them. So they are swapped in
and out of `sys.modules`.
"""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import ClassVar

from arena_sdk.testing.module_names import comes_from, is_compiled, own_names, plain_folders

_LOCK = RLock()
"""The working folder and `sys.modules` belong to the whole process, so threads take turns."""
_UNKNOWN: tuple[int, set[str]] = (-1, set())


class Scope:
    """A context manager for a bot's code to run in. It is re-entrant, and cheap enough for every turn."""

    active: ClassVar["Scope | None"] = None

    def __init__(self, folder: Path, main: str, *, has_data: bool) -> None:
        """`main` names the module of the bot's file, which is never shared with the caller.

        Changing the working folder takes longer than a simple bot's turn, so it is done only with `has_data`.
        """
        self.modules: dict[str, ModuleType] = {}
        self.names = {main}
        """Those of its top-level modules, whether they are imported yet or not."""
        self.path: list[str] = []
        self.loaded: list[Scope] = []
        """The bots that this one has loaded."""
        self._folder = folder
        self._main = main
        self._cwd = str(folder) if has_data else ""
        self._outer_cwd = ""
        self._depth = 0
        self._clashes: dict[Scope | None, tuple[int, set[str]]] = {}
        """For each scope that it was entered from: the size of `sys.modules` then, and the names to hide."""
        self._add_to_path(str(folder))

    def __enter__(self) -> None:
        _LOCK.acquire()
        self._depth += 1
        if self._depth > 1:
            return
        self._outer, Scope.active = Scope.active, self
        modules = sys.modules
        size, clashes = self._clashes.get(self._outer, _UNKNOWN)
        if size != len(modules):
            clashes = self._find_clashes()
        self._hidden: dict[str, ModuleType] = {}
        for name in clashes:
            if name in modules:
                self._hidden[name] = modules.pop(name)
        modules.update(self.modules)
        self._size_inside = len(modules)
        sys.path[:0] = self.path
        self._path_inside = sys.path.copy()
        if self._cwd:
            self._outer_cwd = _change_folder(self._cwd)

    def __exit__(self, *_: object) -> None:
        try:
            self._depth -= 1
            if self._depth:
                return
            Scope.active = self._outer
            modules = sys.modules
            if sys.path == self._path_inside:
                del sys.path[: len(self.path)]
            else:
                self._keep_path()
            if len(modules) != self._size_inside:
                self.modules = {name: modules[name] for name in self._with_our_names()}
                self._clashes.clear()
            for name in self.modules:
                modules.pop(name, None)
            modules.update(self._hidden)
            if self._outer_cwd:
                self._cwd = _change_folder(self._outer_cwd) or self._cwd
        finally:
            _LOCK.release()

    def _with_our_names(self) -> list[str]:
        return [name for name in list(sys.modules) if name.partition(".")[0] in self.names]

    def _find_clashes(self) -> set[str]:
        """Two kinds of the caller's modules are shared with the bot.

        Those from the bot's own files, so that a test can patch them. And compiled libraries of which the
        bot has a copy, since most cannot be loaded twice.
        """
        theirs = {name: sys.modules[name] for name in self._with_our_names()}
        compiled = {name.partition(".")[0] for name, module in theirs.items() if is_compiled(module)}
        for name, module in theirs.items():
            top = name.partition(".")[0]
            package = theirs.get(top)
            shared = top in compiled or comes_from(getattr(package, "__spec__", None), self.path)
            if shared and top != self._main and self.modules.get(top, package) is package:
                self.modules[name] = module
        clashes = {*theirs, *self.names}
        self._clashes[self._outer] = len(sys.modules), clashes
        return clashes

    def _keep_path(self) -> None:
        """A folder of its own that the bot put on the path is its alone. Others are left for all."""
        for entry in self.path:
            if entry in sys.path:
                sys.path.remove(entry)
        before = self._path_inside[len(self.path) :]
        for entry in sys.path.copy():
            folder = Path(entry).resolve()
            is_new = sys.path.count(entry) > before.count(entry)
            if is_new and folder.is_relative_to(self._folder):
                sys.path.remove(entry)
                sys.path_importer_cache.pop(entry, None)  # "lib" is another folder for the next bot
                self._add_to_path(str(folder))
        self._size_inside = -1

    def _add_to_path(self, folder: str) -> None:
        if folder not in self.path:
            self.path.append(folder)
            self.names |= own_names(folder)
            for name, package in plain_folders(folder).items():
                if not comes_from(getattr(sys.modules.get(name), "__spec__", None), [folder]):
                    self.modules.setdefault(name, package)
                self.names.add(name)

    def lends(self, name: str) -> bool:
        """Whether the caller's `import name` should give this bot's module: it means no other."""
        if name not in self.names or self._depth:
            return False
        theirs: ModuleSpec | None = PathFinder.find_spec(name)
        return theirs is None or (name in self.modules and comes_from(theirs, self.path))


def _change_folder(folder: str) -> str:
    """Returns the earlier one. If either is gone, nothing changes, which few bots will notice."""
    try:
        earlier = os.getcwd()  # noqa: PTH109 (Path.cwd takes four times as long)
        if earlier != folder:
            os.chdir(folder)
    except OSError:
        return ""
    return earlier
