"""The one look of every table, and of the numbers in it."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from arena.cli.console import console
from arena.text import printable

Cell = str | Text
UNKNOWN = "-"

_RULE_UNDER_HEAD = box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n")


def text(words: str, style: str = "") -> Text:
    """Words from anywhere, made safe for one line of a terminal."""
    return Text(printable(words).replace("\n", " "), style)


def show_line(line: Cell = "", style: str = "") -> None:
    """A terminal gets the line wrapped between words, and a pipe gets it whole."""
    console().print(text(line, style) if isinstance(line, str) else line, soft_wrap=not console().is_terminal)


def show_table(
    headings: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    words: Sequence[str] = (),
    keys: Sequence[str] = (),
) -> None:
    """Columns named in `words` fold to fit, and `keys` never do. The others are numbers."""
    table = Table(
        box=_RULE_UNDER_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), border_style="dim"
    )
    for heading in headings:
        wordy = heading in words
        table.add_column(
            text(heading),
            justify="left" if wordy or heading in keys else "right",
            no_wrap=not wordy,
            overflow="fold",
        )
    for row in rows:
        table.add_row(*(text(cell) if isinstance(cell, str) else cell for cell in row))
    for segments in console().render_lines(table, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        console().print(line, soft_wrap=True)


def signed(value: float) -> str:
    return f"{round(value):+,}" if round(value) else "0"


def percent(share: float) -> str:
    return f"{share:.1%}"


def milliseconds(seconds: float | None) -> str:
    if seconds is None:
        return UNKNOWN
    count = seconds * 1000
    return f"{count:.2f}" if count < 1 else f"{count:.1f}" if count < 10 else f"{count:,.0f}"
