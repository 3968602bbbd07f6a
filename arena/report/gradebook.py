"""A course system's sheet with the marks filled in, and what became of each row."""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import NamedTuple

from arena.config.node import quoted
from arena.entries.gradebook.matching import Known, match_rows
from arena.entries.gradebook.sheet import MarkColumn, Sheet, StudentRow, number_in
from arena.entries.gradebook.table import Line
from arena.entries.reasons import real_reason
from arena.errors import BadArgument, InputError
from arena.report.figures import Json
from arena.report.sheets import inert
from arena.report.standings.marks import Mark, points_text
from arena.store.entries import Entry, EntryStatus
from arena.text import folded


class Outcome(StrEnum):
    FILLED = "filled"
    SAME = "same"
    """The sheet had this mark already."""
    REPLACED = "replaced"
    KEPT = "kept"
    """The sheet has another mark."""
    LOCKED = "locked"
    UNKNOWN = "unknown"
    NO_ENTRY = "no_entry"
    SEVERAL_ENTRIES = "several_entries"


_OURS = (Outcome.FILLED, Outcome.SAME, Outcome.REPLACED)
_NOT_TO_MARK = {"ex": "excused", "n/a": "not assigned, or anonymous and not posted"}


class Wishes(NamedTuple):
    column: str | None = None
    replace: bool = False
    rescale: bool = False
    comments: bool = False


@dataclass(frozen=True)
class RowResult:
    row: StudentRow
    outcome: Outcome
    before: str
    entry: Entry | None = None
    points: Decimal | None = None
    """On the sheet's scale."""
    why: str = ""
    close_call: bool = False

    @property
    def has_our_mark(self) -> bool:
        return self.outcome in _OURS

    @property
    def late(self) -> bool:
        return bool(self.entry and self.entry.versions and self.entry.versions[self.entry.playing - 1].late)

    def to_dict(self) -> Json:
        return {
            "line": self.row.line.number,
            "id": self.row.student.id,
            "student": self.row.name,
            "entry": self.entry and self.entry.shown,
            "outcome": self.outcome.value,
            "mark": None if self.points is None else float(self.points),
            "before": self.before,
            "why": self.why,
            "close_call": self.close_call,
            "late": self.late,
        }


@dataclass(frozen=True)
class Filled:
    sheet: Sheet
    column: MarkColumn
    rows: tuple[RowResult, ...]
    without_row: tuple[Entry, ...]
    rescaled_from: Decimal | None
    comments: int
    """How many were written."""
    data: bytes

    def to_dict(self) -> Json:
        return {
            "system": self.sheet.system,
            "column": self.column.heading,
            "rows": [row.to_dict() for row in self.rows],
            "without_row": [entry.shown for entry in self.without_row],
            "skipped_lines": [line.number for line in self.sheet.skipped],
            "comments": self.comments,
        }


def fill(sheet: Sheet, entries: Sequence[Entry], marks: Mapping[str, Mark], wishes: Wishes) -> Filled:
    """`marks` are by the entry's key, and not empty."""
    column, marked = _chosen(sheet, wishes), {entry.name: entry for entry in entries if entry.name in marks}
    matched = match_rows(sheet, (Known(entry.name, entry.student) for entry in marked.values()))
    if not any(matched.values()):
        raise InputError(
            f"{sheet.table.path}: none of its students has an entry, so nothing was written. Download the "
            "sheet and the submissions from the same assignment. Entries are found by the id in the export."
        )
    out_of = Decimal(str(next(iter(marks.values())).out_of))
    maximum = _maximum(sheet, column, out_of, wishes.rescale)
    results, cells = [], dict[tuple[Line, int], str]()
    for row, names in matched.items():
        if row.is_test and not names:
            continue
        fitting = _likeliest([marked[name] for name in names])
        result = _result(row, row.line[column.at], fitting, marks, maximum / out_of, wishes.replace)
        results.append(result)
        if result.outcome in (Outcome.FILLED, Outcome.REPLACED):
            cells[row.line, column.at] = written(result.points, column)
        if wishes.comments and column.comments and result.entry and result.has_our_mark:
            comment = _comment(result.entry, marks[result.entry.name])
            if wishes.replace or not row.line[column.comments]:
                cells[row.line, column.comments] = comment
    found = {name for names in matched.values() for name in names}
    return Filled(
        sheet,
        column,
        tuple(results),
        tuple(e for e in marked.values() if e.name not in found and e.status is not EntryStatus.WITHDRAWN),
        out_of if maximum != out_of else None,
        sum(at == column.comments for _, at in cells),
        sheet.table.with_cells(cells),
    )


