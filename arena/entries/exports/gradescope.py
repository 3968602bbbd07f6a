"""Gradescope's "Export Submissions": a folder for each submission, and the names in a YAML file."""

import base64
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import IO

import yaml

from arena.bots.intake import Member
from arena.entries.exports.items import Item
from arena.entries.exports.layout import HandIn, Layout
from arena.errors import InputError
from arena.store.entries import Student

METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 256 * 2**20
"""It has every earlier attempt's autograder output too."""
MAX_VALUES = 100_000
MAX_DEPTH = 100
GROUP_SEPARATOR = " + "


def read(top: Item, items: Sequence[Item]) -> Layout:
    by_name = {item.name: item for item in items}
    metadata = by_name.get(METADATA)
    hand_ins = []
    if (
        metadata
        and metadata.file
        and any(name.startswith("submission_") for name in by_name.keys() - {METADATA})
    ):
        for key, people in _submitters(metadata.file).items():
            hand_in = _hand_in(key, list(people.values()))
            if item := by_name.get(key) or by_name.get(f"{key}.zip"):
                hand_in.paths.append(item.name)
                hand_in.files += [item.file] if item.file else []
                hand_in.folders += [] if item.file else [item]
            hand_ins.append(hand_in)
    return Layout("gradescope", "Gradescope", hand_ins, records=[METADATA])


def _hand_in(key: str, people: Sequence[dict[str, str]]) -> HandIn:
    """A submission's own number changes with each upload, so it is only the last resort."""
    ids = sorted(filter(None, (each.get("sid") or each.get("email", "").lower() for each in people)))
    names = sorted("_".join(filter(None, (each.get("name"), each.get("sid")))) for each in people)
    name = GROUP_SEPARATOR.join(filter(None, names))
    return HandIn(name or key, Student("gradescope", GROUP_SEPARATOR.join(ids) or key))


def _submitters(file: Member) -> dict[str, dict[str, dict[str, str]]]:
    found = defaultdict[str, defaultdict[str, dict[str, str]]](lambda: defaultdict(dict))
    count = 0
    try:
        with file.open() as content:
            for path, value in _scalars(content):
                match [part.removeprefix(":") for part in path]:
                    case [key, "submitters", position, "name" | "sid" | "email" as field]:
                        found[key][position][field] = value
                        if (count := count + 1) > MAX_VALUES:
                            raise InputError("it names too many students")
    except (yaml.YAMLError, InputError, ValueError) as error:
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"{METADATA} cannot be read ({cause}). Export the submissions again.") from None
    if not found:
        raise InputError(f"{METADATA} names no student. Export the submissions again.")
    return dict(found)


class _Limited:
    name = METADATA

    def __init__(self, source: IO[bytes]) -> None:
        self._source = source
        self._room = MAX_METADATA_BYTES

    def read(self, size: int = 2**16, /) -> bytes:
        data = self._source.read(size)
        self._room -= len(data)
        if self._room < 0:
            raise InputError(f"it is over {MAX_METADATA_BYTES >> 20} MiB")
        return data


def _scalars(source: IO[bytes]) -> Iterator[tuple[list[str], str]]:
    """Each value four levels down, as text, with its keys. No tree is built, and no alias expanded."""
    path: list[str] = []
    levels: list[tuple[bool, int]] = []  # whether it is a mapping, and how many nodes it has had
    for event in yaml.parse(_Limited(source), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        if isinstance(event, yaml.CollectionEndEvent):
            del levels[-1], path[-1]
        elif isinstance(event, yaml.NodeEvent) and levels:
            is_mapping, seen = levels[-1]
            levels[-1] = is_mapping, seen + 1
            if is_mapping and seen % 2 == 0:
                path[-1] = _text(event)
            elif not is_mapping:
                path[-1] = str(seen)
            elif len(path) == 4:
                yield path, _text(event)
        if isinstance(event, yaml.CollectionStartEvent):
            levels.append((isinstance(event, yaml.MappingStartEvent), 0))
            path.append("")
            if len(levels) > MAX_DEPTH:
                raise InputError("it is nested too deeply")


def _text(event: yaml.Event) -> str:
    if not isinstance(event, yaml.ScalarEvent) or (not event.style and event.value in ("~", "null")):
        return ""
    value: str = event.value[:1000]
    is_binary = (event.tag or "").endswith("binary")
    return (base64.b64decode(value).decode(errors="replace") if is_binary else value).strip()
