"""Checks the API's arguments, and turns each into the one form that the packages below take."""

from __future__ import annotations

import json
import math
import operator
import os
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from arena.config.bounds import MAX_FIELD, MAX_WORKERS
from arena.config.parameters import Parameters, assignments, checked
from arena.errors import BadArgument, InputError, MachineError

if TYPE_CHECKING:
    from arena.config.settings import AskedSandbox
    from arena_sdk import Rules

PathName = str | os.PathLike[str]
Setting = Mapping[str, Any] | Iterable[str]
"""Values by name, or `NAME=VALUE` texts."""

_MOST_POINTS = 50


def wrong(name: str, expected: str, value: object) -> BadArgument:
    return BadArgument(f"{name} must be {expected}, not {reprlib.repr(value)}.")


def whole(name: str, value: Any, lowest: int, highest: float = math.inf) -> int:
    with suppress(TypeError):
        if not isinstance(value, bool) and lowest <= (number := operator.index(value)) <= highest:
            return number
    limit = f"to {highest:,}" if highest < math.inf else "up"
    raise wrong(name, f"a whole number from {lowest:,} {limit}", value)


def workers(value: int | None) -> int | None:
    return None if value is None else whole("workers", value, 1, MAX_WORKERS)


def season(value: int | None) -> int | None:
    """The store says which seasons there are."""
    if value is None or isinstance(value, int):
        return value
    raise wrong("season", "a whole number", value)


def text(name: str, value: str | None) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise wrong(name, "a string", value)


def path(name: str, value: PathName) -> Path:
    if isinstance(value, str | os.PathLike) and "\0" not in str(value):
        return Path(value)
    raise wrong(name, "a path", value)


def optional_path(name: str, value: PathName | None) -> Path | None:
    return None if value is None else path(name, value)


def bot(value: PathName) -> str:
    """A `Path` is always a path, even if it is spelt like an example bot's name."""
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return os.path.join(os.curdir, value)  # noqa: PTH118 (Path would drop the dot)
    raise InputError(
        f"a bot is an example bot's name or a path, not {reprlib.repr(value)}. "
        "To try a class in this process, use arena_sdk.testing.play_games."
    )


def bots(values: PathName | Iterable[PathName]) -> list[str]:
    """One bot, or several."""
    return (
        [bot(values)] if isinstance(values, str) or not isinstance(values, Iterable) else [*map(bot, values)]
    )


def field(values: PathName | Iterable[PathName]) -> list[str]:
    if len(opponents := bots(values or ())) > MAX_FIELD:
        raise BadArgument(f"field takes at most {MAX_FIELD} bots, not {len(opponents):,}.")
    return opponents


def seed(value: str | int | None) -> str | None:
    if value is None or isinstance(value, str) or hasattr(value, "__index__"):
        return None if value is None else str(value)
    raise wrong("seed", "a string or a whole number", value)


def sandbox(value: str | None) -> AskedSandbox | None:
    if value is None or str(value).lower() in ("auto", "docker", "process"):
        return cast("AskedSandbox | None", value and str(value).lower())
    raise wrong("sandbox", "auto, docker or process", value)


def yaml(name: str, value: str | Mapping[str, Any] | Rules | None) -> str | None:
    """As it would be typed after the flag. JSON is YAML."""
    if value is None or isinstance(value, str):
        return value
    with suppress(TypeError, ValueError, AttributeError, RecursionError):
        return json.dumps(dict(value) if isinstance(value, Mapping) else value.to_dict(), ensure_ascii=False)
    raise wrong(name, "a string, or a dict of plain values", value)


def parameters(value: Setting | None, name: str = "set") -> Parameters:
    """Each value as it would be typed after the flag."""
    if isinstance(value, Mapping):
        return checked(name, [(str(key), typed(name, each)) for key, each in value.items()])
    given = [] if value is None else [value] if isinstance(value, str) else value
    texts = list(given) if isinstance(given, Iterable) else [given]
    if all(isinstance(each, str) for each in texts):
        return checked(name, assignments(name, texts, "patience=3"))
    raise wrong(name, 'a dict, such as {"patience": 3}', value)


def typed(name: str, value: Any) -> str:
    """A parameter's value as text. Optimisers hand out numpy's numbers, so those will do too."""
    if isinstance(value, Enum):
        return value.name
    with suppress(TypeError, ValueError, AttributeError, RecursionError):
        if isinstance(value, str):
            return str(value)
        return json.dumps(value, ensure_ascii=False, default=lambda each: each.tolist())
    raise wrong(f"{name}: a value", "a number, a bool, a string, None, or a list or dict of those", value)


def seconds(value: str | float | None) -> float | None:
    """The value of `for_`. A number is in seconds."""
    if value is None:
        return None
    if isinstance(value, int | float) and not value > 0:
        raise wrong("for_", "a positive number of seconds", value)
    from arena.config.units import parse_duration

    try:
        length = parse_duration(f"{value}s" if isinstance(value, int | float) else str(value))
    except InputError as error:
        raise BadArgument(f"for_: {error}") from None
    if length == 0:
        raise BadArgument("for_: give some time, such as 20m or 2h.")
    return length


def points(name: str, value: float | str, lowest: float = 0) -> float:
    """Percentage points of win rate."""
    number = math.nan
    with suppress(ValueError):
        number = float(str(value).strip().removesuffix("%"))
    if not lowest <= number <= _MOST_POINTS:
        raise wrong(name, f"{lowest:g} to {_MOST_POINTS} percentage points, such as 2", value)
    return number


@contextmanager
def public_errors() -> Iterator[None]:
    """Raises the system's failures as MachineError. A closed stdout is left to the caller."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise MachineError(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from error
