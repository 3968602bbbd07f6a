"""Lays out a ladder in a folder of its own, just as it will be restored."""

import os
import shutil
from pathlib import Path

from arena.backup.references import Reference, likely_references, references, with_new_paths
from arena.backup.snapshot import Counts, examine, snapshot
from arena.bots.folders import read_folder
from arena.config.ladder import load_ladder
from arena.errors import InputError
from arena.store.store import Store

OUTSIDE = "outside"
"""The folder for the files that lay outside the ladder's. They keep their whole paths below it."""


class Gathering:
    def __init__(self, ladder: Path, folder: Path, backup: Path) -> None:
        self.ladders: dict[str, Counts] = {}
        self.notes: list[str] = []
        self._home = _absolute(ladder).parent
        self._folder = folder
        self._backup = backup
        self._seen: set[Path] = set()

    def add_ladder(self, ladder: Path) -> None:
        copy = self._copy_of(ladder)
        if copy in self._seen:
            return
        self._seen.add(copy)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ladder, copy)
        snapshot(ladder, copy, self.notes.append)
        self.ladders[self._name(copy)] = examine(copy, ladder)
        try:
            named = list(references(load_ladder(ladder), self.notes.append))
        except InputError as error:
            named = list(likely_references(ladder))
            found = ", ".join(self._name(self._copy_of(each.path)) for each in named) or "none"
            self.notes.append(
                f"{ladder.name} was broken, and is backed up as it was: {error}\n"
                f"The bots and ladders that it seems to name are in the backup too: {found}."
            )
        else:
            self._point_at_copies(ladder, copy, named)
        for reference in named:
            (self.add_ladder if reference.is_ladder else self._add_bot)(reference.path)

    def _add_bot(self, path: Path) -> None:
        """Of a folder, only the files that count as the bot."""
        if self._backup.resolve().is_relative_to(path.resolve()):
            raise InputError(f"{self._backup} would become part of the bot {path}. Choose another place.")
        copy = self._copy_of(path)
        try:
            if path.is_file():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
                return
            files = read_folder(path)
        except (InputError, PermissionError, NotADirectoryError) as error:
            self.notes.append(
                f"The bot {path} could not be read, so only its stored versions are kept: {error}"
            )
            return
        for name, content in files.items():
            if not (copy / name).exists():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                (copy / name).write_bytes(content)

    def _point_at_copies(self, ladder: Path, copy: Path, named: list[Reference]) -> None:
        # The store knows its finalists by the path of their league. With a new one it would choose again.
        with Store.for_reading(copy) as store:
            fixed = {entry.origin.source for entry in store.entries.all() if entry.origin}
        paths = {}
        for written, path, is_ladder in named:
            new = os.path.relpath(self._copy_of(path), copy.parent)
            if new == os.path.normpath(written):
                continue
            if is_ladder and written in fixed:
                self.notes.append(
                    f"{ladder.name} has its qualifiers, so it no longer needs {written}. "
                    f"The backup has that as {new}."
                )
            else:
                paths[written] = f"./{new}"
        if paths:
            text, original = with_new_paths(copy, paths), copy.with_name(f"{copy.name}.original")
            copy.replace(original)
            copy.write_text(text, encoding="utf-8")
            changes = "".join(f"\n  {old} is {new}" for old, new in paths.items())
            self.notes.append(
                f"The backup's {ladder.name} has new paths, so that it works in any folder. "
                f"{original.name} is the unchanged file.{changes}"
            )

    def _copy_of(self, path: Path) -> Path:
        path = _absolute(path)
        if path.is_relative_to(self._home):
            return self._folder / path.relative_to(self._home)
        return self._folder / OUTSIDE / path.relative_to(path.anchor)

    def _name(self, copy: Path) -> str:
        return copy.relative_to(self._folder).as_posix()


def _absolute(path: Path) -> Path:
    """With no `..`. Links stay, since the ladder file names them and not their targets."""
    return Path(os.path.abspath(path))  # noqa: PTH100
