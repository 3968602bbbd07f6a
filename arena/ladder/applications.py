"""Who is to be submitted, from where and under which name, as the command line or a roster gives it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from arena.bots.examples import example_bots
from arena.bots.hand_ins import bot_in, course_folder, course_folders_in, names_for
from arena.bots.package import Package
from arena.bots.sources import locate
from arena.config.entries import MAX_BOTS, check_name, split_bot
from arena.config.ladder import Ladder
from arena.config.node import quoted
from arena.config.roster import read_roster
from arena.errors import InputError
from arena.ladder.lookup import look_up
from arena.ladder.pool import Notify


@dataclass(frozen=True)
class Application:
    name: str
    source: Path | Package | None
    """Its files, or a stored version. None if a roster's file is not there."""
    given: str
    """How it was typed, or its place in the roster."""
    team: str | None = None
    """None leaves it in the team that it had, and an empty one takes it out."""
    columns: tuple[tuple[str, str], ...] | None = None
    missing: str = ""
    """Why it has no source."""


def from_arguments(ladder: Ladder, arguments: Sequence[str], name: str | None) -> list[Application]:
    if len(arguments) == 1 and (export := locate(arguments[0], Path())):
        arguments = list(map(str, course_folders_in(export))) or arguments
    if len(arguments) > MAX_BOTS:
        raise InputError(f"there are {len(arguments):,} bots, and the limit is {MAX_BOTS:,}.")
    applications = _one_for_each_folder([_typed(argument, ladder) for argument in arguments])
    if name is not None and len(applications) > 1:
        raise InputError(
            f"--name fits one bot, and {len(applications)} were given. Write NAME=PATH for each."
        )
    if name is not None:
        applications = [replace(applications[0], name=check_name(name))]
    return _named(applications, "Write NAME=PATH, or use --roster.")


def from_roster(path: Path, notify: Notify) -> list[Application]:
    """Paths start at the roster's folder, or here if none of them is there."""
    rows = read_roster(path, notify)
    for base in (path.parent, Path()):
        sources = [_on_disk(row.path, base) for row in rows]
        if any(sources):
            break
    else:
        raise InputError(
            f"{path}: none of its paths exists, from {quoted(rows[0].path)} on. "
            "Write them as seen from the roster's folder."
        )
    applications = []
    for row, source in zip(rows, sources, strict=True):
        missing = f"There is no file {quoted(row.path)}." if row.path else "Nothing was handed in."
        if not (source or row.name):
            raise InputError(f"{row.place}: {missing} Give this row a name, or delete it.")
        applications.append(Application(row.name or "", source, row.place, row.team, row.columns, missing))
    return _named(applications, 'Change one in the roster\'s column "name".')


def _typed(argument: str, ladder: Ladder) -> Application:
    name, bot = split_bot(argument)
    if path := locate(bot, Path()):
        return Application(name or "", path, argument)
    # A stored version goes back under its own name, as that bot's next version.
    found = look_up(argument, ladder, by_name=False)
    return Application(check_name(found.name.removesuffix(f"@{found.version}")), found.package, argument)


def _on_disk(text: str, base: Path) -> Path | None:
    """A Mac spells the accents in a file's name in another way than a spreadsheet does."""
    spellings = (text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text))
    return next(filter(None, (locate(spelling, base) for spelling in spellings)), None)


def _one_for_each_folder(applications: list[Application]) -> list[Application]:
    """`export/*/*` gives several paths for an entrant who handed in several files."""
    merged: dict[Path | int, Application] = {}
    for at, each in enumerate(applications):
        folder = course_folder(each.source) if isinstance(each.source, Path) and not each.name else None
        merged[folder or at] = replace(each, source=folder) if folder in merged else each
    return list(merged.values())


def _named(applications: list[Application], advice: str) -> list[Application]:
    examples = example_bots().values()
    paths = {at: each.source for at, each in enumerate(applications) if isinstance(each.source, Path)}
    unnamed = {at: path for at, path in paths.items() if not applications[at].name}
    entrants = {at: path for at, path in unnamed.items() if path not in examples}
    names = {at: path.name for at, path in unnamed.items()}
    names |= zip(entrants, names_for(list(entrants.values())), strict=True)
    named: dict[str, Application] = {}
    for at, each in enumerate(applications):
        name = names.get(at, each.name)
        if earlier := named.get(name.casefold()):
            raise InputError(
                f'the name "{name}" is given twice, by {earlier.given} and {each.given}, '
                f"and two entrants cannot share one. {advice}"
            )
        named[name.casefold()] = replace(
            each, name=name, source=bot_in(paths[at]) if at in paths else each.source
        )
    return list(named.values())
