"""Writes the files that a user starts from."""

import errno
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from arena.errors import MachineError


def write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    """All or none, so that a failure leaves nothing in the way of the next try. Nothing is overwritten.

    Raises FileExistsError if one of the files is there, and NotADirectoryError if `folder` is a file.
    """
    path = folder
    try:
        with ExitStack() as undo:
            inner = sorted({folder / parent for name in files for parent in Path(name).parents})
            for path in (*reversed(folder.parents), *inner):
                if not path.is_dir():
                    _make_folder(path)
                    undo.callback(_remove_if_empty, path)
            for name, content in files.items():
                path = folder / name
                with path.open("xb") as file:
                    undo.callback(path.unlink)
                    file.write(content)
            undo.pop_all()
    except OSError as error:
        check_space(path, error)
        raise


def check_space(path: Path, error: OSError) -> None:
    """Raises MachineError if `error` means that there was no room for `path`."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        raise MachineError(
            f"{path} was not written: {error.strerror}. Free some disk space, and try again."
        ) from error


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(exist_ok=True)
    except FileExistsError:
        raise NotADirectoryError(path) from None


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
