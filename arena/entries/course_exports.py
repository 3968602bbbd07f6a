"""Assigns submitted files to entrants, by their paths."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from arena.bots.archives import SUFFIXES
from arena.config.bots import check_name, default_name

_COURSE_FOLDER = re.compile(r"(.+_\d+)_assignsubmission_(?:file|onlinetext)_?")
_BOT_FILES = {"bot.py", "bot.yaml", "bot.yml", "dockerfile"}
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}


def course_folder(path: Path) -> Path | None:
    """The folder that a course system made for the entrant: the outermost, as they choose what is in it."""
    path = Path(os.path.normpath(path))
    return next((each for each in (*reversed(path.parents), path) if _is_course_folder(each)), None)


def course_folders_in(export: Path) -> list[Path]:
    """Empty unless it is a whole export."""
    if course_folder(export) or not export.is_dir():
        return []
    return sorted(filter(_is_course_folder, export.iterdir()))


def bot_in(path: Path) -> Path:
    """An entrant's folder stands for the one archive in it, or for a Python file that is there alone."""
    if not (_is_course_folder(path) and path.is_dir() and os.access(path, os.R_OK)):
        return path
    names = [
        each.name for each in path.iterdir() if each.name[0] != "." and each.name.lower() not in _CLUTTER
    ]
    kinds = (*SUFFIXES, ".py") if len(names) == 1 else SUFFIXES
    bots = [path / name for name in names if name.lower().endswith(kinds)]
    if len(bots) != 1 or bots[0].is_symlink() or _BOT_FILES & {name.lower() for name in names}:
        return path
    return bots[0]


def names_for(paths: Sequence[Path]) -> list[str]:
    """Each is named after its file or folder, unless two would be alike: then all are after their folders.

    Names that no folder tells apart come back equal.
    """
    names = list(map(_own_name, paths))
    if _distinct(names):
        return names
    whole = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 (a link keeps its own name)
    for depth in range(len(Path(os.path.commonpath(whole)).parts), min(len(path.parts) for path in whole)):
        folders = [_own_name(Path(*path.parts[: depth + 1])) for path in whole]
        if _distinct(folders):
            return folders
    return names


def _own_name(path: Path) -> str:
    if folder := course_folder(path):
        return check_name(_COURSE_FOLDER.sub(r"\1", folder.name))
    name = default_name(str(path))
    # Or ann/bot.zip today and bob/bot.zip tomorrow would be two versions of one bot.
    return default_name(str(path.parent)) if name.casefold() == "bot" and path.parent.name else name


def _is_course_folder(path: Path) -> bool:
    return bool(_COURSE_FOLDER.fullmatch(path.name))


def _distinct(names: Sequence[str]) -> bool:
    return len({name.casefold() for name in names}) == len(names)
