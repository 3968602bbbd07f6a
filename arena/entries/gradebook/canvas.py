"""Canvas's gradebook, as lib/gradebook_exporter.rb writes it. Its own headings are never translated."""

import re
from collections.abc import Sequence

from arena.config.node import quoted
from arena.entries.gradebook.sheet import (
    MarkColumn,
    Sheet,
    StudentRow,
    check_width,
    column_named,
    number_in,
    plain,
)
from arena.entries.gradebook.table import Line, Table
from arena.errors import InputError
from arena.store.entries import Student

_NAMES = ("Student", "LastName", "FirstName")
_DETAILS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section")
_ASSIGNMENT = re.compile(r".+\([0-9]+\)", re.DOTALL)
# With a grading period such as 2031, these end in a number in brackets too.
_TOTAL = re.compile("(current|final|override) (score|points|grade)", re.IGNORECASE)
_ID = re.compile(r"0*([0-9]{1,20})(?:[.,]0+)?")
_TEST_LOGIN = re.compile("[0-9a-f]{40}")


def find_header(lines: Sequence[Line]) -> Line | None:
    for line in lines:
        if all(column_named(line, *headings) is not None for headings in (_NAMES, ["ID"], ["Section"])):
            return line
    return None


def read(table: Table, header: Line, lines: Sequence[Line]) -> Sheet:
    check_width(table, header, lines)
    names, details = (
        [at for heading in headings if (at := column_named(header, heading)) is not None]
        for headings in (_NAMES, _DETAILS)
    )
    rows, skipped, points = [], [], None
    for line in lines:
        name, number = ", ".join(filter(None, (line[at] for at in names))), line[details[0]]
        if found := _ID.fullmatch(number):
            about = tuple((header[at], line[at]) for at in details)
            is_test = name.casefold() in ("student, test", "test student") or any(
                _TEST_LOGIN.fullmatch(value) for heading, value in about if plain(heading) == "sisloginid"
            )
            rows.append(StudentRow(line, Student("canvas", found[1]), name, about, is_test=is_test))
        elif plain(name) == "pointspossible":
            points = line
        elif number[:1].isdigit():
            raise InputError(
                f"{table.path}:{line.number}: {quoted(number)} is not a Canvas user id. "
                "A spreadsheet may have changed it. Download the gradebook again."
            )
        elif name:  # The row that says how marks are posted has none.
            skipped.append(line)
    columns = [
        MarkColumn(at, heading, points[at] if points else "")
        for at, heading in enumerate(header.values)
        if _ASSIGNMENT.fullmatch(heading) and not _TOTAL.search(heading)
    ]
    # "(read only)" is translated, and stands where the points would.
    writable = tuple(each for each in columns if not each.maximum or number_in(each.maximum) is not None)
    why = 'it has no column such as "UNO (123)". Publish the assignment, and export the gradebook again.'
    return Sheet(table, "canvas", "Canvas's gradebook", header, tuple(rows), tuple(skipped), writable, why)
