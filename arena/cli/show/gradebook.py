"""What `arena marks` filled in, and what the teacher should look at before uploading it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from arena.config.location import for_ladder
from arena.entries.reasons import real_reason
from arena.report.gradebook import Filled, Outcome, RowResult, written
from arena.store.entries import EntryStatus
from arena.text import plural

_HEADINGS = {
    Outcome.REPLACED: "Replaced the sheet's mark",
    Outcome.KEPT: "Kept the sheet's mark, which --replace would change",
    Outcome.LOCKED: "Left alone, since the sheet takes no mark there",
    Outcome.UNKNOWN: "Left alone, since the mark is not known",
    Outcome.SEVERAL_ENTRIES: "Left alone, since several entries fit. Withdraw the wrong one",
    Outcome.NO_ENTRY: "Left alone, with no entry. To give 0, run `arena submit --roster SHEET` first",
}


def summary(filled: Filled, out: Path, ladder: Path) -> Iterator[str]:
    sheet, column = filled.sheet, filled.column
    ours = [each for each in filled.rows if each.has_our_mark]
    same = sum(each.outcome is Outcome.SAME for each in ours)
    yield (
        f"{sheet.title} has {plural(len(filled.rows), 'student')}. "
        f'Filled in {plural(len(ours) - same, "mark")} under "{column.heading}" (maximum {column.maximum})'
        + f", and {plural(filled.comments, 'comment')}" * bool(filled.comments)
        + f". It had {plural(same, 'mark')} right already" * bool(same)
        + "."
    )
    if filled.rescaled_from:
        yield f"They were converted from the ladder's maximum of {filled.rescaled_from}."
    for outcome, heading in _HEADINGS.items():
        rows = [each for each in filled.rows if each.outcome is outcome]
        yield from _section(heading, [_who(each) + _detail(each, filled) for each in rows])
    refused = [(each, each.entry) for each in ours if each.entry and not each.entry.versions]
    yield from _section("Given 0", [f"{_who(each)}: {real_reason(entry.reason)}" for each, entry in refused])
    yield from _section("Entries with no row in the sheet", [entry.shown for entry in filled.without_row])
    yield from _section(
        "Rows that are no student's", [f"line {line.number}: {line[0][:60]}" for line in sheet.skipped]
    )
    yield from _section("Late, with no points taken off", [_who(each) for each in ours if each.late])
    more = for_ladder("arena run --close-calls", ladder)
    yield from _section(
        f"Marked, but a threshold lies within the noise. `{more}` plays more games for them",
        [f"{_who(each)}: {written(each.points, column)}" for each in ours if each.close_call],
    )
    if str(out) != "-":
        where = 'with "Upload grading worksheet"' if sheet.system == "moodle" else "under Grades, with Import"
        step = f"Upload it {where}."
        if any(_is_awaited(each) for each in filled.rows):
            step = (
                f"Some marks are not known yet: use `{for_ladder('arena run', ladder)}`, and write it again."
            )
        yield f"\nWrote {out}. {step}"
    if sheet.table.encoding != "utf-8" or sheet.table.separator not in (
        ",;" if sheet.system == "canvas" else ","
    ):
        yield (
            f"Like {sheet.table.path}, it is not UTF-8 with commas, so the upload may fail. "
            "If it does, use the sheet as it was downloaded."
        )


def _is_awaited(result: RowResult) -> bool:
    is_withdrawn = result.entry is not None and result.entry.status is EntryStatus.WITHDRAWN
    return result.outcome is Outcome.UNKNOWN and not is_withdrawn


def _section(heading: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield f"\n{heading} ({len(lines):,}):"
        yield from ("  " + " ".join(line.split()) for line in lines)


def _who(result: RowResult) -> str:
    return f"{result.row.name} ({result.row.student.id})"


def _detail(result: RowResult, filled: Filled) -> str:
    if result.outcome in (Outcome.KEPT, Outcome.REPLACED):
        return f": {result.before} in the sheet, {written(result.points, filled.column)} here"
    return f": {result.why}" * bool(result.why)
