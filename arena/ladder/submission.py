"""Putting bots on a ladder with `arena submit`, and taking them off again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from arena.bots.package import Package
from arena.bots.sources import find_bot
from arena.config.entries import Entry, check_name
from arena.config.ladder import Ladder
from arena.errors import InputError
from arena.ladder.lookup import look_up
from arena.record.identity import Version
from arena.sandbox.launchers import Launchers
from arena.store.entries import Qualification, Status
from arena.store.store import Store


@dataclass(frozen=True)
class Candidate:
    """A bot that has been read, and is not stored yet."""

    name: str
    package: Package
    team: str | None
    """None leaves it in the team that it had."""
    columns: tuple[tuple[str, str], ...] = ()
    origin: Qualification | None = None


class Receipt(NamedTuple):
    version: Version
    new: bool
    returned: bool
    """Whether it had been withdrawn or benched."""


def read_candidates(
    ladder: Ladder, arguments: Sequence[str], name: str | None, team: str | None
) -> list[Candidate]:
    """The bots that were typed, each under a name of its own."""
    if name is not None and len(arguments) > 1:
        raise InputError(f"--name fits one bot, and {len(arguments)} were given. Write NAME=PATH for each.")
    team = None if team is None else check_name(team)
    candidates: list[Candidate] = []
    given: dict[str, str] = {}
    for argument in arguments:
        found = look_up(argument, ladder, by_name=False)
        # A stored version goes back under its own name, as that bot's next version.
        chosen = check_name(found.name.removesuffix(f"@{found.version}") if name is None else name)
        if chosen.casefold() in given:
            raise InputError(
                f'the name "{chosen}" is given twice, by {given[chosen.casefold()]} and {argument}. '
                f"Give each a name of its own: NAME={argument}"
            )
        given[chosen.casefold()] = argument
        candidates.append(Candidate(chosen, found.package, team))
    return candidates


def submit(ladder: Ladder, store: Store, candidates: Sequence[Candidate]) -> list[Receipt]:
    """Store them all, or none."""
    check_open(ladder, store)
    for candidate in candidates:
        _check_free(candidate.name, ladder, store)
    ready = [replace(each, package=frozen(each.name, each.package, ladder, store)) for each in candidates]
    with store.transaction():
        check_open(ladder, store)  # again, since pinning requirements can take minutes
        return [_store(candidate, store) for candidate in ready]


def check_open(ladder: Ladder, store: Store) -> None:
    if store.entries.closed:
        raise InputError(f"{ladder.path} is closed to submissions. `arena close --undo` opens it again.")


def frozen(name: str, package: Package, ladder: Ladder, store: Store) -> Package:
    """The package with its requirements pinned, unless the bot's latest version has these files already."""
    entry = store.entries.find(name)
    if entry and entry.versions and entry.versions[-1].digest == package.digest:
        return package
    with Launchers() as launchers:
        try:
            return launchers.freeze(package, ladder.containers)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None


def withdraw(ladder: Ladder, store: Store, name: str) -> tuple[str, bool]:
    """The name as the ladder spells it, and whether the bot was on the ladder until now."""
    if listed := _listed(name, ladder, store):
        raise InputError(f'{listed.place}: "{listed.name}" is named in the ladder file. Remove it there.')
    entry = store.entries.named(check_name(name))
    if entry.status is not Status.WITHDRAWN:
        store.entries.set_status(entry.name, Status.WITHDRAWN, "withdrawn with `arena withdraw`")
    return entry.name, entry.status is not Status.WITHDRAWN


def _store(candidate: Candidate, store: Store) -> Receipt:
    before = store.entries.find(candidate.name)
    number, new = store.entries.submit(candidate.name, candidate.package)
    if candidate.team is not None:
        store.entries.set_team(candidate.name, candidate.team)
    returned = before is not None and before.status in (Status.WITHDRAWN, Status.BENCHED)
    return Receipt(Version(candidate.name, number), new, returned)


def _check_free(name: str, ladder: Ladder, store: Store) -> None:
    if listed := _listed(name, ladder, store):
        raise InputError(
            f'{listed.place}: the ladder file already has a bot named "{listed.name}", and `arena run` takes '
            "its latest files by itself. To enter another bot, choose another name with --name."
        )
    for entry in store.entries.all():
        if entry.name == name and entry.origin and entry.status is not Status.WITHDRAWN:
            raise InputError(
                f'"{name}" qualified from {entry.origin.source}, and plays as it was there. '
                "To enter another bot, choose another name with --name."
            )
        if entry.name != name and entry.name.casefold() == name.casefold():
            raise InputError(
                f'"{name}" differs from the ladder\'s "{entry.name}" only in letter case. Submit it with '
                f'--name "{entry.name}" if it is the same bot, and under another name if it is not.'
            )


def _listed(name: str, ladder: Ladder, store: Store) -> Entry | None:
    """The entry of the ladder file that has this name, unless it only points to a submitted bot."""
    for entry in ladder.bots:
        if isinstance(entry, Entry) and entry.name.casefold() == name.casefold():
            return None if is_submitted(entry, store) or _awaits_submission(entry, ladder) else entry
    return None


def is_submitted(entry: Entry, store: Store) -> bool:
    """Whether it is a gauntlet's opponent that names a submitted bot."""
    submitted = (each.name.casefold() for each in store.entries.all() if not each.listed)
    return entry.reference and entry.bot == entry.name and entry.name.casefold() in submitted


def _awaits_submission(entry: Entry, ladder: Ladder) -> bool:
    """An opponent that is an example or a file keeps its name, so that no entrant can take its place."""
    try:
        find_bot(entry.bot, ladder.path.parent)
    except InputError:
        return entry.reference and entry.bot == entry.name
    return False
