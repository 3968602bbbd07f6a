"""Finds the one bot among the files of a hand-in, whatever it is called and however it is packed."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from arena.bots.archives import SNIFFED_BYTES, SUFFIXES, is_archive, list_archive, unreadable_format
from arena.bots.intake import Member, enclosing_folder, folder_of, read_files, wanted
from arena.bots.loose_files import (
    bots_among,
    imports_of,
    is_python,
    module_of,
    read_sources,
    with_first_names,
)
from arena.errors import InputError, MachineError
from arena.text import some_of

MAX_DEPTH = 3
"""How many archives within each other are opened, inside the hand-in itself."""
MAX_ARCHIVES = 20
MAX_PACKED_BYTES = 2**30
"""Of those archives together. One may have a virtual environment in it, so they can exceed a bot's limit."""
_KEPT_IN_MEMORY = 2**20
_MOST_COMPARED = 4
SEVERAL = "Hand in only the one that should play."

# Most of these are zips by their bytes, and none is a way to pack a bot.
_DOCUMENT = re.compile(r".*\.(pdf|docx?|pptx?|xlsx?|od[tps]|pages|key|mp4|mov|mkv|avi|webm)", re.IGNORECASE)
_DATA = re.compile(r".*\.(npz|pth?|keras|jar|whl)", re.IGNORECASE)


class FoundBot(NamedTuple):
    files: dict[str, bytes]
    main: str = "bot.py"
    """What its author calls the file that is now bot.py."""
    left_out: tuple[str, ...] = ()
    """The other files and folders of the hand-in."""


@dataclass(frozen=True)
class _Place:
    """A folder with a bot. Paths start at the hand-in, and lead through archives as through folders."""

    folder: str
    main: str = ""
    """The bot's Python file, unless the folder has a bot.py, a command or a Dockerfile."""
    certain: bool = True

    def __str__(self) -> str:
        return self.main or self.folder.removesuffix("/")


def find_in(members: Sequence[Member], *, dockerfiles: bool, room: int = MAX_PACKED_BYTES) -> FoundBot:
    """A bot at the top is taken with all that is beside it. Only without one is the rest searched."""
    with ExitStack() as copies:
        search = _Search(copies, room, dockerfiles)
        places = list(search.places(wanted(members), "", MAX_DEPTH))
        certain = [place for place in places if place.certain]
        if not certain and search.problems:
            raise InputError(search.problems[0])
        if not certain and len(places) != 1:
            raise InputError(_no_bot([each.name for each in search.files]))
        places = certain or places
        if len(places) > _MOST_COMPARED or (len(places) > 1 and not _are_copies(places, search.files)):
            names = some_of(sorted(map(str, places)), 5)
            raise InputError(f"it holds {len(places):,} bots: {names}. {SEVERAL}")
        return _take(places[0], search.files)


def holds_bot(members: Sequence[Member]) -> bool:
    with ExitStack() as copies:
        search = _Search(copies, MAX_PACKED_BYTES, dockerfiles=False)
        return any(place.certain for place in search.places(wanted(members), "", MAX_DEPTH))


def top_bot(files: Sequence[Member], *, dockerfiles: bool) -> str | None:
    """The folder around all the files, if that is a bot."""
    top = enclosing_folder(each.name for each in files)
    at_top = (each for each in files if folder_of(each.name) == top)
    return (
        top if any(_starts_bot(each) or (dockerfiles and _is_dockerfile(each)) for each in at_top) else None
    )


class _Search:
    def __init__(self, copies: ExitStack, room: int, dockerfiles: bool) -> None:
        self.files: list[Member] = []
        """All that it has seen, also inside archives."""
        self.problems: list[str] = []
        self._archives = 0
        self._copies = copies
        self._limit = self._room = room
        self._dockerfiles = dockerfiles

    def places(self, files: Sequence[Member], prefix: str, depth: int) -> Iterator[_Place]:
        files = [each._replace(name=prefix + each.name) for each in files]
        if (top := top_bot(files, dockerfiles=self._dockerfiles)) is not None:
            self.files += files
            yield _Place(top)
            return
        files = _outside(files, _environments(files))
        self.files += files
        folders = {folder_of(each.name) for each in files if _starts_bot(each)}
        yield from (_Place(each) for each in sorted(folders) if not _is_in(each[:-1], folders))
        files = _outside(files, folders)
        sources = read_sources(files)
        bots = bots_among(sources)
        yield from (_Place(folder_of(path), path) for path in bots)
        built = [folder_of(each.name) for each in files if _is_dockerfile(each)]
        if len(sources) == 1 and not bots and not (built and self._dockerfiles):
            # The check of that file says best what it lacks.
            yield from (_Place(folder_of(path), path, certain=False) for path in sources)
        else:
            yield from (_Place(folder, certain=False) for folder in built)
        for each in files:
            if not (_DOCUMENT.fullmatch(each.name) or _DATA.fullmatch(each.name)):
                try:
                    if inner := self._unpack(each, depth):
                        yield from self.places(inner, f"{each.name}/", depth - 1)
                except InputError as error:
                    named = each.name.rpartition("/")[2] in str(error)
                    self.problems.append(str(error) if named else f"{each.name}: {error}")

    def _unpack(self, file: Member, depth: int) -> list[Member]:
        """Nothing unless it is an archive."""
        named_so = file.name.lower().endswith(SUFFIXES)
        start = file.start(SNIFFED_BYTES)
        if problem := unreadable_format(start):
            raise InputError(problem)
        if not (named_so or is_archive(start)):
            return []
        self._archives += 1
        if not depth or self._archives > MAX_ARCHIVES:
            raise InputError("there are too many archives to search. Pack the bot's folder in one zip.")
        return wanted(list_archive(self._copy(file)))

    def _copy(self, file: Member) -> IO[bytes]:
        """Reading an archive needs seeking, which is slow inside another."""
        copy = self._copies.enter_context(SpooledTemporaryFile(_KEPT_IN_MEMORY))  # noqa: SIM115 (closed by the stack)
        with file.open() as source:
            while chunk := source.read(_KEPT_IN_MEMORY):
                self._room -= len(chunk)
                if self._room < 0:
                    raise InputError(
                        f"it exceeds the limit of {self._limit >> 20:,} MiB. Pack only the bot's own files."
                    )
                try:
                    copy.write(chunk)
                    copy.flush()
                except OSError as error:
                    raise MachineError(f"a temporary file cannot be written: {error.strerror}.") from None
        if not copy.tell():
            raise InputError("the file is empty. Save or upload it again.")
        copy.seek(0)
        return copy


