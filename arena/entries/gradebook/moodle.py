"""Moodle's grading worksheet, as mod/assign/gradingtable.php writes it.

Every word in it is translated, but the order of its columns is fixed: the participant, the name, further
details, the status, the group, the grade, its maximum or scale, and at the end the comments.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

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

_PARTICIPANT = re.compile(r"([^\W\d_]\D{0,39}?)\s*([0-9]{1,20})")
_STATUS = ("Status", "Statut", "Estado", "Estatus", "Estat", "Stato")
_GROUP = ("Group", "Gruppe", "Groupe", "Grupo", "Grup", "Gruppo", "Groep", "Grupp")
_NOT_DETAILS = (*_STATUS, "Marker", "Allow submissions from", "Due date", "Cut-off date")
_NO = {"no", "nein", "non", "não", "nee", "nej"}


def find_header(lines: Sequence[Line]) -> Line | None:
    for line in lines:
        if column_named(line, "Identifier") is not None and column_named(line, "Grade") is not None:
            return line
    for at, (line, below) in enumerate(pairwise(lines)):
        rows = [each for each in lines[at + 1 :] if _PARTICIPANT.fullmatch(each[0])]
        is_header = all(line.values[:5]) and len(line.cells) >= 5 and not _PARTICIPANT.fullmatch(line[0])
        if is_header and below in rows and _grade_by_position(line, rows) is not None:
            return line
    return None


def read(table: Table, header: Line, lines: Sequence[Line]) -> Sheet:
    key = column_named(header, "Identifier") or 0
    found = {line: match for line in lines if (match := _PARTICIPANT.fullmatch(line[key]))}
    # "Participant" in whichever language, so that a teacher's own row such as "Total 60" is no student.
    words = Counter(plain(match[1]) for match in found.values()).most_common(1)
    numbers = {line: match[2] for line, match in found.items() if plain(match[1]) == words[0][0]}
    students = list(numbers)
    check_width(table, header, students)
    grade = column_named(header, "Grade")
    if grade is None and (grade := _grade_by_position(header, students)) is None:
        raise InputError(
            f"{table.path}: the columns of this grading worksheet are not as Moodle writes them. "
            "Download it again, with English as your language in Moodle if this happens again."
        )
    maximum = _or(column_named(header, "Maximum grade", "Scale"), grade + 1)
    status, group = column_named(header, *_STATUS), column_named(header, *_GROUP)
    # With anonymous submissions, the status follows the participant.
    name = _or(column_named(header, "Full name"), key if status == key + 1 or grade <= key + 2 else key + 1)
    left_out = set(map(plain, ("", *_NOT_DETAILS)))
    details = [at for at in range(grade) if plain(header[at]) not in left_out and (at == key or at != name)]
    rows = tuple(
        StudentRow(
            line,
            Student("moodle", str(int(number))),
            line[name],
            tuple((header[at], line[at]) for at in details),
            group="" if group is None else line[group],
            locked=any(line[at].casefold() in _NO for at in (maximum + 1, maximum + 2)),
        )
        for line, number in numbers.items()
    )
    columns, why = _mark_column(header, students, grade, maximum)
    skipped = tuple(line for line in lines if line not in numbers)
    return Sheet(table, "moodle", "Moodle's grading worksheet", header, rows, skipped, columns, why)


def _mark_column(
    header: Line, lines: Sequence[Line], grade: int, maximum: int
) -> tuple[tuple[MarkColumn, ...], str]:
    written = [line[maximum] for line in lines if line[maximum]]
    if plain(header[maximum]) == "scale" or any(map(_is_scale, written)):
        return (), (
            "the assignment is graded on a scale, and marks are points. "
            'Set its grade type to "Point" in Moodle, and download the worksheet again.'
        )
    usual = Counter(map(number_in, written)).most_common(1)
    for line in lines:
        if line[maximum] and (number_in(line[maximum]) is None or number_in(line[maximum]) != usual[0][0]):
            return (), (
                f"line {line.number} has {quoted(line[maximum])} under {quoted(header[maximum])}, "
                "where all rows must have the same number. Download the worksheet again."
            )
    comments, last = column_named(header, "Feedback comments"), len(header.cells) - 1
    # Where there are no comments, the last column has a date or a dash in every row.
    if comments is None and last > maximum + 2 and header[last] and not all(line[last] for line in lines):
        comments = last
    return (MarkColumn(grade, header[grade], "".join(written[:1]), comments),), ""


def _grade_by_position(header: Line, lines: Sequence[Line]) -> int | None:
    """It is before the only column that has one maximum or scale in all rows, followed by a word."""
    fitting = []
    for at in range(2, len(header.cells) - 2):
        if len(limits := {line[at + 1] for line in lines}) == 1:
            limit, grades = limits.pop(), {line[at] for line in lines} - {""}
            in_points = None not in map(number_in, (limit, *grades))
            on_scale = _is_scale(limit) and grades <= set(map(str.strip, limit.splitlines()))
            if (in_points or on_scale) and all(line[at + 2][:1].isalpha() for line in lines):
                fitting.append(at)
    return fitting[0] if len(fitting) == 1 else None


def _is_scale(cell: str) -> bool:
    return len(cell.splitlines()) > 1


def _or(column: int | None, otherwise: int) -> int:
    return otherwise if column is None else column
