"""A row for every entrant, as a spreadsheet takes it, and the standings as a table to paste."""

from collections.abc import Iterator, Sequence

from arena.entries.reasons import real_reason, why_it_is_out
from arena.record.identity import Version
from arena.report.figures import Faults, estimate_json
from arena.report.sheets import Value, markdown_table
from arena.report.standings.assessment import Assessment
from arena.report.standings.standings import Row, Standings
from arena.report.wording import percent
from arena.stats.estimate import Estimate
from arena.stats.rates import win_rate
from arena.store.entries import Entry, EntryStatus
from arena.store.store import Store

_BLANK_ROW = Row.idle(Version("", 0))


def grades(standings: Standings, store: Store) -> list[list[Value]]:
    """The headings, and then the entrants, best first. A gauntlet's opponents are columns, and not rows.

    The standings must have been `assessed`.
    """
    entries = {entry.shown: entry for entry in store.entries.all()}
    rostered = list(dict.fromkeys(heading for entry in entries.values() for heading, _ in entry.columns))
    ours = ["name", "team", *_results(standings, _BLANK_ROW, "")]
    table: list[list[Value]] = [[*ours[:2], *_distinct(rostered, ours), *ours[2:]]]
    for row in (*standings.rows, *standings.absent):
        if not row.opponent:
            entry = entries.get(row.bot.name)
            columns = dict(entry.columns) if entry else {}
            results = _results(standings, row, _reason(entry, store) if entry else "")
            table.append([row.bot.name, row.team, *map(columns.get, rostered), *results.values()])
    return table


def _distinct(headings: Sequence[str], ours: Sequence[str]) -> Iterator[str]:
    taken = {heading.casefold() for heading in ours}
    return (f"{heading} (roster)" if heading.casefold() in taken else heading for heading in headings)


def _reason(entry: Entry, store: Store) -> str:
    """A teacher must know when the version that played is not the last one that was handed in."""
    reasons = [why_it_is_out(entry, store)] if entry.reason else []
    for refusal in store.entries.refusals(entry.name)[-1:]:
        if entry.versions and refusal.submitted > entry.versions[-1].submitted:
            reasons.append(f"a later submission was refused: {real_reason(refusal.reason)}")
    return "; ".join(reasons)


def _results(standings: Standings, row: Row, reason: str) -> dict[str, Value]:
    figures = row.figures
    results: dict[str, Value] = {
        "version": row.bot.number or None,
        "status": row.status.value,
        "reason": reason,
        "rank": row.rank,
        "tie_group": row.tie_group,
        "games": figures.games,
        "wins": figures.wins,
        **estimate_json("rating", row.rating, 1),
        "faults": sum(figures.faults),
        **dict(zip(Faults._fields, figures.faults, strict=True)),
        "forfeited_unplayed": figures.forfeits,
    }
    for opponent, rate in _against(standings, row).items():
        results |= estimate_json(f"vs_{opponent}_win_rate", rate, 4)
    return results | _assessment(standings, standings.assessments.get(row.bot.name, Assessment()))


def _assessment(standings: Standings, own: Assessment) -> dict[str, Value]:
    columns: dict[str, Value] = {
        "mark": own.mark.points if own.mark else None,
        "late": "yes" * own.late,
        "same_as": own.same_as,
        "after_results": "yes" * own.after_results,
    }
    # Every mark has the same criteria, and a row with no mark needs the same columns.
    if any_mark := next(iter(standings.assessments.values()), own).mark:
        columns["close_call"] = "; ".join(own.close_calls)
        rates = {part.criterion.against: part.rate for part in own.mark.parts} if own.mark else {}
        for opponent in filter(None, (part.criterion.against for part in any_mark.parts)):
            columns |= estimate_json(f"adjusted_vs_{opponent}", rates.get(opponent), 4)
    return columns


def _against(standings: Standings, row: Row) -> dict[str, Estimate | None]:
    """By the opponent's name, in an order that does not change with the results."""
    opponents = sorted(other.bot for other in standings.rows if other.opponent)
    met = {other.name: standings.head_to_head.get((row.bot, other)) for other in opponents}
    return {
        name: win_rate(each.wins, each.games + each.forfeits) if each else None for name, each in met.items()
    }


def standings_markdown(standings: Standings) -> str:
    """It is for all to see, so it holds none of the roster's columns, and no reason for a refusal."""
    rows = [row for row in standings.rows if not row.opponent]
    rows += [row for row in standings.absent if row.status is EntryStatus.REFUSED]
    lines = [_markdown_line(standings, row) for row in rows]
    headings = [
        heading
        for heading in _markdown_line(standings, _BLANK_ROW)
        if heading not in ("Team", "Status") or any(line[heading] for line in lines)
    ]
    cells = [[line[heading] for heading in headings] for line in lines]
    table = markdown_table(headings, cells, words=("Bot", "Team", "Status"))
    key = "\n≈ means that this bot and the one above are too close to call.\n" * any(row.tied for row in rows)
    return table + key


def _markdown_line(standings: Standings, row: Row) -> dict[str, str]:
    rating, figures = row.rating, row.figures
    return {
        "Rank": f"{'≈' * row.tied}{row.rank or ''}",
        "Bot": row.bot.name,
        "Team": row.team or "",
        "Rating": f"{round(rating.value)} ± {(rating.high - rating.low) / 2:.0f}" if rating else "",
        "Games": f"{figures.games:,}",
        "Won": _percent(figures.win_rate),
        **{f"v {opponent}": _percent(rate) for opponent, rate in _against(standings, row).items()},
        "Faults": f"{sum(figures.faults):,}",
        "Status": "" if row.status is EntryStatus.ACTIVE else row.status.value,
    }


def _percent(rate: Estimate | None) -> str:
    return percent(rate.value) if rate else ""
