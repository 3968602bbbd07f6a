"""A ladder's standings, from its store."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from arena.config.bots import Qualifiers
from arena.config.ladder import LadderConfig
from arena.config.loosening import describe_raised
from arena.formats.draw_state import erased_matches
from arena.formats.plan import plan_ladder
from arena.formats.types import Entrant, StageResults
from arena.ladder.entrants import entrants_of, without_withdrawn
from arena.record.identity import MatchKey, Version
from arena.report.scope import chosen_season
from arena.report.settings import loosening_remarks
from arena.report.standings.assessment import advice_on_marks, assess
from arena.report.standings.ranking import rank
from arena.report.standings.stages import with_names
from arena.report.standings.standings import Row, Standings
from arena.store.entries import Entry, EntryStatus, headline
from arena.store.matches import StoredMatch
from arena.store.seasons import Season
from arena.store.store import Store
from arena.text import is_erased, plural

_PLAYING = (EntryStatus.ACTIVE, EntryStatus.BENCHED)


def ladder_standings(ladder: LadderConfig, store: Store, season: int | None = None) -> Standings:
    """Those of the season that was run last, unless another is given. It reads totals, and no game."""
    with store.snapshot():
        shown = chosen_season(store, season)
        entries = {entry.shown: entry for entry in store.entries.all()}
        ladder = store.entries.names().in_keys(ladder)
        standings = _of_season(ladder, store, shown, entries)
        past = shown != store.seasons.current()
        remarks = tuple(_remarks(ladder, store, shown, standings, past)) if shown else ()
        awaited = [] if shown else [bot for bot in ladder.bots if isinstance(bot, Qualifiers)]
        remarks += tuple(f"The first run takes the top {each.top} of {each.source}." for each in awaited)
        seed_hash = shown.seed_hash if shown else store.seasons.coming_seed_hash(ladder.seed)
    return replace(
        standings,
        name=ladder.name,
        rows=(
            *(_of_entry(row, entries[row.bot.name]) for row in standings.rows),
            *(() if past else _not_yet_stored(ladder, entries)),
        ),
        other_versions=tuple(_of_entry(row, entries[row.bot.name]) for row in standings.other_versions),
        absent=tuple(
            _of_entry(Row.idle(Version(entry.shown, entry.playing)), entry)
            for entry in entries.values()
            if entry.status not in _PLAYING
        ),
        remarks=(*standings.remarks, *remarks),
        awaits_qualifiers=bool(awaited),
        season=shown.number if shown else None,
        seed_hash=seed_hash,
    )


def assessed(
    standings: Standings,
    ladder: LadderConfig,
    store: Store,
    season: int | None = None,
    *,
    compare: bool = True,
) -> Standings:
    """With the marks and flags, which are for the organiser alone. See `assess` for `compare`."""
    found = assess(ladder, store, season, compare=compare)
    return replace(standings, assessments=found, advice=tuple(advice_on_marks(found, ladder.path)))


def _of_season(
    ladder: LadderConfig, store: Store, season: Season | None, entries: dict[str, Entry]
) -> Standings:
    ladder = replace(ladder, settings=season.settings) if season else ladder
    matches = store.matches.of(season) if season else []
    entrants = entrants_of(ladder, list(entries.values()))
    memory = store.seasons.memory(season) if season else ""
    played = [*erased_matches(memory), *(match.key for match in matches)]
    if season != store.seasons.current():
        entrants = _as_they_last_played(entrants, played)
    plan = None
    if played:
        results = {match.key: match.tally for match in matches}
        plan = plan_ladder(ladder, entrants, results, memory, datetime.now(UTC))
    bots = {entrant.name.casefold(): Version(entrant.name, entrant.version) for entrant in entrants}
    counted, names = without_withdrawn(matches, entries.values()), store.entries.names()
    standings = rank(
        [(match.key.lineup, match.tally) for match in counted],
        ladder.settings,
        list(bots.values()),
        places=plan.ranking if plan else (),
        opponents={bots[name] for name in ladder.opponents if name in bots},
        anchor=bots.get(ladder.anchor.casefold()) if ladder.anchor else None,
        wall_clock=any(match.wall_clock for match in counted),
        shown=names.bot,
    )
    stages = tuple(with_names(stage, names.bot) for stage in plan.stages) if plan else ()
    playing = {entrant.shown.casefold() for entrant in entrants}
    remarks = (*standings.remarks, *_withdrawn_from(stages, playing), *_cut_short(counted))
    return replace(standings, stages=stages, remarks=remarks)


def _withdrawn_from(stages: Sequence[StageResults], playing: Container[str]) -> Iterator[str]:
    rounds = (each for stage in stages for group in stage.groups for each in group.rounds)
    names = {bot.name for each in rounds for pairing in each.pairings for bot in pairing.bots}
    for name in sorted(name for name in names if name.casefold() not in playing):
        why = "stands for an erased bot" if is_erased(name) else "was withdrawn"
        yield (
            f"{name} {why}, so it has no rank. Its matches stand as results, but count in no rating or total."
        )


def _cut_short(matches: Sequence[StoredMatch]) -> Iterator[str]:
    """Stores of format 1 can hold matches that ended for all when one bot gave up."""
    names = {
        match.shown[at].name
        for match in matches
        if match.tally.unplayed
        and len({bot for at, bot in enumerate(match.key.lineup) if at not in match.given_up}) > 1
        for at in match.given_up
    }
    for name in sorted(names):
        yield f"Some matches ended for all their bots when {name} gave up. `arena void` has them played out."


def _as_they_last_played(entrants: Sequence[Entrant], played: Sequence[MatchKey]) -> list[Entrant]:
    """A past season ranks the versions that it ended with."""
    last = dict(bot for key in played for bot in key.lineup)
    return [replace(entrant, version=last[entrant.name]) for entrant in entrants if entrant.name in last]


def _not_yet_stored(ladder: LadderConfig, entries: dict[str, Entry]) -> Iterator[Row]:
    known, opponents = {entry.name.casefold() for entry in entries.values()}, ladder.opponents
    for bot in ladder.bots:
        if not isinstance(bot, Qualifiers) and bot.name.casefold() not in known:
            yield replace(
                Row.idle(Version(bot.name, 0)), team=bot.team, opponent=bot.name.casefold() in opponents
            )


def _of_entry(row: Row, entry: Entry) -> Row:
    return replace(row, team=entry.team, status=entry.status, reason=headline(entry.reason))


def _remarks(
    ladder: LadderConfig, store: Store, season: Season, standings: Standings, past: bool
) -> Iterator[str]:
    yield from loosening_remarks(season)
    voided: dict[str | None, list[set[str]]] = {}
    for match in store.matches.of(season, voided=True):
        voided.setdefault(match.voided, []).append({bot.name for bot in match.shown})
    for reason, tables in voided.items():
        whose = " v ".join(sorted(set.intersection(*tables)))
        matches = plural(len(tables), "match", "matches") + (f" of {whose}" if whose else "")
        yield f"Voided {matches}: {reason}"
    if ladder.anchor and standings.played and not standings.anchor:
        anchor = store.entries.names().shown(ladder.anchor)
        yield f"The anchor, {anchor}, has no rated game, so the ratings average 0."
    if past:
        return
    if store.seasons.find(ladder) != season:
        yield "The settings or the seed have changed since these games. The next run changes the season."
    elif raised := describe_raised(season.settings.limits, ladder.settings.limits):
        yield f"Since these games, {raised}. The next run keeps the standings."
