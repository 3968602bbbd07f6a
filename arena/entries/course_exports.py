"""Names the entrants of a list of paths, such as a shell makes of `export/*`."""

import os
from collections.abc import Sequence
from pathlib import Path

from arena.config.bots import check_name, default_name
from arena.entries.exports.moodle import owner_of


def course_folder(path: Path) -> Path | None:
    """The folder that a course system made for the entrant: the outermost, as they choose what is in it."""
    path = Path(os.path.normpath(path))
    return next((each for each in (*reversed(path.parents), path) if owner_of(each.name)), None)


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
        return check_name(owner_of(folder.name) or "")
    name = default_name(str(path))
    # Or ann/bot.zip today and bob/bot.zip tomorrow would be two versions of one bot.
    return default_name(str(path.parent)) if name.casefold() == "bot" and path.parent.name else name


def _distinct(names: Sequence[str]) -> bool:
    return len({name.casefold() for name in names}) == len(names)
