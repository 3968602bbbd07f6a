"""The files that one step adds to an image, as the tar that Docker takes."""

import io
import tarfile
import time
from pathlib import Path, PurePosixPath
from typing import IO

from arena.bots.package import Files


class Layer:
    """Everything in it belongs to root, and everyone may read and run it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._tar = tarfile.TarFile(fileobj=file, mode="w")
        self._paths = {"/"}

    def add_files(self, files: Files, folder: str) -> None:
        for name, content in sorted(files.items()):
            if entry := self._entry(f"{folder}/{name}", tarfile.REGTYPE):
                entry.size = len(content)
                self._tar.addfile(entry, io.BytesIO(content))

    def add_copy(self, source: Path, path: str) -> None:
        """The copy keeps its time, which a compiled module checks its source by."""
        if entry := self._entry(path, tarfile.REGTYPE):
            facts = source.stat()
            entry.size, entry.mtime = facts.st_size, int(facts.st_mtime)
            with source.open("rb") as content:
                self._tar.addfile(entry, content)

    def add_tree(self, source: Path, folder: str) -> None:
        for file in sorted(source.rglob("*")):
            if file.is_file():
                self.add_copy(file, f"{folder}/{file.relative_to(source)}")

    def add_link(self, path: str, target: str) -> None:
        if entry := self._entry(path, tarfile.SYMTYPE):
            entry.linkname = target
            self._tar.addfile(entry)

    def add_folder(self, path: str, mode: int = 0o755) -> None:
        if entry := self._entry(path, tarfile.DIRTYPE):
            entry.mode = mode
            self._tar.addfile(entry)

    def close(self) -> None:
        self._tar.close()

    def _entry(self, path: str, kind: bytes) -> tarfile.TarInfo | None:
        """A header for `path`, once its folders are in. None if it is in already."""
        place = PurePosixPath(path)
        if str(place) in self._paths:
            return None
        self._paths.add(str(place))
        self.add_folder(str(place.parent))
        entry = tarfile.TarInfo(str(place.relative_to("/")))
        entry.type, entry.mode, entry.mtime = kind, 0o755, int(time.time())
        return entry
