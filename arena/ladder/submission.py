"""What a ladder asks of a bot that is put on it, and taking one off again."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.bots.package import Package
from arena.bots.sources import find_bot
from arena.config.entries import Entry, check_name
from arena.config.ladder import Ladder
from arena.config.location import for_ladder
from arena.errors import InputError
from arena.sandbox.launchers import Launchers
from arena.store.entries import Entry as StoredEntry
from arena.store.entries import Qualification, Status
from arena.store.store import Store


@dataclass(frozen=True)
class Candidate:
    """A bot that has been read, and is not stored yet."""

    name: str
    package: Package
    team: str | None
    columns: tuple[tuple[str, str], ...] = ()
    origin: Qualification | None = None


def check_open(ladder: Ladder, store: Store) -> None:
    if store.entries.closed:
        raise InputError(closed_notice(ladder))


def closed_notice(ladder: Ladder) -> str:
    undo = for_ladder("arena close --undo", ladder.path)
    return f"{ladder.path} is closed to submissions. `{undo}` opens it again."


def frozen(name: str, package: Package, ladder: Ladder, store: Store) -> Package:
    """As `pinned`, with the bot's name in any error."""
    try:
        return pinned(name, package, ladder, store)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def pinned(name: str, package: Package, ladder: Ladder, store: Store) -> Package:
    """The package with its requirements pinned, unless the bot's latest version has these files already."""
    entry = store.entries.find(name)
    if entry and entry.versions and entry.versions[-1].digest == package.digest:
        return package
    with Launchers() as launchers:
        return launchers.freeze(package, ladder.containers)


def withdraw(ladder: Ladder, store: Store, name: str) -> tuple[str, bool]:
    """The name as the ladder spells it, and whether the bot was on the ladder until now."""
    if listed := _listed(name, ladder, store):
        raise InputError(f'{listed.place}: "{listed.name}" is named in the ladder file. Remove it there.')
    entry = store.entries.named(check_name(name))
    if entry.status is not Status.WITHDRAWN:
        store.entries.set_status(entry.name, Status.WITHDRAWN, "withdrawn with `arena withdraw`")
    return entry.name, entry.status is not Status.WITHDRAWN


def check_free(names: Sequence[str], ladder: Ladder, store: Store) -> None:
    entries = store.entries.all()
    for name in names:
        _check_free(name, entries, ladder, store)


def _check_free(name: str, entries: Sequence[StoredEntry], ladder: Ladder, store: Store) -> None:
    if listed := _listed(name, ladder, store):
        raise InputError(
            f'{listed.place}: the ladder file already has a bot named "{listed.name}", and `arena run` takes '
            "its latest files by itself. To enter another bot, choose another name with --name."
        )
    for entry in entries:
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
