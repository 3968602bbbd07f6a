"""The bots that the ladder file lists."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from arena.bots.package import Package
from arena.config.bots import ListedBot, Qualifiers
from arena.config.ladder import LadderConfig
from arena.entries.names import is_submitted
from arena.entries.qualifiers import read_qualifiers
from arena.entries.submission import Submission
from arena.errors import InputError
from arena.store.entries import Entry, EntryStatus, StoredVersion
from arena.store.lookup import load_listed
from arena.store.store import Store
from arena.text import Notify


def read_listed(ladder: LadderConfig, store: Store, notify: Notify) -> list[Submission]:
    """With their files as they are now, or as they were when the ladder was closed."""
    listed: dict[str, Submission] = {}
    names = store.entries.names()
    for entry in names.in_keys(ladder).bots:
        if isinstance(entry, Qualifiers):
            bots = read_qualifiers(entry, ladder, store, notify)
        elif is_submitted(entry, store):
            continue
        else:
            bots = [Submission(entry.name, package=_files_of(entry, ladder, store, notify), team=entry.team)]
        for bot in bots:
            is_anothers = names.key(bot.name) != bot.name
            if is_anothers or listed.setdefault(bot.name.casefold(), bot).digest != bot.digest:
                raise InputError(
                    f'{entry.place}: two different bots are named "{bot.name}", and one comes from another '
                    "ladder. Rename the other one."
                )
    # The file wins, so a team or columns that it omits are removed.
    return [
        replace(bot, listed=True, team=bot.team or "", columns=bot.columns or ())
        for bot in _without_clashes(list(listed.values()), store, notify)
    ]


def _without_clashes(bots: Sequence[Submission], store: Store, notify: Notify) -> Iterator[Submission]:
    """A qualifier takes up its new name only if no other bot of this ladder has that."""
    keys = {name.casefold(): each.name for each in store.entries.all() for name in (each.name, each.shown)}
    keys |= {bot.name.casefold(): bot.name for bot in bots}
    for bot in bots:
        if bot.shown and keys.setdefault(bot.shown.casefold(), bot.name) != bot.name:
            notify(
                f'A qualifier is now named "{bot.shown}", like another bot here, so it keeps its old name.'
            )
            yield replace(bot, shown=None)
        else:
            yield bot


def _files_of(listed: ListedBot, ladder: LadderConfig, store: Store, notify: Notify) -> Package:
    entry = store.entries.find(listed.name)
    if not (store.entries.closed and entry and entry.playing):
        return load_listed(listed, ladder)
    with suppress(InputError):
        if entry.version_with(load_listed(listed, ladder).digest) != entry.playing:
            notify(
                f"{entry.shown} has changed, but the ladder is closed, "
                f"so version {entry.playing} still plays."
            )
    return store.entries.package(entry.name)


def as_if_admitted(listed: Sequence[Submission], store: Store) -> list[Entry]:
    """The entries as `Admission.take_listed` would leave them, for a dry run."""
    known = {entry.name: entry for entry in store.entries.all()}
    entries = {name: entry for name, entry in known.items() if not entry.listed}
    for bot in listed:
        entry = known.get(bot.name)
        versions = entry.versions if entry else ()
        number = bot.version_in(entry)
        if not number:
            versions += (StoredVersion(len(versions) + 1, bot.digest or "", 0.0),)
        status = EntryStatus.BENCHED if bot.stays_benched(entry) else EntryStatus.ACTIVE
        earlier = None if number == len(versions) else number
        renamed = bot.shown or (entry.renamed if entry else None)
        entries[bot.name] = Entry(
            bot.name, bot.team or None, status, "", True, (), versions, bot.origin, earlier, renamed
        )
    return list(entries.values())
