"""Files that a command writes for the user."""

import io
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from arena.config.location import STORE_FOLDER
from arena.config.new_files import check_space
from arena.errors import InputError
from arena.report.suffixes import FOLDER, check_suffix
from arena.system.files import replace

_SOURCE_SUFFIXES = {".yaml", ".yml", ".py"}


@contextmanager
def whole_file(path: Path, *, keep: Iterable[Path] = (), private: bool = False) -> Iterator[TextIO]:
    """A stream that replaces the file atomically, once all is written. `-` is stdout.

    It refuses to replace the files in `keep`, and any that looks like a ladder, a bot or a store.
    Only its owner can read a `private` one.
    """
    if str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
    elif os.path.exists(path) and (path.is_fifo() or path.is_char_device()):  # noqa: PTH110 (never raises)
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
    else:
        target = Path(os.path.realpath(path))
        with _explained(path, target):
            _check(path, target, keep)
        with _draft_of(path, target, private) as stream:
            yield stream


def _check(path: Path, target: Path, keep: Iterable[Path]) -> None:
    if target.is_dir():
        raise InputError(f"{path} is a folder. Give a file's name.")
    if not target.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}. Create it first.")
    precious = target.exists() and (
        target.suffix.lower() in _SOURCE_SUFFIXES
        or any(each.exists() and each.samefile(target) for each in keep)
    )
    if precious or STORE_FOLDER in target.parent.parts:
        raise InputError(f"{path} belongs to a ladder or a bot, so it is not overwritten. Give another name.")


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """A folder to fill, whose files move to `path` once all are written. `path` must be new or empty."""
    target = Path(os.path.realpath(path))
    if STORE_FOLDER in target.parts:
        raise InputError(f"{path} belongs to a ladder. Name another folder.")
    with _explained(path, target):
        if not target.exists():
            check_suffix(path, FOLDER)
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(f"{path} is not an empty folder, and nothing is overwritten. Name a new one.")
        target.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target, prefix=".draft-") as draft:
            yield Path(draft)
            for written in list(Path(draft).iterdir()):
                written.rename(target / written.name)


@contextmanager
def _draft_of(path: Path, target: Path, private: bool) -> Iterator[TextIO]:
    draft = target.with_name(f".arena-{threading.get_native_id()}.part")
    with _explained(path, draft):
        try:
            draft.touch(0o600 if private else 0o666)
            with draft.open("w", encoding="utf-8", newline="") as stream:
                yield stream
            if target.exists() and not private:
                shutil.copymode(target, draft)
            replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _explained(path: Path, place: Path) -> Iterator[None]:
    """Errors about files that are not in `place` or above it pass through unchanged."""
    try:
        yield
    except OSError as error:
        check_space(path, error)
        failed = Path(error.filename or "")
        if not (failed.is_relative_to(place) or place.is_relative_to(failed)):
            raise
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another place.") from error
