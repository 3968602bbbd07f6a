"""Standings from the totals of matches, with no store."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count

from arena.config.settings import Settings
from arena.formats.types import UNFINISHED, Place
from arena.matches.spec import MatchSpec
from arena.record.identity import Version
from arena.report.figures import Figures, Results, figures_by_version
from arena.report.standings.standings import Row, Standings
from arena.stats.rates import head_to_head, luck_in_wins
from arena.stats.ratings import Ratings, fit, places_count
from arena.stats.tally import Tally
from arena.text import plural


def match_standings(spec: MatchSpec, tally: Tally, *, wall_clock: bool = False) -> Standings:
    """The standings of one match that belongs to no ladder."""
    standings = rank([(spec.lineup, tally)], spec.template.settings, spec.lineup, wall_clock=wall_clock)
    return replace(standings, sandbox=spec.template.sandbox)


def rank(
    results: Results,
    settings: Settings,
    entrants: Sequence[Version],
    *,
    places: Sequence[Place] = (),
    opponents: Collection[Version] = (),
    anchor: Version | None = None,
    wall_clock: bool = False,
    shown: Callable[[Version], Version] = lambda bot: bot,
) -> Standings:
    """Rank the entrants by rating, or by `places` where a format has decided those.

    `shown` gives the names last of all, so that a rename changes no figure and breaks no tie.
    """
    by_place = places_count(settings.rules)
    ratings = fit(results, places=by_place, anchor=anchor, shared=settings.deals == "shared")
    figures, luck = figures_by_version(results), luck_in_wins(results)
    rows = {
        bot: Row(
            bot, figures.get(bot, Figures()), ratings.get(bot), luck.get(bot, 0.0), opponent=bot in opponents
        )
        for bot in (*entrants, *(place.bot for place in places), *sorted(figures))
    }
    ranked = [replace(rows.pop(place.bot), rank=place.rank, detail=place.detail) for place in places]
    placed = {place.bot.name for place in places}
    rest = [rows.pop(bot) for bot in dict.fromkeys(entrants) if bot.name not in placed]
    ranked += rest if places else _by_rating(rest, ratings)
    played = sum(tally.games for _, tally in results)
    in_process = sum(tally.in_process for _, tally in results)
    pairs = head_to_head(results, places=by_place)
    standings = Standings(
        settings=settings,
        played=played,
        unplayed=sum(tally.unplayed for _, tally in results),
        sandbox=None if not played else {0: "docker", played: "process"}.get(in_process, "mixed"),
        rows=tuple(replace(row, bot=shown(row.bot)) for row in _with_ties(ranked, ratings)),
        head_to_head={(shown(one), shown(other)): met for (one, other), met in pairs.items()},
        remarks=(),
        other_versions=tuple(replace(row, bot=shown(row.bot)) for row in rows.values()),
        anchor=shown(anchor).name if anchor in ratings.index and anchor else None,
    )
    return replace(standings, remarks=tuple(_remarks(standings, in_process, wall_clock, ratings.connected)))


def _by_rating(rows: list[Row], ratings: Ratings[Version]) -> list[Row]:
    by_bot = {row.bot: replace(row, detail=UNFINISHED) if row.figures.forfeits else row for row in rows}
    rated = [by_bot.pop(bot) for bot in ratings.best_first(sorted(by_bot))]
    ranks = count(1)
    ranked = [row if row.opponent else replace(row, rank=next(ranks)) for row in rated]
    return ranked + sorted(by_bot.values(), key=lambda row: row.detail == UNFINISHED)


def _with_ties(rows: list[Row], ratings: Ratings[Version]) -> Iterator[Row]:
    """A group is compared with its first bot. Comparing neighbours would chain many bots into one."""
    group = 0
    first = above = None
    for row in rows:
        if row.rank is None or row.rating is None:
            above = above if row.rank is None else None
            yield row
            continue
        if first is None or ratings.apart(first, row.bot):
            group, first = group + 1, row.bot
        yield replace(row, tie_group=group, tied=above is not None and not ratings.apart(above, row.bot))
        above = row.bot


def _remarks(standings: Standings, in_process: int, wall_clock: bool, connected: bool) -> Iterator[str]:
    for row in standings.rows:
        if row.figures.forfeits:
            games = plural(row.figures.forfeits, "game")
            yield f"{row.bot.name} forfeited {games} without play. They count against it, and for nobody."
    if in_process:
        which = "The games" if standings.sandbox == "process" else f"{in_process:,} of the games"
        yield f"{which} were played outside a container (sandbox: process)."
    if wall_clock:
        yield "Some bots were also charged for waiting for a CPU, so a busy machine may have cost them time."
    if not connected and standings.anchor:
        yield f"No games link some bots to the anchor, {standings.anchor}, so their ratings are unknown."
    elif not connected:
        yield "Some groups of bots have never played each other, so their ratings cannot be compared."
