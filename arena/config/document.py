"""Strict YAML: no repeated keys, no tags, no guessed types, and a line number for every value."""

import re
from pathlib import Path
from typing import Any

import yaml

from arena.config.encoding import read_text
from arena.config.node import Node, quoted, spelling
from arena.errors import InputError

MAX_BYTES = 256 * 1024
MAX_VALUES = 20_000
MAX_DEPTH = 20

_NULLS = {"", "~", "null", "Null", "NULL"}
_MERGE = "<<"
_BACKSLASH = "a backslash in double quotes begins an escape. Use single quotes, or / in paths."


def load_yaml(path: Path, shown: str = "") -> Node:
    """The document in a file, which messages call `shown`."""
    shown = shown or str(path)
    return parse_yaml(read_text(path, MAX_BYTES, shown), shown)


def parse_yaml(text: str, source: str, *, lines: bool = True) -> Node:
    """The document in `text`. Without `lines`, as for an option's value, messages name only `source`."""
    reader = _Reader(_with_plain_spacing(text), source, lines)
    try:
        return reader.document()
    except yaml.MarkedYAMLError as error:
        raise reader.syntax_error(error) from None
    except yaml.reader.ReaderError as error:
        place = reader.place(reader.text.count("\n", 0, error.position))
        raise InputError(f"{place}: remove the control character U+{error.character:04X}.") from None
    except (ValueError, OverflowError):  # PyYAML hands the number of an escape to chr() unchecked
        line = reader.text.count("\n", 0, max(0, reader.text.find("\\U")))
        raise InputError(f"{reader.place(line)}: {_BACKSLASH}") from None


def _with_plain_spacing(text: str) -> str:
    """Normalises whitespace, except tabs that indent, whose width is unknown."""
    lines = []
    for line in re.sub("[\xa0\u202f\u3000]", " ", text).split("\n"):
        content = line.lstrip(" \t")
        indent = "" if content[:1] in ("", "#") else line.removesuffix(content)
        lines.append(indent + line.removeprefix(indent).replace("\t", " "))
    return "\n".join(lines)


class _Reader:
    """Builds nodes from the parser's events, counting an alias at its expanded size."""

    def __init__(self, text: str, source: str, lines: bool) -> None:
        self.text = text
        self._source = source
        self._lines = lines
        self._events = yaml.parse(text, yaml.SafeLoader)
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._values = 0

    def place(self, line: int) -> str:
        return f"{self._source}:{line + 1}" if self._lines else self._source

    def document(self) -> Node:
        root = Node(None, self.place(0))
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, "", self._place_of(event), 0)
                if node.value is not None and root.value is not None:
                    raise node.error('a second document begins here. Remove the "---" above it.')
                root = root if node.value is None else node
        return root

    def syntax_error(self, error: yaml.MarkedYAMLError) -> InputError:
        line = error.problem_mark.line if error.problem_mark else 0
        context, problem = error.context or "", error.problem or ""
        if "'\\t'" in problem:
            reason = "a tab is used to indent. Indent with spaces."
        elif "double-quoted" in context and "escape" in problem:
            reason = _BACKSLASH
        elif error.context_mark and ("flow" in context or "quoted" in context or "simple key" in context):
            line = error.context_mark.line
            reason = _unfinished(context, problem)
        elif "mapping values" in problem:
            reason = (
                'a ":" is out of place. Check the indentation, and put text that contains ": " in quotes.'
            )
        elif "block" in context:
            reason = "this line does not fit with those above it. Check its indentation and its quotes."
        else:
            reason = f"this is not valid YAML: {problem}. Put text that begins with a symbol in quotes."
        return InputError(f"{self.place(line)}: {reason}")

    def _place_of(self, event: yaml.Event) -> str:
        return self.place(event.start_mark.line if event.start_mark else 0)

    def _node(self, event: Any, key: str, place: str, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise InputError(f"{place}: values are nested more than {MAX_DEPTH} deep.")
        if isinstance(event, yaml.AliasEvent):
            return self._aliased(str(event.anchor), key, place)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise InputError(f'{place}: tags are not allowed. Put text that begins with "!" in quotes.')
        before = self._values
        self._count(1, place)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(None if not event.style and event.value in _NULLS else event.value, place, key)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(self._sequence(key, depth + 1), place, key)
        else:
            node = Node(self._mapping(depth + 1), place, key)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - before
        return node

    def _aliased(self, anchor: str, key: str, place: str) -> Node:
        if anchor not in self._anchors:
            raise InputError(
                f'{place}: unknown alias {quoted(anchor)}. Put text that begins with "*" in quotes.'
            )
        node, size = self._anchors[anchor]
        self._count(size, place)
        return Node(node.value, place, key)

    def _count(self, values: int, place: str) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise InputError(f"{place}: there are more than {MAX_VALUES:,} values, with aliases expanded.")

    def _sequence(self, key: str, depth: int) -> list[Node]:
        items = []
        while isinstance(event := next(self._events), yaml.NodeEvent):
            items.append(self._node(event, key, self._place_of(event), depth))
        return items

    def _mapping(self, depth: int) -> dict[str, Node]:
        values: dict[str, Node] = {}
        seen: dict[str, Node] = {}
        while isinstance(event := next(self._events), yaml.NodeEvent):
            key = self._node(event, "", self._place_of(event), depth)
            if not isinstance(key.value, str):
                raise key.expected("a key")
            if first := seen.get(spelling(key.value)):
                where = f", here and at {first.place}" if first.place != key.place else ""
                raise key.error(f"the key {quoted(key.value)} is given twice{where}. Keep one.")
            seen[spelling(key.value)] = key
            values[key.value] = self._node(next(self._events), key.value, key.place, depth)
        return _inherited(values.pop(_MERGE), seen) | values if _MERGE in values else values


def _inherited(merged: Node, own: dict[str, Node]) -> dict[str, Node]:
    """What `<<: *defaults` adds to a mapping."""
    if not isinstance(merged.value, dict):
        raise merged.expected("an alias of one mapping")
    return {key: node for key, node in merged.value.items() if spelling(key) not in own}


def _unfinished(context: str, problem: str) -> str:
    if "quoted" in context:
        return "a quote opens here and is never closed."
    if "simple key" in context:
        return 'this line has no ": ". Write "key: value", with a space after the colon.'
    return f"a bracket is not closed, or a comma is missing ({problem})."
