"""Decides which of a folder's or an archive's entries become a bot's files, and how many may."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from arena.errors import InputError
from arena.text import common_prefix, printable

MAX_BYTES = 100 * 2**20
MAX_FILES = 5_000
MAX_ENTRIES = 100_000
"""Counts folders and what is left out as well."""
MAX_PATH_BYTES = 240

LEFT_OUT = re.compile(
    r"\.?venv|\.git|\.arena|__pycache__|\.(pytest|mypy|ruff)_cache|\.hypothesis|\.idea|\.vscode|target"
    r"|__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini"
)
KNOWN_NAMES = {
    "bot.py": "bot.py",
    "bot.yaml": "bot.yaml",
    "bot.yml": "bot.yaml",
    "requirements.txt": "requirements.txt",
    "dockerfile": "Dockerfile",
}


class Member(NamedTuple):
    """A file of a folder or an archive, not yet read."""

    name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    """Raises InputError for a link, and for what is damaged."""

    def start(self, size: int) -> bytes:
        """Its first bytes, or none if it cannot be read."""
        try:
            with self.open() as content:
                return content.read(size)
        except InputError:
            return b""


def check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        raise InputError(f"it has more than {MAX_ENTRIES:,} entries. Pack only the bot's own files.")


def wanted(members: Iterable[Member]) -> list[Member]:
    """The files that are not left out, under clean paths. A name that ends in a slash is a folder's."""
    kept = []
    for count, member in enumerate(members, 1):
        check_entries(count)
        name = unicodedata.normalize("NFC", member.name).replace("\\", "/")
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:/", str(path)):
            raise InputError(
                f"{member.name[:80]!r} is outside the bot's folder. Pack it again from that folder."
            )
        if path.parts and not name.endswith("/") and not any(map(LEFT_OUT.fullmatch, path.parts)):
            kept.append(member._replace(name=str(path)))
    return kept


def read_files(members: Iterable[Member]) -> dict[str, bytes]:
    """With no enclosing folder, and with names such as `Bot.py` normalised. Real sizes count, not headers."""
    files, room = dict[str, bytes](), MAX_BYTES
    for path, open_it in members:
        _check_name(path)
        if path in files:
            raise InputError(f"it has {path} twice. Keep one of them.")
        if len(files) == MAX_FILES:
            raise InputError(f"it has more than {MAX_FILES:,} files. Keep only those that the bot needs.")
        chunks = []
        with open_it() as source:
            while chunk := source.read(2**20):
                room -= len(chunk)
                if room < 0:
                    raise InputError(
                        f"with {path}, its files exceed the limit of {MAX_BYTES >> 20} MiB in total."
                    )
                chunks.append(chunk)
        files[path] = b"".join(chunks)
    around = len(enclosing_folder(files))
    files = {path[around:]: content for path, content in files.items()}
    for path in sorted(files):
        known = KNOWN_NAMES.get(path.lower())
        if known and known not in files:
            files[known] = files.pop(path)
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents}
    if both := folders & files.keys():
        raise InputError(f"{min(both)} is both a file and a folder in it. Keep one of them.")
    return files


def enclosing_folder(paths: Iterable[str]) -> str:
    """The deepest that holds them all, with its final slash. It is empty if there is none."""
    return folder_of(common_prefix(paths))


def folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]


def not_a_file(path: str, link: bool) -> InputError:
    if link:
        return InputError(f"{path} is a link. Put a copy of the file in its place.")
    return InputError(f"{path} is a special file, such as a device or a pipe. Remove it.")


def _check_name(path: str) -> None:
    if printable(path) != path or "\n" in path:
        raise InputError(f"the file name {path[:80]!r} is not plain text. Rename that file.")
    if len(path.encode()) > MAX_PATH_BYTES:
        raise InputError(f"the path {path[:80]!r}... is over {MAX_PATH_BYTES} bytes long. Shorten it.")
    if any(part.startswith(".wh.") for part in path.split("/")):
        raise InputError(f"{path}: Docker reserves names that start with .wh. Rename it.")
