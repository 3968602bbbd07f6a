"""The bots of a store as the formats see them."""

from collections.abc import Sequence

from arena.config.entries import Qualifiers
from arena.config.ladder import Ladder
from arena.ladder.formats import Entrant
from arena.ladder.submission import Candidate
from arena.store.entries import Entry, Status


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
        benched = entry is not None and stays_benched(entry, bot)
        entrants[bot.name] = Entrant(bot.name, version, bot.team, benched)
    origins = {entry.name: entry.origin for entry in entries} | {bot.name: bot.origin for bot in listed}
    places = {
        (bot.source, bot.top) if isinstance(bot, Qualifiers) else bot.name: place
        for place, bot in enumerate(ladder.bots)
    }

    def seed(entrant: Entrant) -> tuple[int, int]:
        if origin := origins[entrant.name]:
            return places.get((origin.source, origin.top), len(ladder.bots)), origin.rank
        return places.get(entrant.name, len(ladder.bots)), 0

    return sorted(entrants.values(), key=seed)


def stays_benched(entry: Entry, bot: Candidate) -> bool:
    return entry.status is Status.BENCHED and _unchanged(entry, bot)


def _unchanged(entry: Entry, bot: Candidate) -> bool:
    return bool(entry.versions) and entry.versions[-1].digest == bot.package.digest
