"""The file of `--state`. Games are counted in order, so a seed and their totals are all there is to keep."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from arena.config.parameters import Parameters
from arena.config.settings import Settings
from arena.config.stored import settings_from_json, settings_to_json
from arena.errors import InputError
from arena.luck.values import NETWORKS, NEWEST_NETWORK
from arena.matches.compare.design import NEW, Design, Kind
from arena.matches.compare.totals import Totals
from arena.matches.compare.totals_json import totals_from_json, totals_to_json
from arena.matches.state_files import START_AGAIN, damaged, read_state, write_state
from arena.record.game import FIRST_LUCK_NETWORK

_FORMAT = "uno-arena compare 2"
_FIRST_FORMAT = "uno-arena compare 1"
_MOST_BYTES = 2**20
_KINDS = {"unpaired": "unpaired", "swapped": "in pairs, head to head", "field": "against a field"}


@dataclass(frozen=True)
class SavedComparison:
    seed: str
    bots: tuple[str, ...]
    """The digests of all the bots."""
    parameters: Parameters
    """NEW's."""
    settings: Settings
    luck_network: int
    """A comparison keeps the one that it began with, so that a pause never changes its result."""
    kind: Kind
    old: tuple[int, ...] | None
    """OLD's positions. Unpaired games do not depend on them."""
    totals: Totals

    @classmethod
    def of(cls, design: Design, totals: Totals) -> Self:
        block = design.spec.template
        bots, network = tuple(each.digest for each in block.lineup), block.luck_network or NEWEST_NETWORK
        old = design.old if design.paired else None
        return cls(
            block.seed, bots, block.parameters.get(NEW, {}), block.settings, network, design.kind, old, totals
        )

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """None if there is no file yet, or an empty one."""
        return read_state(path, "compare", _MOST_BYTES, cls._parse)

    @classmethod
    def _parse(cls, saved: dict[str, Any]) -> Self:
        if saved["format"] == _FIRST_FORMAT:
            totals = {"tallies": [saved["totals"]], "pairings": [], "differences": []}
            saved = saved | {
                "format": _FORMAT,
                "design": "unpaired",
                "old": None,
                "set": {},
                "totals": totals,
            }
        if saved["format"] != _FORMAT or not isinstance(saved["seed"], str) or saved["design"] not in _KINDS:
            raise ValueError("not a comparison")
        network = saved.get("luck_network", FIRST_LUCK_NETWORK)
        if type(network) is not int or network < FIRST_LUCK_NETWORK or len(saved["bots"]) < 2:
            raise ValueError("not a comparison")
        return cls(
            saved["seed"],
            tuple(saved["bots"]),
            dict(saved["set"]),
            settings_from_json(json.dumps(saved["settings"])),
            network,
            saved["design"],
            saved["old"] and tuple(saved["old"]),
            totals_from_json(saved["totals"]),
        )

    def write(self, path: Path) -> None:
        saved = {
            "format": _FORMAT,
            "seed": self.seed,
            "bots": self.bots,
            "set": self.parameters,
            "settings": json.loads(settings_to_json(self.settings)),
            "luck_network": self.luck_network,
            "design": self.kind,
            "old": self.old,
            "totals": totals_to_json(self.totals),
        }
        write_state(path, json.dumps(saved, indent=1))

    def continued(self, design: Design, path: Path) -> Design:
        """`design`, with this one's luck network. Raises InputError unless its games may join these."""
        if difference := self._difference(self.of(design, self.totals), design.spec.names):
            raise InputError(f"{path} has games that were played {difference}. {START_AGAIN}")
        if not self.totals.fits(design):
            raise damaged(path, "compare")
        block = replace(design.spec.template, luck_network=self.luck_network)
        return Design.of(design.kind, replace(design.spec, template=block), design.old)

    def _difference(self, now: Self, names: Sequence[str]) -> str | None:
        if now.kind != self.kind:
            return f"{_KINDS[self.kind]}, not {_KINDS[now.kind]}"
        if now.settings.seats != self.settings.seats:
            return f"with {self.settings.seats} seats, not {now.settings.seats}"
        if len(now.bots) != len(self.bots) or now.old != self.old:
            return "against other opponents"
        if changed := [name for name, a, b in zip(names, now.bots, self.bots, strict=True) if a != b]:
            return f"with another bot, or other files, instead of {changed[0]}"
        if now.parameters != self.parameters:
            return f"with other parameters for {names[NEW]}"
        if parts := [
            part for part, value in vars(now.settings).items() if value != vars(self.settings)[part]
        ]:
            return f"with different {' and '.join(parts)}"
        if now.seed != self.seed:
            return "with another seed"
        if self.luck_network not in NETWORKS:
            return f"by a later arena, with luck network {self.luck_network}"
        return None
