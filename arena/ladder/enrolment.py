"""Brings the store up to date with the ladder file: the bots that it lists, and its season."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields

from arena.bots.package import Package
from arena.config.entries import Entry, Qualifiers
from arena.config.ladder import Ladder
from arena.config.location import for_ladder
from arena.config.settings import Settings
from arena.errors import ArenaError, InputError
from arena.ladder.entrants import stays_benched
from arena.ladder.lookup import load_listed
from arena.ladder.pool import Notify
from arena.ladder.qualifiers import read_qualifiers
from arena.ladder.submission import Candidate, frozen, is_submitted
from arena.store.entries import Status
from arena.store.seasons import Season
from arena.store.store import Store


def read_listed(ladder: Ladder, store: Store, notify: Notify) -> list[Candidate]:
    """The bots that the ladder file names, as their files are now, or were when it was closed."""
    listed: dict[str, Candidate] = {}
    for entry in ladder.bots:
        if isinstance(entry, Qualifiers):
            bots = read_qualifiers(entry, ladder, store, notify)
        elif is_submitted(entry, store):
            continue
        else:
            bots = [Candidate(entry.name, _files_of(entry, ladder, store, notify), entry.team)]
        for bot in bots:
            if listed.setdefault(bot.name.casefold(), bot).package.digest != bot.package.digest:
                raise InputError(
                    f'{entry.place}: two different bots are named "{bot.name}", and one comes from another '
                    "ladder. Give the other a name of its own."
                )
    return list(listed.values())


def _files_of(listed: Entry, ladder: Ladder, store: Store, notify: Notify) -> Package:
    entry = store.entries.find(listed.name)
    if not (store.entries.closed and entry and entry.latest):
        return load_listed(listed, ladder)
    with suppress(InputError):
        if load_listed(listed, ladder).digest != entry.versions[-1].digest:
            notify(f"{entry.name} has changed, but the ladder is closed, so version {entry.latest} plays on.")
    return store.entries.package(entry.name)


def close_ladder(ladder: Ladder, store: Store, notify: Notify) -> None:
    """Freeze the listed bots a last time. A deadline holds even if one of them cannot be read."""
    try:
        enrol(ladder, store, read_listed(ladder, store, notify), notify)
    except ArenaError as error:
        notify(f"The bots of the ladder file stay as the last run froze them: {error}")
    store.entries.set_closed(True)


def enrol(ladder: Ladder, store: Store, listed: Sequence[Candidate], notify: Notify) -> None:
    """Freeze the listed bots, and withdraw those that are listed no longer."""
    packages = {bot.name: frozen(bot.name, bot.package, ladder, store) for bot in listed}
    news = []
    with store.transaction():
        entries = {entry.name: entry for entry in store.entries.all()}
        for bot in listed:
            entry = entries.get(bot.name)
            if not (entry and entry.listed and stays_benched(entry, bot)):
                number, new = store.entries.submit(bot.name, packages[bot.name], listed=True)
                if new and number > 1:
                    news.append(f"{bot.name} has changed, and plays as version {number}.")
            store.entries.set_team(bot.name, bot.team)
            store.entries.set_origin(bot.name, bot.origin)
            store.entries.set_columns(bot.name, dict(bot.columns))
        for entry in entries.values():
            if entry.listed and entry.name not in packages and entry.status is not Status.WITHDRAWN:
                store.entries.set_status(entry.name, Status.WITHDRAWN, "no longer in the ladder file")
                store.entries.set_origin(entry.name, None)
                news.append(f"{entry.name} is no longer in {ladder.path}, so its games leave the standings.")
    for line in news:
        notify(line)


def open_season(ladder: Ladder, store: Store, notify: Notify) -> Season:
    """The season of the ladder's settings and seed. Another one gives benched bots a new chance."""
    with store.transaction():
        last = store.seasons.current()
        known = store.seasons.find(ladder.settings, ladder.seed)
        season = store.seasons.begin(ladder.settings, ladder.seed)
        if last is None or last.number == season.number:
            return season
        for entry in store.entries.all():
            if entry.status is Status.BENCHED:
                store.entries.set_status(entry.name, Status.ACTIVE)
    effect = f"season {season.number} " + ("goes on" if known else "starts, with fresh standings")
    notify(
        f"The settings have changed ({', '.join(_changes(last, season))}), so {effect}. "
        f"The old games are kept: {for_ladder('arena standings', ladder.path)} --season {last.number}"
    )
    return season


def _changes(old: Season, new: Season) -> list[str]:
    names = [part.name for part in fields(Settings)]
    changed = [name for name in names if getattr(old.settings, name) != getattr(new.settings, name)]
    return changed + ["seed"] * (old.seed != new.seed)
