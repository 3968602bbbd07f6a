"""Puts a site into a folder without harm to anything else in it."""

import errno
import tempfile
from collections.abc import Iterable
from pathlib import Path

from arena.errors import InputError, MachineError
from arena.report.suffixes import FOLDER, check_suffix

MANIFEST = ".arena-site"
"""Lists the files that we wrote, which are the only ones that we replace or remove."""


def write_folder(folder: Path, files: Iterable[tuple[str, str]]) -> int:
    """Gives the number of files. An earlier site stays as it is until all of them are on the disk."""
    try:
        if not folder.exists():
            check_suffix(folder, FOLDER)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".draft-") as draft:
            names = []
            for name, text in files:
                Path(draft, name).write_text(text, encoding="utf-8", newline="")
                names.append(name)
            _move_in(folder, Path(draft), names)
    except (FileExistsError, NotADirectoryError) as error:
        raise InputError(f"{folder}: a file is in the way. Name a folder, such as site.") from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise MachineError(f"{folder}: {error.strerror}. Free some space, and try again.") from error
        raise InputError(f"{folder} cannot be written: {error.strerror}. Choose another place.") from error
    return len(names)


def _move_in(folder: Path, draft: Path, names: list[str]) -> None:
    present = {path.name for path in folder.iterdir()}
    listed = (folder / MANIFEST).read_text("utf-8-sig", "replace").split() if MANIFEST in present else []
    ours = present.intersection(listed)
    if theirs := sorted(present.intersection(names) - ours):
        raise InputError(
            f"{folder / theirs[0]} was not written by `arena site`, so it is not overwritten. "
            "Move it away, or name another folder."
        )
    # Listed before they are moved, so that an interruption leaves no file of ours that looks foreign.
    _list(folder, draft, ours.union(names))
    for name in names:
        (draft / name).replace(folder / name)
    for name in ours.difference(names):
        (folder / name).unlink()
    _list(folder, draft, names)


def _list(folder: Path, draft: Path, names: Iterable[str]) -> None:
    (draft / MANIFEST).write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
    (draft / MANIFEST).replace(folder / MANIFEST)
