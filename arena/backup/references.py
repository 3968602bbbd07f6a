"""The bots and the other ladders that a ladder file names, and how to point it at their copies."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import yaml

from arena.bots.examples import example_bots
from arena.bots.sources import load_package, locate
from arena.config.bots import Qualifiers
from arena.config.document import MAX_BYTES
from arena.config.encoding import read_text
from arena.config.ladder import LadderConfig
from arena.config.settings import ContainerOptions
from arena.errors import InputError
from arena.store.store import store_path
from arena.text import Notify

_STORED_VERSION = re.compile(r".+@[0-9]+")
_WORDS = (r"[^\s,\[\]{}=:\"']+", r"[^\n,\[\]{}=:\"'#]+")
"""What may be a path in a broken file: without spaces, and with them."""


class Reference(NamedTuple):
    written: str
    path: Path
    is_ladder: bool


def references(ladder: LadderConfig, note: Notify) -> Iterator[Reference]:
    folder = ladder.path.parent
    for entry in ladder.bots:
        if isinstance(entry, Qualifiers):
            if os.path.isfile(folder / entry.source):  # noqa: PTH113 (never raises)
                yield Reference(entry.source, folder / entry.source, is_ladder=True)
            else:
                note(f"{entry.place}: there was no ladder file {entry.source} to back up.")
        elif path := locate(entry.bot, folder):
            if path not in example_bots().values():
                yield Reference(entry.bot, path, is_ladder=False)
        elif not (entry.reference or _STORED_VERSION.fullmatch(entry.bot)):
            note(f"{entry.place}: there was no bot {entry.bot} to back up.")


def likely_references(ladder: Path) -> Iterator[Reference]:
    """For a file that cannot be loaded: each word in it that leads to a bot, or to a ladder with a store."""
    with ladder.open("rb") as file:
        text = file.read(MAX_BYTES).decode(errors="replace")
    with suppress(InputError):
        text = read_text(ladder, MAX_BYTES, str(ladder))
    words = {word.strip().removeprefix("- ") for pattern in _WORDS for word in re.findall(pattern, text)}
    for word in sorted(words):
        path = locate(word, ladder.parent)
        if path is None or path in example_bots().values():
            continue
        if path.is_file() and store_path(path).exists():
            yield Reference(word, path, is_ladder=True)
        elif not ladder.resolve().is_relative_to(path.resolve()) and _is_bot(path):  # `.` may hold one bot
            yield Reference(word, path, is_ladder=False)


def with_new_paths(ladder: Path, paths: Mapping[str, str]) -> str:
    """The text of a sound ladder file, with its comments and layout."""
    text = read_text(ladder, MAX_BYTES, str(ladder))
    plain = re.sub("[\t\xa0\u202f\u3000]", " ", text)  # as the loader reads it
    by_path = {os.path.normpath(old): new for old, new in paths.items()}
    for token in reversed(list(yaml.scan(plain, yaml.SafeLoader))):
        if isinstance(token, yaml.ScalarToken) and (value := _moved(token.value, by_path)):
            start, end = token.start_mark.index, token.end_mark.index
            text = text[:start] + json.dumps(value, ensure_ascii=False) + text[end:]
    return text


def _moved(value: str, paths: Mapping[str, str]) -> str | None:
    """`value` may be `PATH` or `NAME=PATH`."""
    name, equals, rest = value.partition("=")
    for prefix, path in (("", value), (name + equals, rest)):
        if path and (new := paths.get(os.path.normpath(path.strip().replace("\\", "/")))):
            return prefix + new
    return None


def _is_bot(path: Path) -> bool:
    with suppress(InputError):
        return bool(load_package(path, ContainerOptions(allow_dockerfiles=True)))
    return False
