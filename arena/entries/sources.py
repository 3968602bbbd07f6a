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
from arena.entries.course_exports import bot_in, course_folder, course_folders_in, names_for
from arena.entries.submission import Submission
from arena.errors import BadArgument, InputError
from arena.store.lookup import look_up
from arena.text import Notify


def from_arguments(ladder: LadderConfig, arguments: Sequence[str], name: str | None) -> list[Submission]:
    export = locate(arguments[0], Path()) if len(arguments) == 1 else None
    folders = course_folders_in(export) if export else []
    arguments = list(map(str, folders)) or arguments
    if len(arguments) > MAX_BOTS:
        raise InputError(f"there are {len(arguments):,} bots, and the limit is {MAX_BOTS:,}.")
    submissions = _one_for_each_folder([_typed(argument, ladder) for argument in arguments])
    if name is not None and len(submissions) > 1:
        raise BadArgument(f"name is for one bot, but you gave {len(submissions)}. Write NAME=PATH for each.")
    if name is not None:
        submissions = [replace(submissions[0], name=check_name(name))]
    if folders or len(submissions) > 1:  # The shell expands `export/*`, so any list of paths may be that.
        submissions = [replace(each, in_bulk=not each.name) for each in submissions]
    return _named(submissions, "Write NAME=PATH, or use a roster.")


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
        missing = f"There is no file {quoted(row.path)}." if row.path else "Nothing was handed in."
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
    """`export/*/*` gives several paths for an entrant who handed in several files."""
    merged: dict[Path | int, Submission] = {}
    for at, each in enumerate(submissions):
        folder = course_folder(each.path) if each.path and not each.name else None
        merged[folder or at] = replace(each, path=folder) if folder in merged else each
    return list(merged.values())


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
        named[name.casefold()] = replace(each, name=name, path=each.path and bot_in(each.path))
    return list(named.values())
