"""Says which uses of this machine's files would fail in a container. Private."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from arena_sdk.loading import EXAMPLE_FOLDERS, SDK_FOLDER

_SYSTEM = ("/dev", "/proc", "/sys", "/etc", "/usr", "/lib", "/lib64", "/System", "/Library")

Finding = tuple[str, str]
"""A kind, and what it is about."""


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


class HostFiles:
    def __init__(self, folder: Path, libraries: Path, scratch: Path) -> None:
        """`folder` is the bot's, and its requirements are somewhere in `libraries`."""
        self.folder = real(folder)
        self._names = {file.relative_to(folder).as_posix() for file in folder.rglob("*")}
        self._by_lower_case = {name.lower(): name for name in self._names}
        self._scratch = real(scratch)
        self._writable = [self._scratch, real("/dev")]
        self._tmp = real("/tmp")
        self._importable = [self.folder, self._scratch, SDK_FOLDER, *map(real, (libraries, *EXAMPLE_FOLDERS))]
        installed = (entry for entry in sys.path if entry.endswith("-packages"))
        python = (sys.prefix, sys.base_prefix, *installed)
        system = (*_SYSTEM, os.environ.get("SYSTEMROOT", "/dev"))
        self._readable = [*self._importable, *map(real, (*python, *system)), *self._writable]

    def can_import(self, file: str) -> bool:
        return _is_in(real(file), self._importable)

    def is_temporary(self, file: Path) -> bool:
        return file.is_relative_to(self._scratch)

    def write(self, path: str) -> Finding | None:
        file = real(path)
        if "__pycache__" in file.parts or path == os.devnull:  # Those who write a cache can do without.
            return None
        if file.is_relative_to(self.folder):
            return "write", file.relative_to(self.folder).as_posix()
        if _is_in(file, self._writable):
            return None
        if file.is_relative_to(self._tmp):
            self._readable.append(self._tmp.joinpath(*file.relative_to(self._tmp).parts[:1]))
            return None
        return "write", path

    def read(self, path: str) -> Finding | None:
        """Reading what is not here fails in the same way there."""
        file = real(path)
        if not file.exists() or path == os.devnull:
            return None
        if not file.is_relative_to(self.folder):
            return None if file == self._tmp or _is_in(file, self._readable) else ("read", path)
        # On Windows, `real` has corrected the letter case.
        depth = len(file.relative_to(self.folder).parts)
        typed = "/".join(Path(os.path.abspath(path)).parts[-depth:]) if depth else ""  # noqa: PTH100
        if typed not in self._names and (name := self._by_lower_case.get(typed.lower())):
            return "case", name
        return None


def _is_in(file: Path, folders: Iterable[Path]) -> bool:
    return any(map(file.is_relative_to, folders))
