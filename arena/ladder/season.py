"""Starts a season, or goes back to one, when the ladder file's settings or seed change."""

from dataclasses import fields

from arena.config.ladder import LadderConfig
from arena.config.location import for_ladder
from arena.config.settings import Settings
from arena.store.entries import EntryStatus
from arena.store.seasons import Season
from arena.store.store import Store
from arena.text import Notify


def open_season(ladder: LadderConfig, store: Store, notify: Notify) -> Season:
    """The season of the ladder's settings and seed. Another one gives benched bots a new chance."""
    with store.transaction():
        last = store.seasons.current()
        known = store.seasons.find(ladder.settings, ladder.seed)
        season = store.seasons.begin(ladder.settings, ladder.seed)
        if last is None or last.number == season.number:
            return season
        for entry in store.entries.all():
            if entry.status is EntryStatus.BENCHED:
                store.entries.set_status(entry.name, EntryStatus.ACTIVE)
    effect = f"season {season.number} " + ("continues" if known else "starts, with empty standings")
    notify(
        f"The settings have changed ({', '.join(_changes(last, season))}), so {effect}. "
        f"The old games are kept: {for_ladder('arena standings', ladder.path)} --season {last.number}"
    )
    return season


def _changes(old: Season, new: Season) -> list[str]:
    names = [part.name for part in fields(Settings)]
    changed = [name for name in names if getattr(old.settings, name) != getattr(new.settings, name)]
    return changed + ["seed"] * (old.seed != new.seed)
