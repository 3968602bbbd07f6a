"""What bots have printed: a file for each version, of which only the beginning and the end are kept."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from arena.record.identity import Version
from arena.text import printable

LOG_LIMIT = 2**20
_KEPT_AT_START = LOG_LIMIT // 8
_KEPT_AT_END = LOG_LIMIT // 2
_GAP = b"\n[arena: the middle of this log was dropped, to keep it under 1 MiB]\n"


class Logs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def path(self, version: Version) -> Path:
        """A name that is not plain lower-case ASCII gets a hash, so that no file system takes two for one."""
        stem = re.sub(r"[^a-z0-9_-]+", "_", version.name.lower())[:40]
        if stem != version.name:
            stem += "." + hashlib.sha256(version.name.encode()).hexdigest()[:12]
        return self._folder / f"{stem}@{version.number}.log"

    def append(self, version: Version, text: str) -> None:
        """The text is made safe to `cat`. A log that cannot be written is no reason to stop a run."""
        if not text:
            return
        path = self.path(version)
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with path.open("ab") as log:
                log.write(printable(text.replace("\r\n", "\n")).encode())
                size = log.tell()
            if size > LOG_LIMIT:
                whole, draft = path.read_bytes(), path.with_suffix(".new")
                draft.write_bytes(whole[:_KEPT_AT_START] + _GAP + whole[-_KEPT_AT_END:])
                draft.replace(path)

    def delete(self, versions: Iterable[Version]) -> None:
        for path in map(self.path, versions):
            path.unlink(missing_ok=True)
            path.with_suffix(".new").unlink(missing_ok=True)

    def read(self, version: Version) -> str:
        try:
            return self.path(version).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return ""
