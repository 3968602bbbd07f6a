"""The marks, for the organiser."""

from collections.abc import Iterator

from arena.cli.show.tables import show_line, show_table
from arena.report.standings.assessment import Assessment
from arena.report.standings.marks import Part, points_text
from arena.report.standings.standings import Row, Standings
from arena.report.wording import UNKNOWN
from arena.store.entries import EntryStatus


def show_marks(standings: Standings) -> None:
    rows = (*standings.rows, *standings.absent)
    marked = [
        (row, own, own.mark) for row in rows if (own := standings.assessments.get(row.bot.name)) and own.mark
    ]
    if not marked:
        return
    model = marked[0][2]
    rated = [at for at, part in enumerate(model.parts) if part.criterion.against]
    tasks = (model.parts[at].criterion for at in rated)
    headings = [f"{each.win_rate * 100:g}% v {each.against}" for each in tasks]
    lines = [
        [
            row.bot.name,
            UNKNOWN if mark.points is None else points_text(mark.points),
            *(_rate(mark.parts[at]) for at in rated),
            ", ".join(_flags(row, own)),
        ]
        for row, own, mark in marked
    ]
    show_line()
    show_table(
        ["Bot", f"Mark/{points_text(model.out_of)}", *headings, "Notes"],
        lines,
        words=["Bot", "Notes"],
        spare=headings[::-1],
    )
    show_line()
    if any(part.rate for _, _, mark in marked for part in mark.parts):
        show_line("Win rates are luck-adjusted, ± their 95% interval. ≈: the threshold is in it.", "dim")
    for line in standings.advice:
        show_line(line, "yellow")


def _rate(part: Part) -> str:
    if part.rate is None:
        return UNKNOWN
    return f"{'≈' * part.close_call}{part.rate_text} ±{(part.rate.high - part.rate.low) * 50:.1f}"


def _flags(row: Row, own: Assessment) -> Iterator[str]:
    yield from [row.status.value] * (row.status is not EntryStatus.ACTIVE)
    yield from ["late"] * own.late
    yield from ["submitted after results"] * own.after_results
    yield from [f"same as {own.same_as}"] * bool(own.same_as)
