"""Which entrant a row of a sheet stands for. A person's name alone never decides that."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from arena.entries.gradebook.sheet import Sheet, StudentRow
from arena.store.entries import Student
from arena.text import folded

_FROM_FOLDER = re.compile(r"(.+)_([0-9]+)")
_NOT_IN_FOLDERS = re.compile(r"""&?amp;|[&<>"`|':\\/?*]""")


class Known(NamedTuple):
    """An entry, or one that is about to be made."""

    name: str
    student: Student | None


def match_rows(sheet: Sheet, entrants: Iterable[Known]) -> dict[StudentRow, list[str]]:
    """The names that fit each row. More than one is a doubt for the caller to settle."""
    by_id, by_label = defaultdict[Student, list[Known]](list), defaultdict[str, list[Known]](list)
    for each in entrants:
        folder = _FROM_FOLDER.fullmatch(each.name)
        # Release 0.1.0 stored no id, but ended the name with Moodle's.
        if student := each.student or (folder and Student("moodle", folder[2])):
            by_id[student].append(each)
        if sheet.system == "moodle" and (student is None or student.system == "moodle"):
            for label in {_as_in_folder(each.name), _label(each)} - {""}:
                by_label[label].append(each)
    groups = {row: _groups(row, by_label) for row in sheet.rows}
    in_groups = any(row.group or groups[row] for row in sheet.rows)
    found = {}
    for row in sheet.rows:
        # The number in a group's folder is the group's, and a student may have the same. So may `bot_2`.
        own = [
            each for each in by_id[row.student] if (each.student and not in_groups) or _is_named(each, row)
        ]
        found[row] = list(dict.fromkeys(each.name for each in (*own, *groups[row])))
    return found


def _groups(row: StudentRow, by_label: defaultdict[str, list[Known]]) -> list[Known]:
    """A worksheet has only the group's name, which is unique in a course. Its heading may be unknown."""
    if row.group:
        return by_label[_as_in_folder(row.group)]
    cells = {_as_in_folder(value) for _, value in row.details[1:]} - {_as_in_folder(row.name)}
    return [each for cell in cells for each in by_label[cell] if each.student and _label(each) == cell]


def _as_in_folder(name: str) -> str:
    """The same for a name in the worksheet and in the export, where Moodle drops some signs."""
    return folded(_NOT_IN_FOLDERS.sub("", name).replace("_", " "))


def _label(entrant: Known) -> str:
    return _as_in_folder(folder[1]) if (folder := _FROM_FOLDER.fullmatch(entrant.name)) else ""


def _is_named(entrant: Known, row: StudentRow) -> bool:
    """A folder may have the group before the student's name, or only the word "Participant"."""
    name = _as_in_folder(row.name)
    return bool(name) and (_as_in_folder(entrant.name) == name or _label(entrant).endswith(name))
