"""Which imports a bot's own files answer in a sandbox. Private."""

import importlib
import os
import pkgutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

_BESIDE_THE_STANDARD_LIBRARY = frozenset({"__main__", "arena_sdk", "google", "grpc", "typing_extensions"})
_LIST_MODULES = "import sys, arena_sdk.__main__; print(*sys.modules)"


def own_names(folder: str) -> set[str]:
    """Its modules and packages, except those that a sandbox has already imported from elsewhere."""
    names = {module.name for module in pkgutil.iter_modules([folder])}
    hidden = {name for name in names if _is_hidden(name)}
    for name in hidden:
        with suppress(ImportError):
            importlib.import_module(name)  # so that it hides the bot's file here too
    return names - hidden


def plain_folders(folder: str) -> dict[str, ModuleType]:
    """Its packages that have no `__init__.py`. Python would prefer any module of the author's to them."""
    installed = [entry for entry in sys.path[1:] if entry not in ("", folder)]
    packages = {}
    with suppress(OSError):
        for child in Path(folder).iterdir():
            if _is_plain_package(child) and not _found_in([folder, *installed], child.name):
                spec = ModuleSpec(child.name, None, is_package=True)
                spec.submodule_search_locations = [str(child)]
                packages[child.name] = module_from_spec(spec)
    return packages


def comes_from(spec: ModuleSpec | None, folders: Sequence[str]) -> bool:
    """Whether a top-level module or package lies in one of `folders`."""
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    return any(place and os.path.realpath(Path(place).parent) in folders for place in places)


def is_compiled(module: ModuleType) -> bool:
    return isinstance(getattr(module, "__loader__", None), ExtensionFileLoader)


def _is_plain_package(folder: Path) -> bool:
    name = folder.name
    if not name.isidentifier() or name in sys.stdlib_module_names or name in _BESIDE_THE_STANDARD_LIBRARY:
        return False
    return folder.is_dir() and (any(folder.glob("*.py")) or any(folder.glob("*/*.py")))


def _found_in(path: list[str], name: str) -> bool:
    spec = PathFinder.find_spec(name, path)
    return spec is not None and spec.origin is not None


def _is_hidden(name: str) -> bool:
    if name in _BESIDE_THE_STANDARD_LIBRARY or name in sys.builtin_module_names:
        return True
    return name in sys.stdlib_module_names and name in _imported_before_a_bot()


@cache
def _imported_before_a_bot() -> frozenset[str]:
    """It differs between releases of Python and gRPC, so a new interpreter is asked. Few bots need this."""
    command = [sys.executable, "-P", "-c", _LIST_MODULES]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    try:
        listed = subprocess.check_output(command, env=environment, text=True, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return sys.stdlib_module_names
    return frozenset(listed.split())
