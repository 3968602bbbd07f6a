"""The settings of a match outside a ladder, in the words in which they could be typed again."""

import json
import shlex
from collections.abc import Mapping
from dataclasses import asdict

from arena.config.terms import show_limits
from arena.ladder.exhibition import Exhibition
from arena.worker.block import Block
from arena_sdk.engine.rules import PRESETS, Rules


def describe_table(table: Exhibition) -> str:
    block = table.template
    return "\n".join(
        [
            describe_terms(block),
            f"penalties: {_mapping(asdict(block.settings.penalties))}",
            f"To play the same deals again: --seed {shlex.quote(block.seed)}",
        ]
    )


def describe_terms(block: Block) -> str:
    settings = block.settings
    limits = "none, for debugging" if block.debug else _mapping(show_limits(settings.limits))
    table = f"rules: {_rules(settings.rules)}; seats: {settings.seats}; sandbox: {block.sandbox}"
    return f"{table}\nlimits: {limits}"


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
