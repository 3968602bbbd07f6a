"""The two streams: results on stdout, and progress and notices on stderr."""

import json
import sys
from functools import cache
from typing import TYPE_CHECKING

from arena.text import printable

if TYPE_CHECKING:
    from rich.console import Console


@cache
def console(*, stderr: bool = False) -> "Console":
    """A console that reads no markup, so that a bot's name stays text. Style with `rich.text.Text`."""
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 200
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def say(message: str) -> None:
    """Print a line of the result."""
    print(printable(message))


def notice(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))
