"""The result of a comparison."""

from collections.abc import Iterator

from arena.cli.show.standings import show_warnings
from arena.cli.show.tables import Cell, show_line, show_table, text
from arena.report.comparison import Comparison
from arena.report.comparison_text import describe_edge, headline
from arena.report.standings.standings import Row
from arena.report.wording import milliseconds, percent, signed

_HEADINGS = ("Bot", "Wins", "Win%", "Luck", "Faults", "Think ms")


def show_comparison(result: Comparison) -> None:
    show_line(headline(result), "bold")
    if result.edge:
        show_line(describe_edge(result, result.edge))
        show_line()
        show_table(_HEADINGS, map(_cells, result.standings.rows), words=["Bot"])
        show_line()
        for line in _key(result):
            show_line(line, "dim")
    show_warnings(result.standings)


def _key(result: Comparison) -> Iterator[str]:
    seats = result.standings.settings.seats
    alone = len(result.question.old) == seats - 1
    even = percent(1 / seats) if alone else f"the mean of its own and {result.old}'s"
    yield f"Edge: its luck-adjusted share of wins minus {even} (95% interval)."
    yield "Luck: extra wins from lucky cards. Think: mean/longest time per decision."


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
