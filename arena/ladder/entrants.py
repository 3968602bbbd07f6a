"""A store's entries as the formats see them."""

from collections.abc import Sequence

from arena.config.bots import Qualifiers
from arena.config.ladder import LadderConfig
from arena.formats.types import Entrant
from arena.store.entries import Entry, EntryStatus


def entrants_of(ladder: LadderConfig, entries: Sequence[Entry]) -> list[Entrant]:
    """In the order of their seeding: the ladder file's bots, and then the others as they were submitted."""
    places = {
        (bot.source, bot.top) if isinstance(bot, Qualifiers) else bot.name: place
        for place, bot in enumerate(ladder.bots)
    }

    def seed(entry: Entry) -> tuple[int, int]:
        if origin := entry.origin:
            return places.get((origin.source, origin.top), len(ladder.bots)), origin.rank
        return places.get(entry.name, len(ladder.bots)), 0

    return [
        Entrant(entry.name, entry.playing, entry.team, entry.status is EntryStatus.BENCHED)
        for entry in sorted(entries, key=seed)
        if entry.status in (EntryStatus.ACTIVE, EntryStatus.BENCHED)
    ]
