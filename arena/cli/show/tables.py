"""The style of every table."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.text import Text

from arena.cli.console import console
from arena.text import printable

Cell = str | Text

_GAP = "  "
_NARROWEST = 12
"""The minimum width of a wrapped text column."""


def text(words: str, style: str = "") -> Text:
    """Untrusted text, made safe for one line of a terminal."""
    return Text(printable(words).replace("\n", " ").replace("\t", " "), style)


def width_of(words: Cell) -> int:
    """The width in terminal cells. Rich counts Indic vowel signs as zero, but terminals do not."""
    plain = str(words)
    if plain.isascii():
        return len(plain)
    spacing = (char for char in plain if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def show_line(line: Cell = "", style: str = "") -> None:
    """A terminal gets the line wrapped between words, and a pipe gets it whole."""
    console().print(text(line, style) if isinstance(line, str) else line, soft_wrap=not console().is_terminal)


def show_table(
    headings: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    words: Sequence[str] = (),
    keys: Sequence[str] = (),
    spare: Sequence[str] = (),
) -> None:
    """Columns named in `words` fold to fit a terminal, and `keys` never do. The others are numbers.

    If folding is not enough, those in `spare` are left out, in that order. No number is ever cut.
    """
    cells = [[text(cell) if isinstance(cell, str) else cell for cell in row] for row in (headings, *rows)]
    widths = {at: max(map(width_of, column)) for at, column in enumerate(zip(*cells, strict=True))}
    if console().is_terminal:
        folding = [at for at in widths if headings[at] in words]
        widths = _fitted(widths, folding, [headings.index(heading) for heading in spare])
    left = {at for at in widths if headings[at] in (*words, *keys)}
    head, *body = (_laid_out(row, widths, left) for row in cells)
    head.stylize("bold")
    console().print(Text("\n").join([head, Text("─" * _total(widths), "dim"), *body]), soft_wrap=True)


def _total(widths: dict[int, int]) -> int:
    return sum(widths.values()) + len(_GAP) * (len(widths) - 1)


def _fitted(widths: dict[int, int], folding: list[int], spare: list[int]) -> dict[int, int]:
    fitted = dict(widths)
    while _total(fitted) > console().width:
        if wide := [at for at in folding if fitted[at] > _NARROWEST]:
            fitted[max(wide, key=fitted.__getitem__)] -= 1
        elif spare:
            return _fitted({at: width for at, width in widths.items() if at != spare[0]}, folding, spare[1:])
        else:
            break
    return fitted


def _laid_out(row: Sequence[Text], widths: dict[int, int], left: set[int]) -> Text:
    lines = []
    for parts in zip_longest(*(_folded(row[at], width) for at, width in widths.items()), fillvalue=Text()):
        line = Text()
        for (at, width), part in zip(widths.items(), parts, strict=True):
            padding = " " * (width - width_of(part))
            line += Text.assemble(part, padding, _GAP) if at in left else Text.assemble(padding, part, _GAP)
        line.rstrip()
        lines.append(line)
    return Text("\n").join(lines)


def _folded(cell: Text, width: int) -> list[Text]:
    room, lines = width, [cell]
    while room and any(width_of(line) > width for line in lines):
        lines = list(cell.wrap(console(), room, overflow="fold"))
        for line in lines:
            line.rstrip()
        room -= 1
    return lines
