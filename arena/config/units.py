"""Lengths of time, sizes and dates, as people write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from fractions import Fraction

from arena.config.node import quoted
from arena.errors import InputError

_SECONDS = {
    name: seconds
    for names, seconds in (
        ("us \u03bcs microsecond microseconds", Fraction(1, 1_000_000)),
        ("ms msec millisecond milliseconds", Fraction(1, 1000)),
        ("s sec secs second seconds", Fraction(1)),
        ("m min mins minute minutes", Fraction(60)),
        ("h hr hrs hour hours", Fraction(3600)),
        ("d day days", Fraction(86_400)),
    )
    for name in names.split()
}
# As for Docker, a megabyte of memory is 2**20 bytes however it is spelt.
_BYTES = {"b": Fraction(1), "bytes": Fraction(1)} | {
    prefix + suffix: Fraction(1024**power)
    for power, prefix in enumerate("kmgt", 1)
    for suffix in ("", "b", "i", "ib")
}

# A comma before three digits may be a decimal mark or a thousands separator, so it is not read at all.
_NUMBER = r"\d{1,15}(?:\.\d{0,15}|,\d{1,2})?|\.\d{1,15}"
_AMOUNT = re.compile(rf"({_NUMBER})\s*([^\W\d]+)\s*")
_LONGEST = 1000 * 86_400
_MOMENT = re.compile(
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
    r"(?:(?:T|\s+)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?)?"
    r"\s*(UTC|GMT|Z|[+-]\d\d(?::?\d\d)?)?"
)


def parse_duration(text: str) -> float:
    """Seconds.

    >>> parse_duration("100 ms"), parse_duration("1h30m")
    (0.1, 5400.0)
    """
    seconds = _amount(text, _SECONDS, "a length of time", "100ms, 2s, 20m or 1h30m")
    if seconds > _LONGEST:
        raise InputError(f"{quoted(text)} is too long: the limit is {show_duration(_LONGEST)}.")
    return float(seconds)


def parse_size(text: str) -> int:
    """Bytes.

    >>> parse_size("512 mb") == parse_size("0.5GiB") == 512 * 2**20
    True
    """
    return int(_amount(text, _BYTES, "a size", "512MiB or 2GiB"))


def parse_number(text: str) -> float:
    if not re.fullmatch(_NUMBER, text):
        raise InputError(f"{quoted(text)} is not a number such as 2 or 0.5.")
    return float(text.replace(",", "."))


def parse_moment(text: str) -> datetime:
    """A date means the end of that day, and a time with no zone is in this machine's."""
    if found := _MOMENT.fullmatch(text.upper()):
        year, month, day, hour, minute, second, zone = found.groups()
        clock = f"{hour:0>2}:{minute}:{second or '00'}" if hour else "23:59:59"
        offset = "Z" if zone in ("UTC", "GMT") else zone or ""
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{clock}{offset}").astimezone(UTC)
    raise InputError(
        f"{quoted(text)} is not a date. Write the year first, as in 2031-05-31 or 2031-05-31 18:00."
    )


def show_duration(seconds: float) -> str:
    """The spelling of a setting that `parse_duration` reads back."""
    for unit in ("d", "h", "m"):
        if seconds and seconds % _SECONDS[unit] == 0:
            return f"{seconds / _SECONDS[unit]:g}{unit}"
    return f"{seconds * 1000:g}ms" if 0 < seconds < 1 else f"{seconds:.10g}s"


def show_size(size: int) -> str:
    for unit in ("TiB", "GiB", "MiB", "KiB"):
        if size and size % _BYTES[unit.lower()] == 0:
            return f"{size // _BYTES[unit.lower()]}{unit}"
    return f"{size}B"


def _amount(text: str, units: Mapping[str, Fraction], what: str, examples: str) -> Fraction:
    """Exact, so that `0.1s` and `100ms` are the same setting to the last bit."""
    rest = text.strip().casefold()
    if rest == "0":
        return Fraction(0)
    if re.fullmatch(_NUMBER, rest):
        raise InputError(f"{quoted(text)} needs a unit, as in {examples}.")
    parts = []
    while (found := _AMOUNT.match(rest)) and found[2] in units:
        parts.append(Fraction(found[1].replace(",", ".")) * units[found[2]])
        rest = rest[found.end() :]
    if rest or not parts:
        raise InputError(f"{quoted(text)} is not {what}, such as {examples}.")
    return sum(parts, Fraction(0))
