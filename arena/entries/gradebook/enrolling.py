"""A course system's sheet as a roster."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.config.bots import MAX_BOTS, MAX_NAME, check_name
from arena.config.roster import MAX_CELL
from arena.entries.exports.layout import NOTHING
from arena.entries.gradebook.matching import Known, match_rows
from arena.entries.gradebook.sheet import Sheet, StudentRow
from arena.errors import InputError
from arena.store.entries import Student
from arena.store.store import Store
from arena.text import folded, plural, some_of

_MOST_NAMED = 20


class Member(NamedTuple):
    """A student, or a group that hands in together."""

    name: str
    """For a new entry."""
    place: str
    student: Student | None
    columns: tuple[tuple[str, str], ...]
    rows: tuple[StudentRow, ...]


def members_of(sheet: Sheet) -> list[Member]:
    together: dict[str | Student, dict[Student, StudentRow]] = {}
    for row in sheet.rows:
        if not row.is_test:
            together.setdefault(row.group or row.student, {})[row.student] = row
    if len(together) > MAX_BOTS:
        raise InputError(
            f"{sheet.table.path}: there are {len(together):,} entrants, and the limit is {MAX_BOTS:,}."
        )
    return [_member(sheet, tuple(rows.values())) for rows in together.values()]


def _member(sheet: Sheet, rows: tuple[StudentRow, ...]) -> Member:
    first, place = rows[0], sheet.place(rows[0].line)
    # As an export names them. The id tells apart two students of one name.
    suffix = "" if first.group else f"_{first.student.id}"
    words = (first.group or first.name.removesuffix(first.student.id)).replace("_", " ").strip() or "Student"
    try:
        name = check_name(words[: MAX_NAME - len(suffix)] + suffix)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    values = [[value for _, value in row.details] for row in rows]
    columns = tuple(
        (heading, ", ".join(dict.fromkeys(filter(None, cells)))[:MAX_CELL])
        for (heading, _), *cells in zip(first.details, *values, strict=True)
    )
    return Member(name, place, None if first.group else first.student, columns, rows)


def check_fits(sheet: Sheet, store: Store, coming: Sequence[Known]) -> None:
    """The wrong sheet would add a whole class of entries."""
    members_of(sheet)
    stored = [Known(entry.name, entry.student) for entry in store.entries.all() if entry.versions]
    from_exports = [each for each in (*stored, *coming) if each.student]
    if from_exports and not any(match_rows(sheet, (*stored, *coming)).values()):
        raise InputError(
            f"{sheet.table.path}: none of its students is in the export, so nothing was submitted. "
            "Download the sheet and the submissions from the same assignment."
        )


def enrol(sheet: Sheet, store: Store) -> str:
    """Gives each entry its columns, and each member who has none an entry. Returns what it found."""
    entries, members, missing = store.entries, members_of(sheet), []
    with store.transaction():
        known = {entry.name: entry for entry in entries.all() if not entry.listed}
        matched = match_rows(sheet, (Known(entry.name, entry.student) for entry in known.values()))
        taken = {folded(name) for entry in entries.all() for name in (entry.name, entry.shown)}
        for member in members:
            own = [
                known[name] for name in dict.fromkeys(name for row in member.rows for name in matched[row])
            ]
            for entry in own:
                entries.set_columns(entry.name, dict(entry.columns) | dict(member.columns))
            if not own:
                if folded(member.name) in taken:
                    raise InputError(
                        f'{member.place}: another bot is named "{member.name}". Rename that one.'
                    )
                taken.add(folded(member.name))
                entries.expect(member.name, NOTHING)
                entries.set_student(member.name, member.student)
                entries.set_columns(member.name, dict(member.columns))
            if all(entry.reason == NOTHING for entry in own):
                missing.append(own[0].shown if own else member.name)
    count = plural(len(members), "group" if any(row.group for row in sheet.rows) else "student")
    skipped = "".join(f" Line {line.number} is no student's, and was skipped." for line in sheet.skipped)
    found = {name for names in matched.values() for name in names}
    others = [entry.shown for entry in known.values() if entry.name not in found]
    without_row = f" It has no row for {some_of(others, _MOST_NAMED)}." if others else ""
    return f"{sheet.title} has {count}. {_missing(missing, len(members))}{without_row}{skipped}"


def _missing(names: Sequence[str], members: int) -> str:
    if len(names) in (0, members):
        return "None has handed in anything yet." if names else "All have handed in something."
    return f"Nothing was handed in by {len(names):,}: {some_of(names, _MOST_NAMED)}."
