"""A roster: a table of entrants, however a spreadsheet saved it. docs/rosters.md describes it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from arena.config.bots import MAX_BOTS, check_name
from arena.config.encoding import read_text
from arena.config.node import quoted
from arena.errors import InputError

MAX_BYTES = 2**20
MAX_COLUMNS = 100
MAX_CELL = 1000

_OURS = ("path", "name", "team")
SEPARATORS = ",;\t|"
WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
# The two ways in which people make a spreadsheet keep leading zeros.
_GUARDED_NUMBER = re.compile(r"""^(?:="(\d+)"|'(\d+))$""")


class RosterRow(NamedTuple):
    place: str
    """Its file and line, for messages."""
    path: str
    """Empty if nothing was handed in."""
    name: str | None
    team: str | None
    """Empty for no team, and None if the roster has no such column."""
    columns: tuple[tuple[str, str], ...]
    """The further columns."""


def read_roster(
    path: Path, notify: Callable[[str], None] | None = None, *, needs: Literal["path", "name"] = "path"
) -> list[RosterRow]:
    """`needs` is the column that it must have."""
    if path.suffix.lower() in WORKBOOKS:
        raise InputError(f'{path}: a roster is a CSV file. In the spreadsheet, save it as "CSV UTF-8".')
    lines = read_text(path, MAX_BYTES, on_guess=notify).split("\n")
    start, separator = _find_header(lines, path, needs)
    (place, headings), *body = _rows(lines, start, separator, path)
    _check_headings(headings, place, needs)
    # Lists that were pasted together repeat their header.
    rows = [_read_row(place, headings, cells, needs) for place, cells in body if cells != headings]
    if not rows:
        raise InputError(f"{path}: there is no entrant under the header.")
    if len(rows) > MAX_BOTS:
        raise InputError(f"{path}: there are {len(rows):,} entrants, and the limit is {MAX_BOTS:,}.")
    return rows


def _find_header(lines: list[str], path: Path, needs: str) -> tuple[int, str]:
    """The first line with the needed column, and its separator. Those above it are titles."""
    for number, line in enumerate(lines):
        if needs in line.casefold():
            splits = {
                mark: [tidy(cell.replace('"', "")).casefold() for cell in line.split(mark)]
                for mark in SEPARATORS
            }
            if fitting := [mark for mark, cells in splits.items() if needs in cells]:
                return number, max(fitting, key=lambda mark: len(splits[mark]))
    raise InputError(
        f'{path}: no row has a column "{needs}". Begin the roster with the row: {_header(needs)}'
    )


def _header(needs: str) -> str:
    return ",".join(_OURS[_OURS.index(needs) :])


def _rows(lines: list[str], start: int, separator: str, path: Path) -> Iterator[tuple[str, list[str]]]:
    """The non-empty rows, each with its location, and without trailing empty cells."""
    # Strict reading finds a quote that is never closed, but would also refuse a space after one.
    text = re.sub(f'(?<=") +(?=[{separator}\n]|$)', "", "\n".join(lines[start:]))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    place = f"{path}:{start + 1}"
    try:
        for row in reader:
            cells = list(map(tidy, row))
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > MAX_COLUMNS or any(len(cell) > MAX_CELL for cell in cells):
                raise csv.Error
            if cells:
                yield place, cells
            place = f"{path}:{start + reader.line_num + 1}"
    except csv.Error:
        raise InputError(
            f"{place}: this row has a misplaced quotation mark, or exceeds the limits of "
            f"{MAX_COLUMNS} columns and {MAX_CELL:,} characters a cell."
        ) from None


def tidy(cell: str) -> str:
    return _GUARDED_NUMBER.sub(r"\1\2", re.sub("[\ufeff\u200b]", "", cell).strip())


def _check_headings(headings: list[str], place: str, needs: str) -> None:
    folded = [heading.casefold() for heading in headings]
    if needs not in folded:
        raise InputError(f'{place}: the header has no column "{needs}". Write it as: {_header(needs)}')
    for heading in filter(None, headings):
        if folded.count(heading.casefold()) > 1:
            raise InputError(f"{place}: two columns are named {quoted(heading)}. Rename one of them.")


def _read_row(place: str, headings: list[str], cells: list[str], needs: str) -> RosterRow:
    for at, cell in enumerate(cells):
        if cell and not "".join(headings[at : at + 1]):
            raise InputError(
                f"{place}: {quoted(cell)} is in column {at + 1}, which has no heading. Give it one, "
                "or put quotation marks around a value that contains the separator."
            )
    values = list(zip(headings, cells + [""] * len(headings), strict=False))
    ours = {heading.casefold(): value for heading, value in values if heading.casefold() in _OURS}
    further = tuple(pair for pair in values if pair[0].casefold() not in ("", *_OURS))
    path, name, team = ours.get("path", ""), ours.get("name"), ours.get("team")
    if needs == "name" and not name:
        raise InputError(f"{place}: this row has no name. Give it one, or delete it.")
    if not (path or name):
        raise InputError(f"{place}: this row has neither a path nor a name. Give it one, or delete it.")
    try:
        return RosterRow(place, path, check_name(name) if name else None, team and check_name(team), further)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