def _take(place: _Place, files: Sequence[Member]) -> FoundBot:
    own = _inside(files, place.folder)
    if place.main or not place.certain:  # An archive that was searched is its data, and stays packed.
        own = _outside(own, {f"{each.name}/" for each in own})
    if not any(_is_named(each, place.folder, "requirements.txt") for each in own):
        lists = (each for each in files if _is_named(each, folder_of(each.name), "requirements.txt"))
        above = [each for each in lists if place.folder.startswith(folder_of(each.name))]
        own += sorted(above, key=lambda each: len(each.name))[-1:]
    # A version is known by its files, so these go only where the bot would be refused with them.
    lean = [each for each in _outside(own, _environments(own)) if not _DOCUMENT.fullmatch(each.name)]
    if len(lean) < len(own):
        with suppress(InputError):
            return _read(place, own)._replace(left_out=_left_out(files, own))
    return _read(place, lean)._replace(left_out=_left_out(files, lean))


def _read(place: _Place, own: Sequence[Member]) -> FoundBot:
    members = [
        each._replace(name=each.name.removeprefix(place.folder))
        if each.name.startswith(place.folder)
        else each._replace(name="requirements.txt")
        for each in own
    ]
    if not place.main:
        return FoundBot(read_files(members))
    name = place.main.removeprefix(place.folder)
    main = next(each for each in members if each.name == name)
    others = [each for each in members if each is not main]
    # Another of its files may import it by the name that it had.
    if any(module_of(name) in imports_of(text) for text in read_sources(others).values()):
        others += [main] * (module_of(name).lower() != "bot")
    return FoundBot(read_files(with_first_names([main._replace(name="bot.py"), *others])), name)


def _are_copies(places: Sequence[_Place], files: Sequence[Member]) -> bool:
    """As when a folder is handed in beside its zip."""
    kinds = set()
    for place in places:
        try:
            found = _take(place, files).files
        except InputError:
            return False
        # A loose file has its copy, packed or not, beside it.
        kept = (content for content in found.values() if not (place.main and is_archive(content)))
        kinds.add((found.get("bot.py"), frozenset(hashlib.sha256(content).digest() for content in kept)))
    return len(kinds) == 1


def _left_out(files: Sequence[Member], taken: Sequence[Member]) -> tuple[str, ...]:
    """A folder or an archive stands for its files if none of them was taken."""
    names = {each.name for each in taken}
    used = {str(folder) for name in names for folder in PurePosixPath(name).parents} | names
    left_out = set()
    for each in _outside(files, {f"{name}/" for name in names}):
        path = PurePosixPath(each.name)
        parts = map(str, (*reversed(path.parents), path))
        left_out.add(next((part for part in parts if part not in used), ""))
    return tuple(sorted(left_out - {""}))


def _starts_bot(file: Member) -> bool:
    name = file.name.rpartition("/")[2].lower()
    return name == "bot.py" or (name in ("bot.yaml", "bot.yml") and _has_command(file))


def _has_command(file: Member) -> bool:
    """With NULs removed, since it may be UTF-16."""
    return b"command" in file.start(2**18).replace(b"\0", b"").lower()


def _is_dockerfile(file: Member) -> bool:
    return _is_named(file, folder_of(file.name), "dockerfile")


def _is_named(file: Member, folder: str, name: str) -> bool:
    return file.name.startswith(folder) and file.name[len(folder) :].lower() == name


def _environments(files: Sequence[Member]) -> set[str]:
    """A virtual environment, by any name, unless its author also keeps code at its top."""
    folders = {folder_of(each.name) for each in files if each.name.endswith("/pyvenv.cfg")}
    return folders - {folder_of(each.name) for each in files if is_python(each.name)}


def _is_in(path: str, folders: set[str]) -> bool:
    if not (folders and path):
        return False
    return "" in folders or any(path[: slash.end()] in folders for slash in re.finditer("/", path))


def _inside(files: Sequence[Member], folder: str) -> list[Member]:
    return [each for each in files if each.name.startswith(folder)]


def _outside(files: Sequence[Member], folders: set[str]) -> list[Member]:
    return [each for each in files if not _is_in(each.name, folders)]


def _no_bot(paths: Sequence[str]) -> str:
    if not paths:
        return "it has no files. A bot needs a bot.py."
    if sources := sorted(filter(is_python, paths)):
        return (
            f"it has no bot.py, and no Bot class is in {some_of(sources, 3)}. "
            "Write `class MyBot(Bot):` in a file named bot.py."
        )
    if notebooks := sorted(path for path in paths if path.lower().endswith(".ipynb")):
        return f"it has no bot.py, and {notebooks[0]} is a notebook. Copy the bot's code into bot.py."
    folders = {folder_of(path) for path in paths}
    return f"it has no bot.py, only {some_of(sorted(p for p in paths if f'{p}/' not in folders), 3)}."
