"""Reads a bot's folder into memory."""

import os
from pathlib import Path

from arena.bots.intake import Intake, not_a_file


def read_folder(folder: Path) -> dict[str, bytes]:
    """Links are refused, since one could pull any file of the organiser's into the bot."""
    intake = Intake()
    unread = [folder]
    while unread:
        with os.scandir(unread.pop()) as entries:
            for entry in entries:
                found = Path(entry.path)
                path = intake.wanted(found.relative_to(folder).as_posix())
                if path is None:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    if not (found / "pyvenv.cfg").exists():  # a virtual environment, by any name
                        unread.append(found)
                elif entry.is_file(follow_symlinks=False):
                    with found.open("rb") as content:
                        intake.add(path, content)
                else:
                    raise not_a_file(path, link=entry.is_symlink())
    return intake.files()
