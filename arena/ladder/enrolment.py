"""Brings the store up to date with the ladder file: the bots that it lists, and its season."""

from collections.abc import Sequence
from dataclasses import fields

from arena.config.entries import Qualifiers
from arena.config.ladder import Ladder
from arena.config.settings import Settings
from arena.errors import InputError
from arena.ladder.formats import Entrant
from arena.ladder.lookup import load_listed
from arena.ladder.pool import Notify
from arena.ladder.submission import Candidate, frozen, is_submitted
from arena.store.entries import Entry, Status
from arena.store.seasons import Season
from arena.store.store import Store


def read_listed(ladder: Ladder, store: Store) -> list[Candidate]:
    """The bots that the ladder file names, as their files are now."""
    listed = []
    for entry in ladder.bots:
        if isinstance(entry, Qualifiers):
            raise InputError(f'{entry.place}: this version cannot take bots "from" another ladder.')
        if not is_submitted(entry, store):
            listed.append(Candidate(entry.name, load_listed(entry, ladder), entry.team))
    return listed


def enrol(ladder: Ladder, store: Store, listed: Sequence[Candidate], notify: Notify) -> None:
    """Freeze the listed bots, and withdraw those that are listed no longer."""
    packages = {bot.name: frozen(bot.name, bot.package, ladder, store) for bot in listed}
    news = []
    with store.transaction():
        entries = {entry.name: entry for entry in store.entries.all()}
        for bot in listed:
            entry = entries.get(bot.name)
            if not (entry and entry.listed and _stays_benched(entry, bot)):
                number, new = store.entries.submit(bot.name, packages[bot.name], listed=True)
                if new and number > 1:
                    news.append(f"{bot.name} has changed, and plays as version {number}.")
            store.entries.set_team(bot.name, bot.team)
        for entry in entries.values():
            if entry.listed and entry.name not in packages and entry.status is not Status.WITHDRAWN:
                store.entries.set_status(entry.name, Status.WITHDRAWN, "no longer in the ladder file")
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
        f"The old games are kept: arena standings --season {last.number}"
    )
    return season


def entrants_of(ladder: Ladder, entries: Sequence[Entry], listed: Sequence[Candidate] = ()) -> list[Entrant]:
    """The bots in the order of their seeding: the ladder file's, and then as they were submitted.

    With `listed`, it is as they would be after `enrol`.
    """
    entrants = {
        entry.name: Entrant(entry.name, entry.latest, entry.team, entry.status is Status.BENCHED)
        for entry in entries
        if entry.status in (Status.ACTIVE, Status.BENCHED) and not (listed and entry.listed)
    }
    known = {entry.name: entry for entry in entries}
    for bot in listed:
        entry = known.get(bot.name)
        version = entry.latest + (not _unchanged(entry, bot)) if entry else 1
        benched = entry is not None and _stays_benched(entry, bot)
        entrants[bot.name] = Entrant(bot.name, version, bot.team, benched)
    places = {bot.name: place for place, bot in enumerate(ladder.bots) if not isinstance(bot, Qualifiers)}
    return sorted(entrants.values(), key=lambda entrant: places.get(entrant.name, len(ladder.bots)))


def _unchanged(entry: Entry, bot: Candidate) -> bool:
    return bool(entry.versions) and entry.versions[-1].digest == bot.package.digest


def _stays_benched(entry: Entry, bot: Candidate) -> bool:
    return entry.status is Status.BENCHED and _unchanged(entry, bot)


def _changes(old: Season, new: Season) -> list[str]:
    names = [part.name for part in fields(Settings)]
    changed = [name for name in names if getattr(old.settings, name) != getattr(new.settings, name)]
    return changed + ["seed"] * (old.seed != new.seed)
