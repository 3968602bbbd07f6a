"""Which entries are the same program, apart from comments, docstrings and layout. No code is run."""

import ast
import hashlib
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from arena.bots.examples import example_bots
from arena.bots.folders import read_folder
from arena.bots.package import Package
from arena.bots.starter import starter_files
from arena.store.entries import Entry
from arena.store.store import Store

STARTER = "starter"
MOST_NAMED = 5
MOST_PARSED_BYTES = 100_000
"""Of one entry. A syntax tree takes a hundred times the memory of its source."""

_EXTRAS = re.compile(
    r"(^|/)(tests?/.*|\..*|test_[^/]*\.py|[^/]*_test\.py|conftest\.py|readme[^/]*|licen[cs]e[^/]*)$"
    r"|\.(md|txt|pdf|docx?|odt|rtf|html?|ipynb|png|jpe?g)$",
    re.IGNORECASE,
)
"""Reports, tests and the like. They are part of a bot only if its code names them."""


class _Prints(NamedTuple):
    whole: bytes
    main: bytes
    """Of `bot.py` alone, if that is what runs."""


def same_as(entries: Sequence[Entry], store: Store) -> dict[str, str]:
    """By `Entry.name`, for those whose playing version is like another bot: which bots, in a few words."""
    by_digest: dict[str, _Prints] = {}
    groups: defaultdict[bytes, list[Entry]] = defaultdict(list)
    found = {}
    for entry in (entry for entry in entries if entry.playing):
        digest = entry.versions[entry.playing - 1].digest
        if digest not in by_digest:
            by_digest[digest] = _prints(store.entries.package(entry.name))
        if known := next(filter(None, map(_shipped().get, by_digest[digest])), None):
            found[entry.name] = known
        else:
            groups[by_digest[digest].whole].append(entry)
    for group in groups.values():
        for entry in group if len(group) > 1 else ():
            others = [other.shown for other in group[: MOST_NAMED + 1] if other is not entry][:MOST_NAMED]
            more = len(group) - 1 - len(others)
            found[entry.name] = "; ".join(others) + f"; and {more:,} more" * bool(more)
    return found


@cache
def _shipped() -> dict[bytes, str]:
    """Where a bot is all in its `bot.py`, the files that a student puts beside that change nothing."""
    examples = {f"example bot {name}": read_folder(folder) for name, folder in example_bots().items()}
    found = {_prints(Package.of(starter_files())).main: STARTER}
    for name, files in examples.items():
        prints = _prints(Package.of(files))
        found[prints.main if len(files) == 1 else prints.whole] = name
    return found


def _prints(package: Package) -> _Prints:
    """Files that are not parsed go by the size and checksum in the zip, so that none is unpacked."""
    with zipfile.ZipFile(io.BytesIO(package.archive)) as archive:
        files = sorted(archive.infolist(), key=lambda file: (file.filename != "bot.py", file.filename))
        parts, room = {}, MOST_PARSED_BYTES
        for file in (file for file in files if not _EXTRAS.search(file.filename)):
            code = None
            if file.filename.endswith(".py") and file.file_size <= room:
                room -= file.file_size
                code = _bare_code(archive.read(file))
            parts[file.filename] = code if code is not None else _summary(file)
    words = set(re.findall(r"[\w.-]+", " ".join(parts.values())))
    named = (file for file in files if PurePosixPath(file.filename).name.removesuffix(".py") in words)
    parts = {file.filename: _summary(file) for file in named} | parts
    whole = _hash(sorted(parts.items()))
    return _Prints(whole, _hash(parts["bot.py"]) if "bot.py" in parts and "bot.yaml" not in parts else whole)


def _summary(file: zipfile.ZipInfo) -> str:
    return f"{file.file_size} {file.CRC}"


def _hash(value: object) -> bytes:
    return hashlib.sha256(ascii(value).encode()).digest()


def _bare_code(source: bytes) -> str | None:
    """None if it is not Python that can be parsed here."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return " ".join(_tokens(tree))


def _tokens(tree: ast.Module) -> Iterator[str]:
    """The tree in prefix order. Its classes go by number, since to rename the starter's changes nothing."""
    classes = {node.name: at for at, node in enumerate(n for n in tree.body if isinstance(n, ast.ClassDef))}
    waiting: list[Any] = [tree]
    while waiting:
        kind = type(node := waiting.pop())
        if kind is str or kind is int or node is None:
            yield f"#{classes[node]}" if node in classes else repr(node)
        elif kind is list:
            kept = [each for each in node if not _does_nothing(each)]
            yield f"[{len(kept)}"
            waiting += kept
        elif kind is ast.Constant:  # repr refuses a huge int
            yield f"={node.value:#x}" if type(node.value) is int else f"={node.value!r}"
        elif isinstance(node, ast.AST):
            yield kind.__name__
            for field in node._fields:
                waiting.append(getattr(node, field, None))
        else:
            yield repr(node)


def _does_nothing(node: object) -> bool:
    """A docstring, a string that serves as a comment, or the `pass` that takes the place of one."""
    return type(node) is ast.Pass or (type(node) is ast.Expr and type(node.value) is ast.Constant)
