"""A ladder's standings, from its store."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from arena.config.ladder import Ladder
from arena.ladder.enrolment import entrants_of
from arena.ladder.formats import Entrant, plan_ladder
from arena.record.identity import Version
from arena.report.figures import Figures
from arena.report.ranking import rank
from arena.report.scope import chosen_season, without_withdrawn
from arena.report.standings import Row, Standings
from arena.store.entries import Entry, Status
from arena.store.matches import Match
from arena.store.store import Store

_PLAYING = (Status.ACTIVE, Status.BENCHED)


def ladder_standings(ladder: Ladder, store: Store, season: int | None = None) -> Standings:
    """Those of the season that was run last, unless another is given. It reads totals, and no game."""
    with store.snapshot():
        shown = chosen_season(store, season)
        entries = {entry.name: entry for entry in store.entries.all()}
        matches = store.matches.of(shown) if shown else []
        memory = store.seasons.memory(shown) if shown else ""
        outdated = (
            shown is not None and season is None and store.seasons.find(ladder.settings, ladder.seed) != shown
        )
        past = shown != store.seasons.current()
    ladder = replace(ladder, settings=shown.settings) if shown else ladder
    entrants = entrants_of(ladder, list(entries.values()))
    entrants = _as_they_last_played(entrants, matches) if past else entrants
    bots = [Version(entrant.name, entrant.version) for entrant in entrants]
    results = {match.key: match.tally for match in matches}
    plan = plan_ladder(ladder, entrants, results, memory, datetime.now(UTC)) if matches else None
    counted = without_withdrawn(matches, entries.values())
    places = [place for place in plan.ranking if entries[place.bot.name].status in _PLAYING] if plan else []
    standings = rank(
        [(match.key.lineup, match.tally) for match in counted],
        ladder.settings,
        bots,
        places=places,
        anchor=next(
            (bot for bot in bots if ladder.anchor and bot.name.casefold() == ladder.anchor.casefold()), None
        ),
        wall_clock=any(match.wall_clock for match in counted),
    )
    return replace(
        standings,
        name=ladder.name,
        rows=tuple(_of_entry(row, entries[row.bot.name]) for row in standings.rows),
        other_versions=tuple(_of_entry(row, entries[row.bot.name]) for row in standings.other_versions),
        absent=tuple(_absent(entry) for entry in entries.values() if entry.status not in _PLAYING),
        stages=plan.stages if plan else (),
        remarks=(*standings.remarks, *_remarks(ladder, standings, outdated)),
        season=shown.number if shown else None,
        seed_hash=shown.seed_hash if shown else None,
    )


def _as_they_last_played(entrants: Sequence[Entrant], matches: Sequence[Match]) -> list[Entrant]:
    """A past season ranks the versions that it ended with."""
    last = dict(sorted({bot for match in matches for bot in match.key.lineup}))
    return [replace(entrant, version=last[entrant.name]) for entrant in entrants if entrant.name in last]


def _of_entry(row: Row, entry: Entry) -> Row:
    return replace(row, team=entry.team, status=entry.status, reason=entry.reason)


def _absent(entry: Entry) -> Row:
    return _of_entry(Row(Version(entry.name, entry.latest), Figures(), None, 0.0), entry)


def _remarks(ladder: Ladder, standings: Standings, outdated: bool) -> Iterator[str]:
    if ladder.anchor and standings.played and not standings.anchor:
        yield f"The anchor, {ladder.anchor}, has no rated game, so the ratings average 0."
    if outdated:
        yield "The settings or the seed have changed since these games. The next run has other standings."
