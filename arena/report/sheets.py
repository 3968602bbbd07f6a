"""Tables as CSV and as Markdown, in which text from entrants stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

from arena.text import printable

Value = str | int | float | None

# Where commas are decimal marks a spreadsheet splits lines at semicolons, so a cell can begin after one too.
_FORMULA = re.compile('(^|;)(?=[\\s"\ufeff\u200b]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)")


def write_csv(stream: TextIO, rows: Iterable[Sequence[Value]]) -> int:
    """It begins with a byte order mark, without which Excel misreads names in other scripts.

    Returns the number of rows.
    """
    stream.write("\ufeff")
    writer, count = csv.writer(stream), 0
    for row in rows:
        writer.writerow([_cell(value) for value in row])
        count += 1
    return count


def _cell(value: Value) -> Value:
    return inert(value) if isinstance(value, str) else value


def inert(words: str) -> str:
    """On one line, and no formula in any spreadsheet."""
    return _FORMULA.sub(r"\1'", _one_line(words))


def markdown_text(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _one_line(words))


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, words: Sequence[str]) -> str:
    """The columns that are not named in `words` are numbers, and stand to the right."""
    rule = ["---" if heading in words else "--:" for heading in headings]
    head, *body = (map(markdown_text, row) for row in (headings, *rows))
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (head, rule, *body))


def _one_line(words: str) -> str:
    return printable(re.sub(r"[\t\r\n]+", " ", words))
