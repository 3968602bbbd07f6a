"""A store's entries as the formats see them."""

from collections.abc import Iterable, Sequence

from arena.config.bots import Qualifiers
from arena.config.ladder import LadderConfig
from arena.formats.types import Entrant
from arena.store.entries import Entry, EntryStatus, names_of
from arena.store.matches import StoredMatch
from arena.text import is_erased


def entrants_of(ladder: LadderConfig, entries: Sequence[Entry]) -> list[Entrant]:
    """In the order of their seeding: the ladder file's bots, and then the others as they were submitted."""
    places = {
        (bot.source, bot.top) if isinstance(bot, Qualifiers) else bot.name: place
        for place, bot in enumerate(names_of(entries).in_keys(ladder).bots)
    }

    def seed(entry: Entry) -> tuple[int, int]:
        if origin := entry.origin:
            return places.get((origin.source, origin.top), len(ladder.bots)), origin.rank
        return places.get(entry.name, len(ladder.bots)), 0

    return [
        Entrant(entry.name, entry.playing, entry.team, entry.status is EntryStatus.BENCHED, entry.renamed)
        for entry in sorted(entries, key=seed)
        if entry.status in (EntryStatus.ACTIVE, EntryStatus.BENCHED)
    ]


def without_withdrawn(matches: Sequence[StoredMatch], entries: Iterable[Entry]) -> list[StoredMatch]:
    """The matches that the standings rest on. Those with an erased bot's empty seat are left out too."""
    names = {bot.name for match in matches for bot in match.key.lineup}
    gone = {entry.name for entry in entries if entry.status is EntryStatus.WITHDRAWN}
    gone.update(filter(is_erased, names))
    return [match for match in matches if gone.isdisjoint(bot.name for bot in match.key.lineup)]
