"""Rules, limits and penalties as users write them, in a ladder or an argument."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from arena.config.document import parse_yaml
from arena.config.node import Node, whole_number
from arena.config.settings import Limits, Settings
from arena.config.units import parse_duration, parse_number, parse_size, show_duration, show_size
from arena.errors import InputError
from arena_sdk.engine import PRESETS, Penalties, Rules, RulesError


@dataclass(frozen=True)
class _Quantity:
    parse: Callable[[str], float]
    show: Callable[[Any], str]
    lowest: str
    highest: str

    def read(self, node: Node) -> float:
        value = node.parsed(self.parse)
        if not self.parse(self.lowest) <= value <= self.parse(self.highest):
            raise node.expected(f"from {self.lowest} to {self.highest}")
        return value


_QUANTITIES = {
    "move_time": _Quantity(parse_duration, show_duration, "1ms", "1h"),
    "time_bank": _Quantity(parse_duration, show_duration, "0s", "1d"),
    "start_time": _Quantity(parse_duration, show_duration, "100ms", "1h"),
    "memory": _Quantity(parse_size, show_size, "16MiB", "1TiB"),
    "cpus": _Quantity(parse_number, "{:g}".format, "0.1", "256"),
}
_MOST = {"processes": 32_768, "tables": 4096}

LIMIT_KEYS = tuple(field.name for field in fields(Limits))
PENALTY_KEYS = tuple(field.name for field in fields(Penalties))
RULE_KEYS = ("preset", *Rules().to_dict())


def parse_rules(text: str) -> Rules:
    """A preset, or the mapping of a ladder file."""
    return read_rules(_option(text, "rules"))


def parse_limits(text: str, base: Limits | None = None) -> Limits:
    """A mapping of changes to `base`."""
    return read_limits(_option(text, "limits"), base or Limits())


def check_seats(rules: Rules, seats: int) -> None:
    """Refuse a number of seats that these rules cannot deal to."""
    try:
        rules.check_seats(seats)
    except RulesError as error:
        raise InputError(str(error)) from None


def read_rules(node: Node) -> Rules:
    written = node.fields(*RULE_KEYS) if isinstance(node.value, dict) else {"preset": node}
    preset = (
        replace(written.pop("preset"), key="preset").choice(*PRESETS) if "preset" in written else "official"
    )
    # An empty value is a value here: `target: null` takes a preset's target away.
    changes = {key: _plain(node.at([key])) for key in RULE_KEYS[1:] if node.at([key]) is not node}
    try:
        return Rules.preset(preset, **changes)
    except RulesError as error:
        if error.path and error.path[0] not in changes and error.path[0] in PRESETS[preset]:
            advice = f'The preset {preset} sets "{error.path[0]}": change that too.'
            raise node.at(["preset"]).error(f"{error} {advice}") from None
        raise node.at(error.path).error(str(error)) from None


def read_limits(node: Node, base: Limits) -> Limits:
    changes: dict[str, Any] = {
        key: _QUANTITIES[key].read(value) if key in _QUANTITIES else value.integer(1, _MOST[key])
        for key, value in node.fields(*LIMIT_KEYS).items()
    }
    return replace(base, **changes)


def show_limits(limits: Limits) -> dict[str, str]:
    """Each limit as a ladder file would give it."""
    shown = {key: quantity.show(getattr(limits, key)) for key, quantity in _QUANTITIES.items()}
    return shown | {key: str(getattr(limits, key)) for key in _MOST}


def read_penalties(node: Node) -> Penalties:
    try:
        return Penalties(**{key: _plain(value) for key, value in node.fields(*PENALTY_KEYS).items()})
    except RulesError as error:
        raise node.at(error.path).error(str(error)) from None


def differences(settings: Settings, other: Settings) -> list[str]:
    """Each setting that differs, as in `limits.memory is 1GiB, not 512MiB`. A theme is only a look."""
    ours, theirs = _by_key(settings), _by_key(other)
    return [
        f"{key} differ" if isinstance(value, list) else f"{key} is {_show(value)}, not {_show(theirs[key])}"
        for key, value in ours.items()
        if value != theirs[key] and key != "rules.theme"
    ]


def _by_key(settings: Settings) -> dict[str, Any]:
    return {
        **{f"rules.{key}": value for key, value in settings.rules.to_dict().items()},
        "seats": settings.seats,
        "deals": settings.deals,
        **{f"limits.{key}": value for key, value in show_limits(settings.limits).items()},
        **{f"penalties.{key}": value for key, value in asdict(settings.penalties).items()},
    }


def _show(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _option(text: str, option: str) -> Node:
    """An option's value. The braces around a mapping may be left out."""
    bare = ":" in text and "\n" not in text.strip() and not text.lstrip().startswith("{")
    return parse_yaml(f"{{{text}}}" if bare else text, option, lines=False)


def _plain(node: Node) -> Any:
    """A value for the engine to judge."""
    if isinstance(node.value, dict):
        return {key.casefold(): _plain(value) for key, value in node.value.items()}
    if isinstance(node.value, list):
        return [_plain(item) for item in node.value]
    number = whole_number(node.value) if node.value and node.key.casefold() != "name" else None
    return node.value if number is None else number
