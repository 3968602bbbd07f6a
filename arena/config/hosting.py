"""The `hosting` of a ladder: what `arena host` allows each entrant."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from arena.config.node import Node
from arena.config.units import parse_moment, parse_size

MAX_A_DAY = 1000
MAX_NOTICE = 2000

_SIZES = {"max_upload": ("1KiB", "100MiB"), "max_requirements": ("0", "2GiB"), "max_disk": ("1MiB", "1TiB")}


@dataclass(frozen=True)
class Hosting:
    """Sizes are in bytes."""

    deadline: datetime | None = None
    submissions_a_day: int = 10
    practice_a_day: int = 30
    max_upload: int = 20 * 2**20
    max_requirements: int = 300 * 2**20
    max_disk: int = 4 * 2**30
    notice: str = ""


HOSTING_KEYS = tuple(field.name for field in fields(Hosting))


def read_hosting(node: Node) -> Hosting:
    return Hosting(**{key: _value(key, value) for key, value in node.fields(*HOSTING_KEYS).items()})


def _value(key: str, node: Node) -> Any:
    if key == "deadline":
        return node.parsed(parse_moment)
    if key == "notice":
        if len(node.text()) > MAX_NOTICE:
            raise node.error(f'"{node.key}" must have at most {MAX_NOTICE:,} characters.')
        return node.text()
    if key not in _SIZES:
        return node.integer(0, MAX_A_DAY)
    size, (lowest, highest) = node.parsed(parse_size), _SIZES[key]
    if not parse_size(lowest) <= size <= parse_size(highest):
        raise node.expected(f"from {lowest} to {highest}")
    return size
