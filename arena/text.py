"""Text for people. What users and bots wrote never acts on a terminal."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

Notify = Callable[[str], None]
"""Tells the user something while the work goes on."""

# Control characters but newline and tab, lone surrogates, and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
_ERASED = re.compile(r"\(erased [0-9]+\)", re.IGNORECASE)


def printable(text: str) -> str:
    """`text` with each control character spelt out as its escape."""
    return _UNSAFE.sub(lambda found: ascii(found.group())[1:-1], text)


def folded(name: str) -> str:
    """The same for a name in any letter case and spacing, and with its accents typed either way."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def erased_name(number: int) -> str:
    return f"(erased {number})"


def is_erased(name: str) -> bool:
    """Whether it is an `erased_name`."""
    return _ERASED.fullmatch(name) is not None


def common_prefix(texts: Iterable[str]) -> str:
    """The standard library's is deprecated from Python 3.15 on.

    >>> common_prefix(["bots/ann", "bots/al", "bots/alf"]), common_prefix([])
    ('bots/a', '')
    """
    ordered = sorted(texts) or [""]
    first, last = ordered[0], ordered[-1]
    return next((first[:at] for at, letter in enumerate(first) if letter != last[at]), first)


def some_of(names: Sequence[str], most: int) -> str:
    """
    >>> some_of(["a", "b", "c"], 2)
    'a, b and 1 more'
    """
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def plural(count: int, noun: str, nouns: str = "") -> str:
    """A count with its noun: `1 game`, `2,000 games`."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"
