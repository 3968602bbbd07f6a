"""Puts a site into a folder without harm to anything else in it."""

from collections.abc import Iterable
from pathlib import Path

from arena.report.own_files import manifest_of, replace_own_files

MANIFEST = manifest_of("site")


def write_folder(folder: Path, files: Iterable[tuple[str, str]]) -> int:
    """Gives the number of files. An earlier site stays as it is until all of them are on the disk."""
    names: list[str] = []

    def fill(draft: Path) -> list[str]:
        for name, text in files:
            (draft / name).write_text(text, encoding="utf-8", newline="")
            names.append(name)
        return names

    replace_own_files(folder, "site", fill)
    return len(names)
