"""What sandboxes keep on disk: a cache that outlives runs, and the locks that let processes share it."""

import contextlib
import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from arena.bots.package import Files
from arena.errors import InputError, MachineError
from arena.system import WINDOWS
from arena.system.files import is_usable
from arena.system.folders import user_cache
from arena.system.locks import lock


def cache_folder() -> Path:
    return user_cache() / "uno-arena"


def content_key(*parts: object) -> str:
    """A short name that changes whenever any of the parts does."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


@contextlib.contextmanager
def exclusively(key: str) -> Iterator[None]:
    """Wait until no other process holds `key`. A process that dies lets go."""
    locks = cache_folder() / "locks"
    try:
        locks.mkdir(parents=True, exist_ok=True)
        file = (locks / key).open("w")
    except OSError as error:
        raise MachineError(f"{locks}: {error.strerror}. Set XDG_CACHE_HOME to a writable folder.") from error
    with file:
        lock(file.fileno())
        yield


def write_files(files: Files, folder: Path) -> None:
    """Every file is made executable, since a zip from Windows does not say which ones are."""
    for name, content in files.items():
        if not is_usable(name):
            raise InputError(f"Windows does not allow the file name {name!r}. Rename that file.")
        path = folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            raise InputError(
                f"{name} differs from another of the bot's names only in letter case. Rename one of them."
            ) from None
        if not WINDOWS:  # where a read-only file cannot be deleted
            path.chmod(0o555)


def remove_tree(folder: Path) -> None:
    """Remove all that can be, even where a bot took away the permissions on its folders."""
    for parent, children, _ in os.walk(folder):
        for child in (Path(parent, name) for name in children):
            if not child.is_symlink():
                with contextlib.suppress(OSError):
                    child.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)


def trim(folder: Path, most: int) -> None:
    """Delete the oldest files until at most this many bytes are left. Others may be doing the same."""
    files = []
    for path in (Path(parent, name) for parent, _, names in os.walk(folder) for name in names):
        with contextlib.suppress(OSError):
            facts = path.lstat()
            files.append((facts.st_mtime, facts.st_size, path))
    for _, size, path in sorted(files, reverse=True):
        most -= size
        if most < 0:
            with contextlib.suppress(OSError):
                path.unlink()
