"""What a course system's sheet holds, whichever system wrote it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from arena.entries.gradebook.table import Line, Table
from arena.errors import InputError
from arena.store.entries import Student
from arena.text import folded


class StudentRow(NamedTuple):
    line: Line
    student: Student
    name: str
    details: tuple[tuple[str, str], ...]
    """The columns that describe the student, and none with a mark."""
    group: str = ""
    locked: bool = False
    """Whether the system takes no mark for this row."""
    is_test: bool = False
    """Whether it is the student that Canvas makes for a teacher's own trials."""


class MarkColumn(NamedTuple):
    at: int
    heading: str
    maximum: str
    """As it is written, which also shows the sheet's decimal mark. It is empty if there is none."""
    comments: int | None = None


@dataclass(frozen=True)
class Sheet:
    table: Table
    system: str
    title: str
    header: Line
    rows: tuple[StudentRow, ...]
    skipped: tuple[Line, ...]
    """Rows that the system did not write, or that have lost their id."""
    columns: tuple[MarkColumn, ...]
    """Those that take marks."""
    no_column: str = ""
    """Why there is none."""

    def place(self, line: Line) -> str:
        return f"{self.table.path}:{line.number}"


def number_in(cell: str) -> Decimal | None:
    """The last point or comma is the decimal mark, as Canvas reads it. Moodle does not group digits."""
    found = re.fullmatch(r"([0-9][0-9.,]{0,20}?)(?:[.,]([0-9]{1,20}))?", "".join(cell.split()))
    return Decimal(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None


def plain(heading: str) -> str:
    """The same for any letter case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", folded(heading))


def column_named(header: Line, *headings: str) -> int | None:
    wanted = set(map(plain, headings))
    return next((at for at, heading in enumerate(header.values) if plain(heading) in wanted), None)


def check_width(table: Table, header: Line, lines: Sequence[Line]) -> None:
    """An unquoted separator shifts a row's cells, and a mark would land in another column."""
    for line in lines:
        if any(line.values[len(header.cells) :]):
            raise InputError(
                f"{table.path}:{line.number}: this row has more cells than the header has headings. "
                "Download the sheet again."
            )
