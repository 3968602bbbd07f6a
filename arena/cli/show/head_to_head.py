"""The table of who beat whom."""

from arena.cli.console import console
from arena.cli.show.tables import Cell, show_line, show_table, text, width_of
from arena.report.standings.standings import Row, Standings
from arena.stats.rates import HeadToHead

_FOR_NAMES, _FOR_A_SHARE = 22, 7
"""The characters that the table needs for the rows' names, and for each opponent."""
_WIDEST = 120


def show_head_to_head(standings: Standings) -> None:
    """A field too large for the terminal is shown a few opponents at a time."""
    rated = [row for row in standings.rows if row.rating]
    rows = [row for row in rated if row.rank]
    others = [row for row in rated if row.opponent] or rows
    if len(rated) < 2 or not rows:
        return
    room = min(console().width, _WIDEST) - _FOR_NAMES
    by_name = sum(max(_FOR_A_SHARE, width_of(other.bot.name) + 4) for other in others) <= room
    fitting = max(2, room // _FOR_A_SHARE)
    for first in range(0, len(others), fitting):
        shown = others[first : first + fitting]
        headings = [f"v {other.bot.name if by_name or other.opponent else other.rank}" for other in shown]
        lines = [_line(standings, row, shown) for row in rows]
        show_line()
        show_table(["#", "Head to head", *headings], lines, words=["Head to head"])
    show_line()
    show_line("Each row's win rate, in games won by either bot. ~ means too close to call.", "dim")


def _line(standings: Standings, row: Row, others: list[Row]) -> list[Cell]:
    shares = (_share(standings.head_to_head.get((row.bot, other.bot))) for other in others)
    return [str(row.rank), row.bot.name, *shares]


def _share(results: HeadToHead | None) -> Cell:
    if results is None or results.rate is None:
        return ""
    share = f"{results.rate.value:.0%}"
    if results.rate.covers(0.5):
        return f"~{share}"
    return text(share, "green" if results.rate.value > 0.5 else "red")
