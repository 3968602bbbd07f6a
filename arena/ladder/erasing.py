"""Erases an entry from one store: its files, logs and games, and its name wherever that was written."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from arena.config.ladder import LadderConfig
from arena.formats.erasing import with_stand_in
from arena.formats.plan import plan_ladder
from arena.ladder.entrants import entrants_of
from arena.record.identity import Version, erased_bot
from arena.store.entries import Entry
from arena.store.matches import StoredMatch
from arena.store.store import Store

_SHORTEST_CELL = 5
"""A shorter roster cell, such as a grade, tells nobody who is meant."""


def erase_entry(ladder: LadderConfig, store: Store, name: str) -> None:
    """All or nothing, but for the logs. The old bytes stay in the file until it is compacted."""
    with store.transaction():
        entries = store.entries.all()
        entry = next((each for each in entries if each.name == name), None)
        if entry is None:
            return
        _redraw(ladder, store, entries, entry)
        store.eraser.delete_matches(matches_with(store, entry))
        store.eraser.delete_entry(name)
        store.eraser.reword(_without(entry, [each for each in entries if each is not entry]))
        store.revise()
        # Before the commit: a run writes logs only in a transaction, and afterwards the name is unknown.
        store.logs.delete(Version(name, version.number) for version in entry.versions)


def matches_with(store: Store, entry: Entry) -> list[StoredMatch]:
    """Those of every season, voided ones too."""
    return [match for match in store.matches.all() if any(bot.name == entry.name for bot in match.key.lineup)]


def mentioning(entry: Entry, others: Iterable[Entry]) -> list[Entry]:
    """Those whose own team or roster cells have its name. These are their data, and are not changed."""
    name = _any_of([entry.name, entry.shown])
    return [each for each in others if each.name != entry.name and any(map(name.search, _details(each)))]


def _redraw(ladder: LadderConfig, store: Store, entries: Sequence[Entry], entry: Entry) -> None:
    ladder = store.entries.names().in_keys(ladder)
    entrants, seasons = entrants_of(ladder, entries), store.seasons.all()
    in_use = "".join([*map(store.seasons.memory, seasons), *(each.key.text for each in store.matches.all())])
    stand_in = next(bot for bot in map(erased_bot, count(1)) if bot.name not in in_use)
    for season in seasons:
        memory, results = store.seasons.memory(season), {m.key: m.tally for m in store.matches.of(season)}
        as_played = replace(ladder, settings=season.settings)
        plan = plan_ladder(as_played, entrants, results, memory, datetime.now(UTC))
        store.seasons.remember(season, with_stand_in(memory, entry.name, stand_in, results, plan))


def _without(entry: Entry, others: Sequence[Entry]) -> Callable[[str], str]:
    """Takes out of a text all that only this entry has. Another's name stays, even if it contains that."""
    theirs = {text.casefold() for each in others for text in (each.name, each.shown, *_details(each))}
    cells = (value for _, value in entry.columns if len(value) >= _SHORTEST_CELL)
    own = {text for text in (entry.team, *cells) if text and text.casefold() not in theirs}
    own |= {entry.name, entry.shown}
    names = {name.casefold() for each in others for name in (each.name, each.shown)}
    longer = [name for name in names if any(text.casefold() in name for text in own)]
    found = _any_of([*own, *longer])
    return lambda text: found.sub(lambda each: each[0] if each[0].casefold() in names else "(erased)", text)


def _details(entry: Entry) -> list[str]:
    return [entry.team or "", *(value for _, value in entry.columns)]


def _any_of(texts: Iterable[str]) -> re.Pattern[str]:
    """Finds the longest of these that stands between no letters or digits, in any letter case."""
    choices = "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])", re.IGNORECASE)
