"""Recognises a course system's sheet, however a spreadsheet saved it."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from arena.config.encoding import read_exactly
from arena.config.roster import SEPARATORS, WORKBOOKS
from arena.entries.gradebook import canvas, moodle
from arena.entries.gradebook.sheet import Sheet
from arena.entries.gradebook.table import Line, Table
from arena.errors import InputError
from arena.text import Notify

MAX_BYTES = 8 * 2**20
_FIRST_LINES = 30
"""The header is among them. Those above it are titles."""


def read_sheet(path: Path, notify: Notify) -> Sheet:
    if path.suffix.lower() in WORKBOOKS:
        raise InputError(f"{path}: give the CSV file that you downloaded, not a workbook.")
    if sheet := _find_sheet(path, notify):
        return sheet
    raise InputError(
        f"{path} is neither Moodle's grading worksheet nor Canvas's gradebook, or its columns were moved or "
        'its rows deleted. In Moodle, choose "Download grading worksheet" on the assignment\'s page of '
        "submissions. In Canvas, choose Grades and Export."
    )


def roster_sheet(path: Path, notify: Notify, needs: str) -> Sheet | None:
    """None for a plain roster, as is any table with the column `needs`."""
    return None if path.suffix.lower() in WORKBOOKS else _find_sheet(path, notify, needs)


def _find_sheet(path: Path, notify: Notify, unless: str = "") -> Sheet | None:
    """None if it is another table. Then `notify` is told nothing."""
    guesses: list[str] = []
    text, encoding = read_exactly(path, MAX_BYTES, on_guess=guesses.append)
    for separator in SEPARATORS:
        table = Table(path, text, encoding, separator)
        first = _first_lines(table)
        if unless and any(unless in map(str.casefold, line.values) for line in first):
            return None
        for system in (canvas, moodle):
            if header := system.find_header(first):
                for guess in guesses:
                    notify(guess)
                below = (line for line in table.lines() if line.number > header.number)
                sheet: Sheet = system.read(
                    table, header, [each for each in below if each.values != header.values]
                )
                if not sheet.rows:
                    raise InputError(f"{path}: there is no student under the header.")
                return sheet
    return None


def _first_lines(table: Table) -> list[Line]:
    """With a wrong separator, quotation marks seem to be misplaced."""
    lines = []
    with suppress(InputError):
        for line in islice(table.lines(), _FIRST_LINES):
            lines.append(line)
    return lines
