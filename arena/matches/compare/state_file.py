"""The file of `--state`. Games are counted in order, so a seed and their totals are all there is to keep."""

import json
import os
import threading
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from arena.bots.sources import find_bot
from arena.config.encoding import read_text
from arena.config.new_files import check_space
from arena.config.settings import Settings
from arena.config.stored import settings_from_json, settings_to_json
from arena.errors import BadArgument, InputError
from arena.luck.values import NETWORKS, NEWEST_NETWORK
from arena.matches.spec import MatchSpec
from arena.record.game import FIRST_LUCK_NETWORK
from arena.stats.tally import Tally
from arena.system import files

_FORMAT = "uno-arena compare 1"
_MOST_BYTES = 64 * 1024
_ADVICE = "Name another file to start again."


@dataclass(frozen=True)
class SavedComparison:
    seed: str
    bots: tuple[str, ...]
    """The digests of the line-up."""
    settings: Settings
    tally: Tally
    luck_network: int
    """A comparison keeps the one that it began with, so that a pause never changes its result."""

    @classmethod
    def of(cls, spec: MatchSpec, tally: Tally) -> Self:
        block = spec.template
        bots = tuple(package.digest for package in block.lineup)
        return cls(block.seed, bots, block.settings, tally, block.luck_network or NEWEST_NETWORK)

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """None if there is no file yet, or an empty one."""
        if str(path) == "-" or (path.exists() and not path.is_file()):
            raise BadArgument(f"state: {path} is not a file. Give a file's name, such as compare.json.")
        if not path.exists() or not (text := read_text(path, _MOST_BYTES)).strip():
            return None
        try:
            return cls._parse(text)
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError(f"{path} is damaged, or was not written by `arena compare`. {_ADVICE}") from None

    @classmethod
    def _parse(cls, text: str) -> Self:
        saved = json.loads(text)
        settings = settings_from_json(json.dumps(saved["settings"]))
        tally = Tally.from_bytes(b64decode(saved["totals"]))
        bots = tuple(saved["bots"])
        if saved["format"] != _FORMAT or not isinstance(saved["seed"], str) or len(bots) != tally.seats:
            raise ValueError("not a comparison")
        network = saved.get("luck_network", FIRST_LUCK_NETWORK)
        if type(network) is not int or network < FIRST_LUCK_NETWORK:
            raise ValueError("not a network")
        return cls(saved["seed"], bots, settings, tally, network)

    def write(self, path: Path) -> None:
        """Writes atomically, so the command may be killed at any time."""
        saved = {
            "format": _FORMAT,
            "seed": self.seed,
            "bots": self.bots,
            "settings": json.loads(settings_to_json(self.settings)),
            "totals": b64encode(self.tally.to_bytes()).decode(),
            "luck_network": self.luck_network,
        }
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".arena-{threading.get_native_id()}.part")
        try:
            draft.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")
            files.replace(draft, target)
        except OSError as error:
            if os.path.lexists(draft):
                draft.unlink()
            check_space(path, error)
            raise BadArgument(f"state: {path} cannot be written: {error.strerror}.") from error

    def continued(self, spec: MatchSpec, path: Path) -> MatchSpec:
        """`spec`, with this comparison's luck network. Raises InputError unless its games may join these."""
        now = self.of(spec, self.tally)
        if len(now.bots) != len(self.bots):
            difference = f"with {len(self.bots)} seats, not {len(now.bots)}"
        elif changed := [name for name, a, b in zip(spec.names, now.bots, self.bots, strict=True) if a != b]:
            difference = f"with another bot, or other files, instead of {changed[0]}"
        elif now.settings != self.settings:
            parts = [part for part, value in vars(now.settings).items() if value != vars(self.settings)[part]]
            difference = f"with different {' and '.join(parts)}"
        elif now.seed != self.seed:
            difference = "with another seed"
        elif self.luck_network not in NETWORKS:
            difference = f"by a later arena, with luck network {self.luck_network}"
        else:
            return replace(spec, template=replace(spec.template, luck_network=self.luck_network))
        raise InputError(f"{path} has games that were played {difference}. {_ADVICE}")


def check_outside(path: Path, bots: Iterable[str]) -> None:
    """In a bot's folder the file would become part of that bot, which could then read the seed."""
    target = Path(os.path.realpath(path))
    for bot in bots:
        try:
            folder = find_bot(bot).path.resolve()
        except InputError:
            continue  # a stored bot, or a mistake that is named later
        if folder in target.parents:
            raise BadArgument(f"state: {path} would become one of the files of {bot}. Keep it elsewhere.")
