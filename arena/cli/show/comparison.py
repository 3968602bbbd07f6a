"""The result of a comparison."""

from arena.cli.console import say
from arena.cli.show.standings import show_warnings
from arena.cli.show.tables import Cell, show_line, show_table, text
from arena.report.comparison import Comparison
from arena.report.comparison_text import (
    describe_difference,
    describe_edge,
    field_table,
    headline,
    summary_lines,
)
from arena.report.standings.standings import Row
from arena.report.wording import milliseconds, percent, signed

_HEADINGS = ("Bot", "Wins", "Win%", "Luck", "Faults", "Think ms")


def show_comparison(result: Comparison) -> None:
    show_line(headline(result), "bold")
    for line in summary_lines(result):
        show_line(line)
    if result.edge:
        _show_figures(result)
    if result.differences:
        _show_differences(result)
    show_warnings(result.standings)


def _show_figures(result: Comparison) -> None:
    rows = result.standings.rows
    if result.field:
        show_line()
        show_table(*field_table(result), words=["Opponent"], spare=["Deals", "Differed"])
        compared = result.design.spec.lineup[:2]
        rows = tuple(row for row in rows if row.bot in compared or any(row.figures.faults))
    show_line()
    show_table(_HEADINGS, map(_cells, rows), words=["Bot"])
    show_line()
    show_line(describe_edge(result), "dim")
    show_line("Luck: extra wins from lucky cards. Think: mean/longest time per decision.", "dim")


def _show_differences(result: Comparison) -> None:
    show_line()
    show_line("The first turns at which they differed:", "bold")
    for difference in result.differences:
        show_line(f"  {describe_difference(result, difference)}")
        if difference.command:
            say(f"    {difference.command}")  # not wrapped, so that it can be copied


def _cells(row: Row) -> list[Cell]:
    figures = row.figures
    faults = sum(figures.faults)
    return [
        row.bot.name,
        f"{figures.wins:,}",
        percent(figures.wins / figures.games),
        signed(row.luck),
        text(f"{faults:,}", "red" if faults else ""),
        f"{milliseconds(figures.mean_time)}/{milliseconds(figures.worst_time)}",
    ]
