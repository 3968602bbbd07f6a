"""`arena restore`."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from arena.backup import archive
from arena.backup.manifest import BadBackup, Checksum, DamagedBackup, Manifest
from arena.backup.snapshot import Counts, examine
from arena.backup.summary import Summary
from arena.config.new_files import check_space
from arena.errors import InputError, MachineError
from arena.store.database import DamagedStore
from arena.system.files import is_usable, sync


def restore_backup(file: Path, folder: Path) -> Summary:
    """All is unpacked and checked aside, so a backup that is refused leaves nothing in `folder`."""
    if not os.path.isfile(file):  # noqa: PTH113 (never raises)
        raise InputError(f"{file}: there is no such file. Name one that `arena backup` wrote.")
    try:
        with archive.opened(file) as (manifest, members):
            _check_room(manifest, folder)
            with tempfile.TemporaryDirectory(dir=folder, prefix=".arena-", suffix=".part") as scratch:
                draft = Path(scratch)
                _unpack(manifest, members, draft)
                counts = [_examine(draft, name) for name in manifest.ladders]
                _check_free(manifest, folder)
                _move_in(draft, folder, last=manifest.ladders[0])
    except BadBackup as error:
        raise InputError(f"{file} {error} Nothing was restored.") from None
    except OSError as error:
        check_space(folder.absolute(), error)
        raise
    return Summary(file, manifest, counts[0])


def _check_room(manifest: Manifest, folder: Path) -> None:
    _check_free(manifest, folder)
    if not os.access(folder, os.W_OK):
        raise InputError(f"{folder.absolute()} is read-only. Restore in another folder.")
    needed, free = sum(each.size for each in manifest.files.values()), shutil.disk_usage(folder).free
    if needed > free:
        raise MachineError(
            f"the backup unpacks to {needed >> 20:,} MiB, and this disk has {free >> 20:,} MiB free. "
            "Free some space, and try again."
        )


def _check_free(manifest: Manifest, folder: Path) -> None:
    """Not even folders are merged: a stray write-ahead log would be applied to the restored store."""
    tops = {name.partition("/")[0] for name in manifest.files}
    if taken := sorted(name for name in tops if os.path.lexists(folder / name)):
        raise InputError(
            f"this folder already has {', '.join(taken[:5])}, and nothing is overwritten. "
            "Restore in an empty folder."
        )


def _unpack(manifest: Manifest, members: Iterator[archive.Member], draft: Path) -> None:
    """Only the manifest's names, which are known to be safe, and no more than its sizes."""
    left = dict(manifest.files)
    for name, chunks in members:
        if (stated := left.pop(name, None)) is None:
            raise DamagedBackup(f"it has a file that its manifest does not list, {name[:100]!r}")
        with _create(draft, name).open("wb") as file:
            for chunk in chunks:
                if file.tell() + len(chunk) > stated.size:
                    raise DamagedBackup(f"{name} is longer than its manifest says")
                file.write(chunk)
        if Checksum.of(draft / name) != stated:
            raise DamagedBackup(f"{name} does not match its hash")
        sync(draft / name)
    if left:
        raise DamagedBackup(f"{min(left)} is missing")


def _create(draft: Path, name: str) -> Path:
    unusable = BadBackup(f"has a file whose name cannot be used here, {name[:100]!r}.")
    if not is_usable(name):
        raise unusable
    try:
        for parent in reversed(Path(name).parents):
            (draft / parent).mkdir(mode=0o700, exist_ok=True)
        (draft / name).touch(mode=0o600, exist_ok=False)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno not in (errno.EEXIST, errno.ENAMETOOLONG):
            raise
        raise unusable from None
    return draft / name


def _examine(draft: Path, ladder: str) -> Counts:
    try:
        return examine(draft / ladder, Path(ladder))
    except DamagedStore as error:
        raise DamagedBackup(f"the store of {ladder}: {error.symptom}") from None


def _move_in(draft: Path, folder: Path, last: str) -> None:
    """The ladder file comes last, so that no command finds it without its store."""
    with ExitStack() as undo:
        for path in sorted(draft.iterdir(), key=lambda path: path.name == last):
            undo.callback(path.rename(folder / path.name).rename, path)
        sync(folder)
        undo.pop_all()
