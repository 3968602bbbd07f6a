"""Overrides a bot's class attributes with the values of `--set`. Private."""

import ast
import difflib
import enum
import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path

from arena_sdk.bot import Bot

ALL_PARAMETERS = "ARENA_PARAMS"
"""The environment variable that holds them all, as a JSON object of strings."""

_TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
_COLLECTIONS = (tuple, list, set, frozenset, dict)
_MOST_LISTED = 40
_LONGEST_SHOWN = 40


class Refused(Exception):
    """The bot has no such parameter, or the value does not suit it."""


class _Watched:
    """Stands in for a class attribute, and notes whether it is read."""

    def __init__(self, value: object) -> None:
        self.value = value
        self.read = False

    def __get__(self, *_: object) -> object:
        self.read = True
        return self.value


class Parameters:
    def __init__(self, bot_class: type[Bot]) -> None:
        self._bot_class = bot_class
        self._defaults: dict[str, object] = {}
        self.changeable: list[str] = []
        """Those that `on_load` left alone, so that a new value needs no restart."""

    def defaults(self) -> dict[str, str]:
        """The bot's own values for those that were set."""
        return {name: _as_text(value) for name, value in self._defaults.items()}

    def set(self, texts: Mapping[str, str]) -> None:
        for name, text in texts.items():
            if name not in self._defaults:
                self._defaults[name] = self._default(name)
            try:
                value = _convert(text, self._defaults[name])
            except ValueError as expected:
                raise Refused(f'{self._bot_class.__name__}.{name} takes {expected}, not "{text}".') from None
            setattr(self._owner(name), name, value)

    def load(self, folder: Path) -> None:
        """Call `on_load`, and see which parameters it uses. What it builds from them would go stale."""
        if not self._defaults or _reads_namespaces(folder):
            self._bot_class.on_load()
            return
        owners = {name: self._owner(name) for name in self._defaults}
        watched = {name: _Watched(getattr(owner, name)) for name, owner in owners.items()}
        for name, owner in owners.items():
            setattr(owner, name, watched[name])
        self._bot_class.on_load()
        for name, owner in owners.items():
            if vars(owner).get(name) is watched[name]:
                setattr(owner, name, watched[name].value)
                if not watched[name].read and self._owner(name) is owner:
                    self.changeable.append(name)

    def _owner(self, name: str) -> type:
        """The class whose line sets it, since code may read it from there."""
        own = (base for base in self._bot_class.__mro__ if base is not Bot and name in vars(base))
        return next(own, self._bot_class)

    def _default(self, name: str) -> object:
        bot_name, attributes = self._bot_class.__name__, self._attributes()
        if is_dataclass(self._bot_class) and name in (field.name for field in fields(self._bot_class)):
            raise Refused(
                f"{bot_name}.{name} is a field of a dataclass, so each game resets it. Make it a ClassVar."
            )
        if name in attributes and _is_plain(attributes[name]):
            return attributes[name]
        if name in attributes:
            raise Refused(
                f"{bot_name}.{name} cannot be set. A parameter is a number, a bool, a string, an enum, None, "
                "or a collection of numbers and strings."
            )
        usable = {each: value for each, value in attributes.items() if _is_plain(value) and each[0] != "_"}
        listed = [f"{each}={_brief(value)}" for each, value in usable.items() if each not in vars(Bot)]
        if not listed:
            raise Refused(
                f"{bot_name} has no class attribute {name}, and no other to set. "
                f"Add a line such as `{name} = 1` to the class, and read it as self.{name}."
            )
        guess = "".join(
            f" Did you mean {each}?" for each in difflib.get_close_matches(name.lower(), usable, 1)
        )
        more = f" and {len(listed) - _MOST_LISTED} more" if len(listed) > _MOST_LISTED else ""
        raise Refused(
            f"{bot_name} has no class attribute {name}.{guess} "
            f"It has {', '.join(listed[:_MOST_LISTED])}{more}."
        )

    def _attributes(self) -> dict[str, object]:
        found = {name: value for base in self._bot_class.__mro__[::-1] for name, value in vars(base).items()}
        return {name: value for name, value in found.items() if not name.startswith(("__", "_arena_"))}


def _reads_namespaces(folder: Path) -> bool:
    """Code that goes through a class's `__dict__` would find a `_Watched` there, and not its value."""
    sources = (file.read_bytes() for file in folder.rglob("*.py") if file.is_file())
    return any(re.search(rb"\bvars\(|__dict__", source) for source in sources)


def _is_plain(value: object) -> bool:
    if type(value) in _COLLECTIONS:
        assert isinstance(value, _COLLECTIONS)
        return all(map(_is_plain, [*value, *value.values()] if isinstance(value, dict) else value))
    return value is None or isinstance(value, int | float | str | enum.Enum)


def _convert(text: str, default: object) -> object:
    """A value of the default's type. Raises ValueError with the words for that type."""
    if isinstance(default, enum.Enum):
        return _member(text, type(default))
    if isinstance(default, str):
        return text
    if isinstance(default, bool):
        if text.lower() not in _TRUTH:
            raise ValueError("true or false")
        return _TRUTH[text.lower()]
    if isinstance(default, int | float):
        return _number(text, whole=isinstance(default, int))
    value = _literal(text)
    if default is None:
        return value
    if not isinstance(value, _COLLECTIONS) or isinstance(value, dict) != isinstance(default, dict):
        raise ValueError(f"a {type(default).__name__} such as {_brief(default)}")
    return type(default)(value)  # type: ignore[call-arg]


def _member(text: str, members: type[enum.Enum]) -> enum.Enum:
    for member in members:
        if text.lower() in (member.name.lower(), str(member.value).lower()):
            return member
    raise ValueError(f"one of {', '.join(member.name for member in members)}")


def _number(text: str, whole: bool) -> float:
    """People write `weight = 2` for what need not be whole, so a default that is an int can take 2.5."""
    with suppress(ValueError, OverflowError):
        return int(text) if whole else _real(text)
    try:
        number = _real(text)
    except ValueError:
        raise ValueError("a number") from None
    return int(number) if number.is_integer() else number


def _real(text: str) -> float:
    if math.isnan(number := float(text)):
        raise ValueError(text)
    return number


def _literal(text: str) -> object:
    """As Python or JSON would read it, or else the text itself."""
    for read in (ast.literal_eval, json.loads):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return read(text)
    return None if text.lower() == "none" else text


def _as_text(value: object) -> str:
    """What `_convert` turns back into this value."""
    if isinstance(value, enum.Enum):
        return value.name
    return str(value).lower() if isinstance(value, bool) else str(value)


def _brief(value: object) -> str:
    text = _as_text(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."
