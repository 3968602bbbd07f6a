"""A comparison's totals as they stand in a `--state` file."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import asdict
from math import isfinite
from typing import Any

from arena.matches.compare.differences import Difference
from arena.matches.compare.totals import SHOWN_DIFFERENCES, Paired, Totals
from arena.stats.paired import PairedEvidence
from arena.stats.tally import Tally

_NUMBERS = ("lowest", "highest", "luck_products", "luck_squares", "slope")


def totals_to_json(totals: Totals) -> dict[str, Any]:
    return {
        "tallies": [b64encode(tally.to_bytes()).decode() for tally in totals.tallies],
        "pairings": [
            {name: getattr(evidence, name) for name in _NUMBERS}
            | {"plain": _text(evidence.plain), "adjusted": _text(evidence.adjusted), "differing": differing}
            for evidence, differing in totals.pairings
        ],
        "differences": [asdict(each) for each in totals.differences],
    }


def totals_from_json(saved: Mapping[str, Any]) -> Totals:
    """Raises ValueError, or what reading a value of the wrong type raises."""
    return Totals(
        tuple(Tally.from_bytes(b64decode(tally)) for tally in saved["tallies"]),
        tuple(map(_paired, saved["pairings"])),
        tuple(Difference(**each) for each in saved["differences"][:SHOWN_DIFFERENCES]),
    )


def _paired(saved: Mapping[str, Any]) -> Paired:
    numbers = {name: float(saved[name]) for name in _NUMBERS}
    evidence = PairedEvidence(plain=_counts(saved["plain"]), adjusted=_counts(saved["adjusted"]), **numbers)
    if not (all(map(isfinite, numbers.values())) and evidence.is_sound):
        raise ValueError("these are not the values of deals")
    return Paired(evidence, int(saved["differing"]))


def _text(counts: Mapping[int, int]) -> str:
    return " ".join(f"{value}:{count}" for value, count in counts.items())


def _counts(text: str) -> dict[int, int]:
    return {int(value): int(count) for value, count in (each.split(":") for each in text.split())}
