"""Which season, bot and matches a user means."""

import re
from collections.abc import Iterable, Sequence

from arena.errors import InputError
from arena.store.entries import Entry
from arena.store.matches import StoredMatch
from arena.store.seasons import Season
from arena.store.store import Store
from arena.text import plural

Among = list[tuple[StoredMatch, Sequence[int]]]
"""Matches, each with the positions in its line-up that are of interest."""


def chosen_season(store: Store, number: int | None) -> Season | None:
    """The season with this number, or else the current one. None before the first run."""
    if number is None:
        return store.seasons.current()
    seasons = store.seasons.all()
    if not 1 <= number <= len(seasons):
        raise InputError(
            f"there is no season {number}: this ladder has had {plural(len(seasons), 'season')}."
        )
    return seasons[number - 1]


def chosen_bot(store: Store, text: str) -> tuple[Entry, int | None]:
    """The entry for `NAME` or `NAME@2`, with the version's number if one is given."""
    found = re.fullmatch(r"(.+)@([0-9]{1,9})", text)
    if not found or store.entries.find(text):
        return store.entries.named(text), None
    entry, number = store.entries.named(found[1]), int(found[2])
    if not 1 <= number <= entry.latest:
        raise InputError(
            f'"{entry.shown}" has no version {number}: it has {plural(entry.latest, "version")}.'
        )
    return entry, number


def matches_of(store: Store, bot: str, matches: Sequence[StoredMatch]) -> Among:
    """Those in which the bot plays, with its positions."""
    entry, number = chosen_bot(store, bot)
    among: Among = []
    for match in matches:
        lineup = enumerate(match.key.lineup)
        if positions := [
            at for at, each in lineup if each.name == entry.name and number in (None, each.number)
        ]:
            among.append((match, positions))
    return among


def in_order(matches: Iterable[StoredMatch]) -> list[StoredMatch]:
    """An order that does not depend on which worker was quicker."""
    return sorted(
        matches, key=lambda each: (each.season, each.key.stage, each.key.meeting, each.key, each.id)
    )
