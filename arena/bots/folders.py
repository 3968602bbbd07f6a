"""Lists and reads the files of a folder."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from arena.bots.intake import LEFT_OUT, Member, check_entries, not_a_file, read_files, wanted
from arena.errors import InputError


def read_folder(folder: Path) -> dict[str, bytes]:
    return read_files(wanted(list_folder(folder)))


def list_folder(folder: Path) -> list[Member]:
    members, unread, count = [], [folder], 0
    while unread:
        with os.scandir(unread.pop()) as entries:
            for entry in entries:
                check_entries(count := count + 1)
                found = Path(entry.path)
                if not entry.is_dir(follow_symlinks=False):
                    members.append(on_disk(found, found.relative_to(folder).as_posix()))
                # pyvenv.cfg marks a virtual environment, by any name.
                elif not (LEFT_OUT.fullmatch(entry.name) or (found / "pyvenv.cfg").exists()):
                    unread.append(found)
    return sorted(members, key=lambda member: member.name)


def on_disk(file: Path, name: str) -> Member:
    return Member(name, partial(_open, file, name))


@contextmanager
def _open(file: Path, name: str) -> Iterator[IO[bytes]]:
    """Links are refused, since one could pull any file of the organiser's into the bot."""
    try:
        mode = file.lstat().st_mode
        if not stat.S_ISREG(mode):
            raise not_a_file(name, link=stat.S_ISLNK(mode))
        with file.open("rb") as content:
            yield content
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from None
