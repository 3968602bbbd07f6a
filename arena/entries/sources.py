"""Who is to be submitted, from where and under which name, as the arguments or a roster give it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from arena.bots.examples import example_bots
from arena.bots.sources import locate
from arena.config.bots import MAX_BOTS, check_name, split_bot
from arena.config.ladder import LadderConfig
from arena.config.node import quoted
from arena.config.roster import read_roster
from arena.entries.course_exports import course_folder, names_for
from arena.entries.exports import moodle
from arena.entries.exports.identity import usable_name
from arena.entries.exports.items import folder_item
from arena.entries.exports.layout import NOTHING, HandIn
from arena.entries.exports.recognition import Export, read_export
from arena.entries.submission import Submission
from arena.errors import BadArgument, InputError
from arena.store.lookup import look_up
from arena.text import Notify


def from_arguments(
    ladder: LadderConfig, arguments: Sequence[str], name: str | None, notify: Notify
) -> tuple[list[Submission], Export | None]:
    """An export must be the only argument, so that nothing in a list of students' files passes for one."""
    path = locate(arguments[0], Path()) if len(arguments) == 1 else None
    export = read_export(path, notify if name is None else lambda _: None) if path else None
    if (count := len(export.hand_ins if export else arguments)) > MAX_BOTS:
        raise InputError(f"there are {count:,} bots, and the limit is {MAX_BOTS:,}.")
    if export:
        submissions = [_handed_in(each, arguments[0]) for each in export.hand_ins]
    else:
        submissions = _one_for_each_folder([_typed(argument, ladder) for argument in arguments])
    if name is not None and len(submissions) > 1:
        raise BadArgument(f"name is for one bot, but you gave {len(submissions)}. Write NAME=PATH for each.")
    if name is not None:
        submissions = [replace(submissions[0], name=check_name(name), student=None, in_bulk=False)]
    if len(submissions) > 1 and not export:  # The shell expands `export/*`, so a list of paths may be that.
        submissions = [replace(each, in_bulk=not each.name) for each in submissions]
    return submissions if export else _named(submissions, "Write NAME=PATH, or use a roster."), export


def _handed_in(hand_in: HandIn, export: str) -> Submission:
    name = usable_name(hand_in.name)
    given = f"{export}: {name}"
    return Submission(
        name, given=given, in_bulk=True, hand_in=hand_in, student=hand_in.student, by_student=True
    )


def from_roster(path: Path, notify: Notify) -> list[Submission]:
    """Paths start at the roster's folder, or here if none of them is there."""
    rows = read_roster(path, notify)
    for base in (path.parent, Path()):
        sources = [_on_disk(row.path, base) for row in rows]
        if any(sources):
            break
    else:
        raise InputError(
            f"{path}: none of its paths exists. The first is {quoted(rows[0].path)}. "
            "Write them relative to the roster's folder."
        )
    submissions = []
    for row, source in zip(rows, sources, strict=True):
        missing = f"There is no file {quoted(row.path)}." if row.path else NOTHING
        if not (source or row.name):
            raise InputError(f"{row.place}: {missing} Give this row a name, or delete it.")
        submission = Submission(row.name or "", source, None, row.place, row.team, row.columns, in_bulk=True)
        submissions.append(submission if source else replace(submission, refusal=missing))
    return _named(submissions, 'Change one in the roster\'s column "name".')


def _typed(argument: str, ladder: LadderConfig) -> Submission:
    name, bot = split_bot(argument)
    if path := locate(bot, Path()):
        return Submission(name or "", path, given=argument)
    # A stored version goes back under its own name, and so plays again.
    found = look_up(argument, ladder, by_name=False)
    return Submission(check_name(found.name.removesuffix(f"@{found.version}")), None, found.package, argument)


def _on_disk(text: str, base: Path) -> Path | None:
    """A Mac spells the accents in a file's name in another way than a spreadsheet does."""
    spellings = (text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text))
    return next(filter(None, (locate(spelling, base) for spelling in spellings)), None)


def _one_for_each_folder(submissions: list[Submission]) -> list[Submission]:
    """`export/*` and `export/*/*` give several paths for an entrant who handed in several things."""
    merged: dict[Path | int, list[Submission]] = {}
    for at, each in enumerate(submissions):
        folder = course_folder(each.path) if each.path and not each.name else None
        merged.setdefault(folder.with_name(moodle.owner_of(folder.name) or "") if folder else at, []).append(
            each
        )
    return [_merged(same) if len(same) > 1 else same[0] for same in merged.values()]


def _merged(same: Sequence[Submission]) -> Submission:
    folders = sorted({folder for each in same if each.path and (folder := course_folder(each.path))})
    return replace(same[0], path=folders[0], hand_in=_in_folders(folders))


def _in_folders(folders: Sequence[Path]) -> HandIn:
    return moodle.read(folder_item(folders[0].parent), [folder_item(each) for each in folders]).hand_ins[0]


def _with_student(each: Submission) -> Submission:
    """A roster says who a folder's student is. A name that is typed may be that of a trial copy."""
    folder = course_folder(each.path) if each.path else None
    if each.path and moodle.owner_of(each.path.name) and each.path.is_dir() and not each.hand_in:
        each = replace(each, hand_in=_in_folders([each.path]))
    if folder and (each.by_student or each.columns is not None):
        each = replace(each, student=moodle.student_of(moodle.owner_of(folder.name) or ""))
    return each


def _named(submissions: list[Submission], advice: str) -> list[Submission]:
    examples = example_bots().values()
    paths = {at: each.path for at, each in enumerate(submissions) if each.path}
    unnamed = {at: path for at, path in paths.items() if not submissions[at].name}
    entrants = {at: path for at, path in unnamed.items() if path not in examples}
    names = {at: path.name for at, path in unnamed.items()}
    names |= zip(entrants, names_for(list(entrants.values())), strict=True)
    named: dict[str, Submission] = {}
    for at, each in enumerate(submissions):
        name = names.get(at, each.name)
        if earlier := named.get(name.casefold()):
            raise InputError(
                f'the name "{name}" is given twice, by {earlier.given} and {each.given}, '
                f"and two entrants cannot share one. {advice}"
            )
        named[name.casefold()] = _with_student(replace(each, name=name, by_student=at in entrants))
    return list(named.values())