def written(points: Decimal | None, column: MarkColumn) -> str:
    """With the sheet's own decimal mark."""
    has_comma = column.maximum.rfind(",") > column.maximum.rfind(".")
    return "" if points is None else points_text(float(points)).replace(".", "," if has_comma else ".")


def _chosen(sheet: Sheet, wishes: Wishes) -> MarkColumn:
    path, fitting = sheet.table.path, list(sheet.columns)
    if not fitting:
        raise InputError(f"{path} takes no marks: {sheet.no_column}")
    if wishes.column is not None:
        fitting = [each for each in fitting if folded(wishes.column) in _spellings(each.heading)]
    if len(fitting) != 1:
        choices = "; ".join(each.heading for each in fitting or sheet.columns)
        if wishes.column is None:
            raise InputError(
                f"{path} has several assignments: {choices}.", advice="Name one with --column NAME."
            )
        found = "several columns" if fitting else "no column that takes marks"
        raise BadArgument(f"column {quoted(wishes.column)} fits {found} in {path}. Give one of: {choices}")
    if wishes.comments and fitting[0].comments is None:
        remedy = 'Turn on "Feedback comments" in the assignment, and download the worksheet again.'
        raise BadArgument(
            f"comments needs a column for them, and {path} has none. "
            + (remedy if sheet.system == "moodle" else "Canvas's gradebook never has one.")
        )
    return fitting[0]


def _spellings(heading: str) -> set[str]:
    """Canvas's `UNO (123)` may also be named as `UNO` or `123`."""
    title, _, number = heading.removesuffix(")").rpartition("(")
    return set(map(folded, (heading, title, number))) - {""}


def _maximum(sheet: Sheet, column: MarkColumn, out_of: Decimal, rescale: bool) -> Decimal:
    maximum = number_in(column.maximum)
    where = f"{sheet.table.path}: {quoted(column.heading)}"
    if not maximum:
        raise InputError(
            f"{where} has no maximum. Give the assignment its points, and download the sheet again."
        )
    if maximum != out_of and not rescale:
        raise InputError(
            f"{where} is out of {points_text(float(maximum))}, but the ladder's marks add up to "
            f"{points_text(float(out_of))}, so nothing was written. Make them equal.",
            advice="Or add --rescale to convert the marks.",
        )
    return maximum


def _likeliest(entries: list[Entry]) -> list[Entry]:
    """One that was withdrawn gives way to any other, and one with no bot to one that has a bot."""
    present = [entry for entry in entries if entry.status is not EntryStatus.WITHDRAWN] or entries
    return [entry for entry in present if entry.versions] or present


def _result(
    row: StudentRow,
    before: str,
    entries: list[Entry],
    marks: Mapping[str, Mark],
    factor: Decimal,
    replace: bool,
) -> RowResult:
    if len(entries) != 1:
        outcome = Outcome.SEVERAL_ENTRIES if entries else Outcome.NO_ENTRY
        return RowResult(row, outcome, before, why=" and ".join(entry.shown for entry in entries))
    entry, mark = entries[0], marks[entries[0].name]
    if mark.points is None:
        why = next(part.why for part in mark.parts if part.points is None)
        return RowResult(row, Outcome.UNKNOWN, before, entry, why=why)
    points = (Decimal(str(mark.points)) * factor).quantize(Decimal("0.01"), ROUND_HALF_UP)
    why = "its grade cannot be changed" if row.locked else _NOT_TO_MARK.get(before.casefold(), "")
    if number_in(before) == points:
        outcome, why = Outcome.SAME, ""
    elif why:
        outcome = Outcome.LOCKED
    elif before:
        outcome = Outcome.REPLACED if replace else Outcome.KEPT
    else:
        outcome = Outcome.FILLED
    return RowResult(row, outcome, before, entry, points, why, any(part.close_call for part in mark.parts))


def _comment(entry: Entry, mark: Mark) -> str:
    """Moodle shows it as HTML, and a reason may quote the student's own code."""
    refused = entry.status is EntryStatus.REFUSED
    lines = [f"No bot was accepted: {real_reason(entry.reason)}"] if refused else mark.explanation
    return inert("<br>".join(html.escape(line, quote=False) for line in lines))
