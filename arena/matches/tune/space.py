"""The values that `--param` lets each parameter take, and where each lies in the optimiser's unit cube."""

import math
import re
import reprlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from arena.config.parameters import Parameters, check_names, checked
from arena.errors import BadArgument

MAX_CHOICES = 20
MAX_COORDINATES = 100
MAX_NUMBER = 1e15

_RANGE = re.compile(r"(.*?)\s*(:|\.\.)\s*(.*?)(\s*:\s*log)?", re.IGNORECASE)
_FORMS = "Write 0:10 for numbers, 1..8 for whole numbers, or a,b,c for choices."
_DIGITS = 3
"""More would only look exact: games cannot tell such values apart."""
_SAME_AS = {"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}


@dataclass(frozen=True)
class Numbers:
    low: float
    high: float
    whole: bool = False
    log: bool = False

    size = 1

    def __str__(self) -> str:
        between = ".." if self.whole else ":"
        return f"{_text(self.low)}{between}{_text(self.high)}{':log' * self.log}"

    def value(self, at: Sequence[float]) -> str:
        start, end = self._ends
        scaled = start + float(at[0]) * (end - start)
        number = math.exp(scaled) if self.log else scaled
        span = self.high - self.low
        digits = _DIGITS - math.floor(math.log10(min(number, span) if self.log else span))
        return _text(min(max(round(number, 0 if self.whole else digits), self.low), self.high))

    def place(self, value: str | None) -> list[float]:
        """The middle, if the value is no number."""
        if (number := _number(value or "")) is None:
            return [0.5]
        start, end = self._ends
        number = min(max(number, self.low), self.high)
        return [((math.log(number) if self.log else number) - start) / (end - start)]

    def is_near_an_end(self, value: str) -> bool:
        at_end = float(value) in (self.low, self.high)
        return at_end or (not self.whole and abs(self.place(value)[0] - 0.5) > 0.45)

    @property
    def _ends(self) -> tuple[float, float]:
        """The first and the last whole number get as much room as the others."""
        low, high = self.low - self.whole / 2, self.high + self.whole / 2
        return (math.log(low), math.log(high)) if self.log else (low, high)


@dataclass(frozen=True)
class Choices:
    """They have no order, so each has a coordinate of its own, and the largest wins."""

    values: tuple[str, ...]

    def __str__(self) -> str:
        return ",".join(self.values)

    @property
    def size(self) -> int:
        return len(self.values)

    def value(self, at: Sequence[float]) -> str:
        return self.values[max(range(self.size), key=at.__getitem__)]

    def place(self, value: str | None) -> list[float]:
        """All get the same chance. The bot's own only wins a tie."""
        return [0.5 + 1e-3 * (value is not None and _same(each, value)) for each in self.values]


Dimension = Numbers | Choices


@dataclass(frozen=True)
class Space:
    dimensions: dict[str, Dimension]

    def __post_init__(self) -> None:
        if not self.dimensions:
            raise BadArgument("param: name a parameter to tune, as in patience=0:10.")
        if self.size > MAX_COORDINATES:
            raise BadArgument(
                f"param: {self.size:,} ranges and choices are more than the limit of {MAX_COORDINATES}."
            )

    @classmethod
    def of(cls, given: Sequence[tuple[str, str | Sequence[str]]]) -> "Space":
        """Each name has the text that follows `--param NAME=`, or its choices."""
        check_names("param", (name for name, _ in given))
        return cls({name: _dimension(name, values) for name, values in given})

    @property
    def size(self) -> int:
        return sum(each.size for each in self.dimensions.values())

    def setting(self, point: Sequence[float]) -> Parameters:
        rest = iter(point)
        return {name: each.value(list(islice(rest, each.size))) for name, each in self.dimensions.items()}

    def point(self, setting: Parameters) -> list[float]:
        return [at for name, each in self.dimensions.items() for at in each.place(setting.get(name))]

    def probes(self) -> Iterator[Parameters]:
        """Settings that hold every choice between them, and the middle of each range."""
        for at in range(max(each.size for each in self.dimensions.values())):
            yield {
                name: each.values[at % each.size] if isinstance(each, Choices) else each.value([0.5])
                for name, each in self.dimensions.items()
            }


def _dimension(name: str, given: str | Sequence[str]) -> Dimension:
    if not isinstance(given, str):
        return _choices(name, given)
    found = None if "," in given else _RANGE.fullmatch(given.strip())
    if found is None:
        return _choices(name, [each.strip() for each in given.split(",")])
    low, high, whole, log = _number(found[1]), _number(found[3]), found[2] == "..", bool(found[4])
    if low is None or high is None or "..." in given:
        raise BadArgument(
            f"param: {name} has the range {reprlib.repr(given)}, which cannot be read. {_FORMS}"
        )
    if not -MAX_NUMBER <= low < high <= MAX_NUMBER or high - low < 1 / MAX_NUMBER:
        raise BadArgument(
            f"param: the range of {name} must go from a lower number to a higher one, within ±{MAX_NUMBER:g}."
        )
    if whole and not (low.is_integer() and high.is_integer()):
        raise BadArgument(f"param: {name}={given} asks for whole numbers, but its ends are not. {_FORMS}")
    if log and low < 1 / MAX_NUMBER:
        raise BadArgument(f"param: the range of {name} must begin above 0, since it has a log scale.")
    return Numbers(low, high, whole, log)


def _choices(name: str, values: Sequence[str]) -> Choices:
    distinct = tuple(dict.fromkeys(values))
    if len(distinct) < 2:
        raise BadArgument(f"param: {name} has only one value to try. {_FORMS}")
    if len(distinct) > MAX_CHOICES:
        raise BadArgument(f"param: {name} has {len(distinct):,} choices, and the limit is {MAX_CHOICES}.")
    for value in distinct:
        checked("param", [(name, value)])
    return Choices(distinct)


def _number(text: str) -> float | None:
    with suppress(ValueError):
        if not math.isnan(number := float(text)):
            return number
    return None


def _text(number: float) -> str:
    return str(int(number)) if float(number).is_integer() else repr(number)


def _same(typed: str, own: str) -> bool:
    """Whether a choice as it was typed is the value that the bot reports."""
    number = _number(typed)
    return own.lower() in (typed.lower(), _SAME_AS.get(typed.lower())) or (
        number is not None and number == _number(own)
    )
