"""The two streams: results on stdout, and progress and notices on stderr."""

import codecs
import io
import json
import sys
from functools import cache
from typing import TYPE_CHECKING

from arena.text import printable

if TYPE_CHECKING:
    from rich.console import Console

_IN_ASCII = str.maketrans("─≈±", "-~+")


def spell_out_what_cannot_be_encoded() -> None:
    """Outside UTF-8, our own signs become ASCII of the same width, and a name's letters become escapes."""
    codecs.register_error("arena", _in_ascii)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="arena")


def _in_ascii(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end].translate(_IN_ASCII)
    return signs.encode("ascii", "backslashreplace"), error.end


@cache
def console(*, stderr: bool = False) -> "Console":
    """A console that reads no markup, so that a bot's name stays text. Style with `rich.text.Text`."""
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 200
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def say(message: str, *, at_once: bool = False) -> None:
    """Print a line of the result."""
    print(printable(message), flush=at_once)


def notice(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))
