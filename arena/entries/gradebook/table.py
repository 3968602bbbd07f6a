"""A CSV file whose cells can be replaced while every other byte stays. The `csv` module gives no offsets."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from arena.config.roster import tidy
from arena.errors import InputError

_LINE_END = re.compile("\r*\n|\r")


class Cell(NamedTuple):
    value: str
    start: int
    end: int
    quoted: bool


@dataclass(frozen=True, eq=False)
class Line:
    """A row of the file. A quoted cell may continue on further lines."""

    number: int
    cells: tuple[Cell, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column].value if column < len(self.cells) else ""

    @property
    def values(self) -> list[str]:
        return [cell.value for cell in self.cells]


@dataclass(frozen=True)
class Table:
    path: Path
    text: str
    """With its byte order mark and its own line endings."""
    encoding: str
    separator: str

    def lines(self) -> Iterator[Line]:
        """Those that are not empty."""
        text, mark = self.text, re.escape(self.separator)
        cell = re.compile(f' *+"((?:[^"]++|"")*+)" *+(?=[{mark}\r\n]|\\Z)|(?! *")[^{mark}\r\n]*+')
        at, number = len(text) - len(text.lstrip("\ufeff")), 1
        while at < len(text):
            start, cells = at, list[Cell]()
            while not cells or text.startswith(self.separator, at):
                if not (found := cell.match(text, at + bool(cells))):
                    raise InputError(
                        f"{self.path}:{number}: this row has a misplaced quotation mark. "
                        "Download the sheet again."
                    )
                value = found[0] if found[1] is None else found[1].replace('""', '"')
                cells.append(Cell(tidy(value), *found.span(), found[1] is not None))
                at = found.end()
            if any(each.value for each in cells):
                yield Line(number, tuple(cells))
            at = end.end() if (end := _LINE_END.match(text, at)) else len(text)
            number += len(_LINE_END.findall(text, start, at))

    def with_cells(self, values: Mapping[tuple[Line, int], str]) -> bytes:
        """A letter that the encoding lacks becomes an HTML reference, since Moodle's comments are HTML."""
        edits, missing = [], defaultdict[Line, dict[int, str]](dict)
        for (line, column), value in values.items():
            if column < len(line.cells):
                cell = line.cells[column]
                edits.append((cell.start, cell.end, self._written(value, cell.quoted)))
            else:
                missing[line][column] = self._written(value, quoted=False)
        for line, cells in missing.items():
            more = (self.separator + cells.get(at, "") for at in range(len(line.cells), max(cells) + 1))
            edits.append((line.cells[-1].end, line.cells[-1].end, "".join(more)))
        parts, done = [], 0
        for start, end, value in sorted(edits, key=lambda edit: edit[:2]):
            parts += [self.text[done:start], value]
            done = end
        return "".join([*parts, self.text[done:]]).encode(self.encoding, "xmlcharrefreplace")

    def _written(self, value: str, quoted: bool) -> str:
        if quoted or re.search(f'[" {re.escape(self.separator)}]', value):
            return '"' + value.replace('"', '""') + '"'
        return value
