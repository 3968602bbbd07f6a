"""Copies what a ladder keeps in `.arena/`, while a run or a host goes on. It takes no lock."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from arena.errors import ArenaError
from arena.host.database import HostDatabase, is_hosted
from arena.host.tasks import Tasks
from arena.store.database import DamagedStore
from arena.store.store import Store, store_path
from arena.text import Notify


class Counts(NamedTuple):
    games: int
    entries: int
    waiting: int | None
    """The receipts with no verdict yet. None if the ladder was never hosted."""


def snapshot(ladder: Path, copy: Path, note: Notify) -> None:
    """`copy` is the new ladder file. The receipts go first, so that the store is never older."""
    if is_hosted(ladder):
        _copy_host(ladder, copy, note)
    with Store.for_reading(ladder) as store:
        if not store_path(ladder).exists():
            return
        store_path(copy).parent.mkdir(exist_ok=True)
        store.copy_to(store_path(copy))
    (store_path(copy).parent / ".gitignore").write_text("*\n")
    for log in store_path(ladder, "logs").glob("*.log"):
        store_path(copy, "logs").mkdir(exist_ok=True)
        _copy_if_there(log, store_path(copy, "logs") / log.name)


def examine(copy: Path, shown: Path) -> Counts:
    """Checks every page of a copy. Errors name the ladder `shown`, since the copy's folder is temporary."""
    with _named(copy, shown):
        with Store.for_reading(copy, thorough=True) as store:
            games = sum(len(match.stored) for match in store.matches.all())
            entries = len(store.entries.all())
        if not is_hosted(copy):
            return Counts(games, entries, None)
        with HostDatabase(copy) as database:
            if database.value("PRAGMA quick_check(1)") != "ok":
                raise DamagedStore(database.path, "it fails SQLite's check")
            return Counts(games, entries, len(Tasks(database).open()))


def _copy_host(ladder: Path, copy: Path, note: Notify) -> None:
    """An upload is deleted after its verdict. So if one has gone, a later state has the verdict."""
    with HostDatabase(ladder) as database:
        tasks = Tasks(database)
        folder = store_path(copy, "host")
        uploads = folder / database.uploads.name
        uploads.mkdir(parents=True)
        tried: set[Path] = set()
        while True:
            with database.snapshot():
                waiting = {tasks.file_of(task) for task in tasks.open() if task.filename}
                # A list, so that each is tried.
                copied = [_copy_if_there(file, uploads / file.name) for file in waiting - tried]
                tried |= waiting
                if all(copied):
                    database.copy_to(folder / database.path.name)
                    break
    for file in tried - waiting:
        (uploads / file.name).unlink(missing_ok=True)
    for file in sorted(waiting):
        if not (uploads / file.name).exists():
            note(f"The upload {file} has a receipt, but it had been deleted. Its entrant must send it again.")


def _copy_if_there(file: Path, copy: Path) -> bool:
    with suppress(FileNotFoundError):
        shutil.copyfile(file, copy)
        return True
    return False


@contextmanager
def _named(copy: Path, shown: Path) -> Iterator[None]:
    try:
        yield
    except ArenaError as error:
        error.args = (str(error).replace(str(store_path(copy).parent), str(store_path(shown).parent)),)
        raise
