"""Starts a season, goes back to one or loosens its limits, when the ladder file's settings or seed change."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

from arena.config.ladder import LadderConfig
from arena.config.location import for_ladder
from arena.config.loosening import describe_raised, is_same_or_looser, with_raised
from arena.config.settings import Settings
from arena.config.terms import differences
from arena.store.entries import Entry, EntryStatus
from arena.store.seasons import Season
from arena.store.store import Store
from arena.text import Notify


def open_season(ladder: LadderConfig, store: Store, notify: Notify) -> Season:
    """The season that the ladder file asks for. Any change gives benched bots a new chance."""
    with store.transaction():
        earlier, last, known = store.seasons.all(), store.seasons.current(), store.seasons.find(ladder)
        unchanged = store.seasons.is_current(ladder)
        if known and known.settings.limits != ladder.settings.limits:
            games = sum(len(match.stored) for match in store.matches.of(known))
            store.seasons.loosen(known, ladder.settings.limits, games)
        season = store.seasons.begin(ladder.settings, ladder.seed, known)
        if last is None or unchanged:
            return season
        benched = [entry for entry in store.entries.all() if entry.status is EntryStatus.BENCHED]
        for entry in benched:
            store.entries.set_status(entry.name, EntryStatus.ACTIVE)
    notify(" ".join(_what_happened(ladder, last, known, season)))
    for advice in _how_to_keep(ladder, last, season, earlier):
        notify(advice)
    for entry in benched if season.number == last.number else ():
        notify(
            f"{entry.name} is no longer benched. Its results so far stand, "
            "unless you have its matches played again with `arena void`."
        )
    return season


def as_if_opened(ladder: LadderConfig, store: Store, entries: Sequence[Entry]) -> Sequence[Entry]:
    """The entries as `open_season` would leave them, for a dry run."""
    if store.seasons.is_current(ladder):
        return entries
    return [
        replace(entry, status=EntryStatus.ACTIVE) if entry.status is EntryStatus.BENCHED else entry
        for entry in entries
    ]


def _what_happened(ladder: LadderConfig, last: Season, known: Season | None, season: Season) -> Iterator[str]:
    """`known` is the season as it was before this run."""
    if known and (raised := describe_raised(known.settings.limits, season.settings.limits)):
        yield f"Season {season.number} continues, and keeps its standings: {raised}."
    elif changes := _changes(last, season):
        effect = "continues" if known else "starts, with empty standings"
        yield f"The settings have changed ({', '.join(changes)}), so season {season.number} {effect}."
    else:
        yield f"Season {season.number} continues, since `keep_standings` names it."
    if last.number != season.number:
        yield f"The old games are kept: {for_ladder('arena standings', ladder.path)} --season {last.number}"


def _how_to_keep(ladder: LadderConfig, last: Season, season: Season, earlier: list[Season]) -> Iterator[str]:
    """The advice names a season by its number, since `true` would mean the one that has just begun."""

    def advice(other: Season) -> str:
        return (
            f"To go on with the standings of season {other.number} instead, "
            f"put `keep_standings: {other.number}` in {ladder.path}."
        )

    keep = ladder.keep_standings
    wanted = last if keep == "current" else next((each for each in earlier if each.number == keep), None)
    if keep and wanted is None:
        yield f"`keep_standings` does not apply, since there was no season {keep}."
    elif wanted and wanted.number != season.number:
        obstacles = differences(season.settings, with_raised(wanted.settings, season.settings.limits))
        obstacles += ["the seed is another"] * (wanted.seed != season.seed)
        yield (
            f"The standings of season {wanted.number} were not kept, since `keep_standings` allows only "
            f"looser limits: {'; '.join(obstacles)}."
        )
    others = [each for each in earlier if each.seed == season.seed and each.number != season.number]
    if last.number != season.number:
        if last in others and is_same_or_looser(last.settings, season.settings) and keep != season.number:
            yield advice(last)
    elif same := [each for each in others if not differences(each.settings, season.settings)]:
        yield advice(same[-1])  # A limit that was lowered by mistake has been put back.


def _changes(old: Season, new: Season) -> list[str]:
    names = [part.name for part in fields(Settings)]
    changed = [name for name in names if getattr(old.settings, name) != getattr(new.settings, name)]
    return changed + ["seed"] * (old.seed != new.seed)
