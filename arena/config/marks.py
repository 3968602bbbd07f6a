"""The `marks` of a ladder: what earns points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from arena.config.node import Node, advice, quoted
from arena.config.stages import Stage
from arena.config.units import parse_number
from arena.errors import InputError

MAX_CRITERIA = 50
MAX_POINTS = 10_000
CRITERION_KEYS = ("points", "against", "win_rate")

_EXAMPLE = "{against: random, win_rate: 55%, points: 40}"
_RATE = re.compile(r"(\d{1,9}(?:[.,]\d{1,9})?|\.\d{1,9})\s*(%?)")


@dataclass(frozen=True)
class Criterion:
    """Without an opponent, its points are for an entry that was accepted."""

    points: float
    against: str | None = None
    win_rate: float = 0.0
    """The least that earns the points, as a share of 1."""


def read_marks(node: Node, stages: Sequence[Stage]) -> tuple[Criterion, ...]:
    items = node.items()
    if len(items) > MAX_CRITERIA:
        raise node.error(f'"marks" has {len(items):,} lines, and the limit is {MAX_CRITERIA}.')
    return tuple(_read_criterion(item, stages[0]) for item in items)


def _read_criterion(node: Node, stage: Stage) -> Criterion:
    if not isinstance(node.value, dict):
        raise node.expected(f"a list of lines such as {_EXAMPLE}")
    fields = node.fields(*CRITERION_KEYS)
    # A key that was left empty must not turn a threshold into points for everyone.
    written = [key for key in CRITERION_KEYS if node.at([key]) is not node]
    for key in ("points",) if written == ["points"] else CRITERION_KEYS:
        if key not in fields:
            raise node.error(
                f'this line of "marks" has no "{key}". Write it as {_EXAMPLE}, '
                "or as {points: 20} for an entry that was accepted."
            )
    points = _read_points(fields["points"])
    if "against" not in fields:
        return Criterion(points)
    return Criterion(points, _read_opponent(fields["against"], stage), _read_rate(fields["win_rate"]))


def _read_points(node: Node) -> float:
    try:
        points = parse_number(node.text())
    except InputError:
        points = 0
    if not 0 < points <= MAX_POINTS or round(points, 2) != points:
        raise node.expected(f"a number from 0.01 to {MAX_POINTS:,}, with two decimals at most")
    return points


def _read_opponent(node: Node, stage: Stage) -> str:
    if not isinstance(node.value, str):
        raise node.error('in "marks", "against" names one opponent. Give each opponent a line of its own.')
    name = node.text()
    if stage.kind != "gauntlet":
        raise node.error(
            f"marks against {quoted(name)} need a gauntlet, in which every entry plays it: "
            "format: {kind: gauntlet, against: [...]}"
        )
    spellings = {each.bot: each.name for each in stage.against}
    spellings |= {each.name.casefold(): each.name for each in stage.against}
    if found := spellings.get(name.casefold()) or spellings.get(name):
        return found
    raise node.error(
        f'no entry plays {quoted(name)}, since it is not in the "against" of the gauntlet. '
        + advice(name, [each.name for each in stage.against])
    )


def _read_rate(node: Node) -> float:
    found = _RATE.fullmatch(node.value.strip()) if isinstance(node.value, str) else None
    number = float(found[1].replace(",", ".")) if found else 0
    if found and not found[2] and 0 < number <= 100:
        meant = number * 100 if number < 1 else number
        raise node.error(f'"win_rate" needs a percent sign. For {meant:g} games in 100, write {meant:g}%.')
    if not 0 < number <= 100 or round(number, 2) != number:
        raise node.expected("a percentage from 0.01% to 100%, such as 55% or 52.5%")
    return round(number / 100, 4)
