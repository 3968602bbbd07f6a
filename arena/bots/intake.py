"""Decides which of a folder's or an archive's entries become a bot's files, and how many may."""

import re
import unicodedata
from pathlib import PurePosixPath
from typing import IO

from arena.errors import InputError
from arena.text import printable

MAX_BYTES = 100 * 2**20
MAX_FILES = 5_000
MAX_ENTRIES = 100_000
"""Counts folders and what is left out as well."""
MAX_PATH_BYTES = 240

LEFT_OUT = re.compile(
    r"\.?venv|\.git|\.arena|__pycache__|\.(pytest|mypy|ruff)_cache|\.hypothesis|\.idea|\.vscode|target"
    r"|__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini"
)
_KNOWN_NAMES = {
    "bot.py": "bot.py",
    "bot.yaml": "bot.yaml",
    "bot.yml": "bot.yaml",
    "requirements.txt": "requirements.txt",
    "dockerfile": "Dockerfile",
}


class Intake:
    """Takes entries one at a time, and refuses the first that breaks a rule."""

    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._entries = 0
        self._room = MAX_BYTES

    def wanted(self, name: str) -> str | None:
        """The clean path for an entry, or None if it is left out."""
        self._entries += 1
        if self._entries > MAX_ENTRIES:
            raise InputError(f"it has more than {MAX_ENTRIES:,} entries. Pack only the bot's own files.")
        path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:/", str(path)):
            raise InputError(f"{name[:80]!r} is outside the bot's folder. Pack it again from that folder.")
        if not path.parts or any(map(LEFT_OUT.fullmatch, path.parts)):
            return None
        clean = str(path)
        if printable(clean) != clean or "\n" in clean:
            raise InputError(f"the file name {name[:80]!r} is not plain text. Rename that file.")
        if len(clean.encode()) > MAX_PATH_BYTES:
            raise InputError(f"the path {name[:80]!r}... is over {MAX_PATH_BYTES} bytes long. Shorten it.")
        if any(part.startswith(".wh.") for part in path.parts):
            raise InputError(f"{clean}: Docker reserves names that start with .wh. Rename it.")
        return clean

    def add(self, path: str, source: IO[bytes]) -> None:
        """Read one file, and count its real size, whatever its header says."""
        if path in self._files:
            raise InputError(f"it has {path} twice. Keep one of them.")
        if len(self._files) == MAX_FILES:
            raise InputError(f"it has more than {MAX_FILES:,} files. Keep only those that the bot needs.")
        chunks = []
        while chunk := source.read(2**20):
            self._room -= len(chunk)
            if self._room < 0:
                raise InputError(
                    f"with {path}, its files exceed the limit of {MAX_BYTES >> 20} MiB in total."
                )
            chunks.append(chunk)
        self._files[path] = b"".join(chunks)

    def files(self) -> dict[str, bytes]:
        """The files, with no enclosing folder, and with names such as `Bot.py` normalised."""
        files = _unwrapped(self._files)
        for path in sorted(files):
            known = _KNOWN_NAMES.get(path.lower())
            if known and known not in files:
                files[known] = files.pop(path)
        folders = {str(folder) for path in files for folder in PurePosixPath(path).parents}
        if both := folders & files.keys():
            raise InputError(f"{min(both)} is both a file and a folder in it. Keep one of them.")
        return files


def not_a_file(path: str, link: bool) -> InputError:
    if link:
        return InputError(f"{path} is a link. Put a copy of the file in its place.")
    return InputError(f"{path} is a special file, such as a device or a pipe. Remove it.")


def _unwrapped(files: dict[str, bytes]) -> dict[str, bytes]:
    while all("/" in path for path in files) and len({path.partition("/")[0] for path in files}) == 1:
        files = {path.partition("/")[2]: content for path, content in files.items()}
    return dict(files)
