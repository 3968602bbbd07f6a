"""Settings as JSON, and in the words in which they could be typed again."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from datetime import date

from arena.config.loosening import describe_raised
from arena.config.settings import Settings
from arena.config.terms import show_limits
from arena.execution.block import Block
from arena.report.figures import Json
from arena.store.seasons import Season
from arena.text import plural
from arena_sdk.engine import PRESETS, Rules


def settings_json(settings: Settings) -> Json:
    return {
        "rules": settings.rules.to_dict(),
        "seats": settings.seats,
        "limits": show_limits(settings.limits),
        "penalties": asdict(settings.penalties),
    }


def loosening_remarks(season: Season) -> list[str]:
    return [
        f"{describe_raised(each.before, each.after)} on {date.fromtimestamp(each.when)}, "
        f"after {plural(each.games, 'game')}. The earlier games still count."
        for each in season.loosenings
    ]


def describe_match(block: Block) -> str:
    return f"{describe_settings(block)}\npenalties: {_mapping(asdict(block.settings.penalties))}"


def describe_settings(block: Block) -> str:
    settings = block.settings
    limits = "none, for debugging" if block.debug else _mapping(show_limits(settings.limits))
    first = f"rules: {_rules(settings.rules)}; seats: {settings.seats}; sandbox: {block.sandbox}"
    given = "".join(f"\nset: {_mapping(each)}" for each in block.parameters.values())
    return f"{first}\nlimits: {limits}{given}"


def _rules(rules: Rules) -> str:
    for name in PRESETS:
        if Rules.preset(name) == rules:
            return name
    changes = {
        key: value if isinstance(value, str) else json.dumps(value) for key, value in rules.changes().items()
    }
    return _mapping({"preset": "official", **changes})


def _mapping(values: Mapping[str, object]) -> str:
    return "{" + ", ".join(f"{key}: {value}" for key, value in values.items()) + "}"
