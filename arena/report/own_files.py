"""Fills a folder again and again, without harm to anything else in it."""

import errno
import os
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from arena.errors import InputError, MachineError
from arena.report.suffixes import FOLDER, check_suffix
from arena.system.files import is_usable, replace


def manifest_of(command: str) -> str:
    """It lists the files that the command wrote, which are the only ones that it replaces or removes."""
    return f".arena-{command}"


def replace_own_files(folder: Path, command: str, fill: Callable[[Path], Sequence[str]]) -> list[str]:
    """`fill` writes into a draft, and lists its files. The earlier ones stay until all are on the disk.

    Returns the subfolders that have lost all our files, but remain because they hold others.
    """
    try:
        if not folder.exists():
            check_suffix(folder, FOLDER)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".draft-") as draft:
            return _move_in(folder, Path(draft), fill(Path(draft)), command)
    except (FileExistsError, NotADirectoryError) as error:
        raise InputError(f"{folder}: a file is in the way. Name a folder, such as {command}.") from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise MachineError(f"{folder}: {error.strerror}. Free some space, and try again.") from error
        raise InputError(f"{folder} cannot be written: {error.strerror}. Choose another place.") from error


def _move_in(folder: Path, draft: Path, names: Sequence[str], command: str) -> list[str]:
    manifest = folder / manifest_of(command)
    listed = manifest.read_text("utf-8-sig", "replace").split("\n") if manifest.exists() else []
    ours = {name for name in map(str.strip, listed) if _is_inside(folder, name)}
    # By the file and not its name, which on a Mac may differ in letter case.
    known = {(folder / name).lstat().st_ino for name in ours}
    for name in set(names) - ours:
        taken = os.path.lexists(folder / name) and (folder / name).lstat().st_ino not in known
        if theirs := folder / name if taken else _in_the_way(folder, name):
            raise InputError(
                f"{theirs} was not written by `arena {command}`, so it is not overwritten. "
                "Move it away, or name another folder."
            )
    # Listed before they are moved, so that an interruption leaves no file of ours that looks foreign.
    _list(manifest, draft, ours.union(names))
    stale = ours.difference(names)
    for name in stale:
        (folder / name).unlink()
    for emptied in sorted(_parents(stale), reverse=True):
        with suppress(OSError):
            (folder / emptied).rmdir()
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        replace(draft / name, folder / name)
    _list(manifest, draft, names)
    left = _parents(stale) - _parents(names)
    return sorted(str(each) for each in left if len(each.parts) == 1 and (folder / each).exists())


def _is_inside(folder: Path, name: str) -> bool:
    """Whether it is a file under `folder`. Anyone may have edited the list."""
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or not is_usable(name) or not os.path.lexists(folder / name):
        return False
    return not _in_the_way(folder, name) and ((folder / name).is_symlink() or not (folder / name).is_dir())


def _in_the_way(folder: Path, name: str) -> Path | None:
    """A file or a link where a folder should be."""
    parents = (folder / parent for parent in _parents([name]))
    return next((each for each in parents if each.is_symlink() or each.is_file()), None)


def _parents(names: Iterable[str]) -> set[PurePosixPath]:
    return {parent for name in names for parent in PurePosixPath(name).parents[:-1]}


def _list(manifest: Path, draft: Path, names: Iterable[str]) -> None:
    (draft / manifest.name).write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
    replace(draft / manifest.name, manifest)
