"""An upload on its way to the disk. Its bytes are counted and hashed, and never read."""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Self

from arena.config.hosting import Hosting
from arena.errors import InputError, MachineError
from arena.host.quotas import check_size
from arena.host.tasks import PART, new_id, suffix_of
from arena.system.files import sync
from arena.text import printable

MAX_FILENAME = 200
KEPT_FREE = 256 * 2**20
"""Uploads leave this much of the disk to the store."""


def check_filename(text: str) -> str:
    """Without any folders."""
    name = printable(" ".join(text.replace("\\", "/").rpartition("/")[2].split()))
    if len(name) > MAX_FILENAME:
        raise InputError(f"the file's name is longer than {MAX_FILENAME} characters. Shorten it.")
    if not name:
        raise InputError("the upload has no name. Add `?filename=bot.zip` to the address, or `bot.py`.")
    if not suffix_of(name):
        raise InputError(f'"{name}" is no bot. Send a .py file, or a zip or tar of a folder with bot.py.')
    return name


def has_room(folder: Path, hosting: Hosting) -> bool:
    return shutil.disk_usage(folder).free >= KEPT_FREE + hosting.max_upload


class Upload:
    """A context manager, which deletes the file unless it has been kept."""

    def __init__(self, folder: Path, filename: str, hosting: Hosting) -> None:
        if not has_room(folder, hosting):
            raise MachineError(f"{folder}: the disk is nearly full, so no upload is taken.")
        self.id, self.filename, self.size = new_id(), filename, 0
        self._hosting = hosting
        self._hash = hashlib.sha256()
        self._path = folder / f"{self.id}{PART}"
        self._file = self._path.open("xb")

    @property
    def sha256(self) -> str:
        return self._hash.hexdigest()

    def write(self, chunk: bytes) -> None:
        check_size(self.size + len(chunk), self._hosting)
        self.size += len(chunk)
        self._hash.update(chunk)
        self._file.write(chunk)

    def sync(self) -> None:
        self._file.flush()
        os.fsync(self._file.fileno())

    def keep_as(self, path: Path) -> None:
        self._path.rename(path)
        sync(path.parent)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # on a full disk
            self._file.close()
        self._path.unlink(missing_ok=True)
