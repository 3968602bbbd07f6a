"""How a result shows itself: as text in a terminal, and as a table in a notebook."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from arena.api.rows import BotRow
from arena.text import printable

_MOST_ROWS = 200


class Display(NamedTuple):
    title: str
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    notes: Sequence[str] = ()

    def text(self) -> str:
        cells, notes = self._parts()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
        return "\n".join([printable(self.title), *lines, *notes])

    def html(self) -> str:
        """The classes keep a notebook from reading the dollar signs in a name as mathematics."""
        cells, notes = self._parts()
        rows = [
            _tag("tr", "".join(_tag("td" if at else "th", escape(cell)) for cell in row))
            for at, row in enumerate(cells)
        ]
        table = _tag("table", _tag("thead", rows[0]) + _tag("tbody", "".join(rows[1:]))) if rows else ""
        title = _tag("p", _tag("b", escape(printable(self.title))))
        below = "".join(_tag("pre", escape(note)) for note in notes)
        return f'<div class="tex2jax_ignore mathjax_ignore">{title}{table}{below}</div>'

    def _parts(self) -> tuple[list[list[str]], list[str]]:
        rows = [self.headings, *self.rows[:_MOST_ROWS]] if self.rows else []
        more = [f"and {len(self.rows) - _MOST_ROWS:,} more"] * (len(self.rows) > _MOST_ROWS)
        return [[_cell(value) for value in row] for row in rows], [*more, *map(printable, self.notes)]


def standings_display(title: str, rows: Sequence[BotRow], notes: Sequence[str]) -> Display:
    key = ["≈ means too close to call against the bot above."]
    return Display(
        title,
        ("#", "Bot", "Rating", "95% interval", "Games", "Wins", "Win%", "Faults"),
        [_line(row) for row in rows],
        [*key * any(row.tied_with_above for row in rows), *notes],
    )


def _line(row: BotRow) -> list[object]:
    return [
        "≈" * row.tied_with_above + str(row.rank or ""),
        row.bot,
        f"{row.rating:+z.0f}" if row.rating is not None else None,
        f"{row.rating_low:+z.0f} to {row.rating_high:+z.0f}" if row.rating_low != row.rating_high else None,
        row.games,
        row.wins,
        f"{row.wins / row.games:.1%}" if row.games else None,
        row.faults,
    ]


def _cell(value: object) -> str:
    return "" if value is None else f"{value:,}" if isinstance(value, int) else printable(str(value))


def _tag(name: str, content: str) -> str:
    return f"<{name}>{content}</{name}>"
