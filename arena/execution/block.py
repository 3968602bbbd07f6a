"""The unit of work: what a worker is asked to play, and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from arena.bots.package import Package
from arena.config.settings import ContainerOptions, SandboxKind, Settings
from arena.record.game import Record


@dataclass(frozen=True)
class Block:
    """Some of one match's games. The same block gives the same games wherever it is played."""

    lineup: tuple[Package, ...]
    settings: Settings
    sandbox: SandboxKind
    seed: str
    match_key: str
    """With the seed and a game's number it decides the shuffles. It is empty in `match` and `compare`."""
    numbers: Sequence[int]
    containers: ContainerOptions = field(default_factory=ContainerOptions)
    seconds: float = 3.0
    """No game is begun after this long, start-up aside. The first is always played."""
    failures: Mapping[int, int] = field(default_factory=dict)
    """`BlockResult.failures` of this match's last block."""
    given_up: Mapping[int, str] = field(default_factory=dict)
    """`BlockResult.given_up` of this match so far. If any bot has, every game is forfeited unplayed."""
    debug: bool = False
    """The bots run with no clock, and with the terminal. It needs the `process` sandbox."""
    check: bool = False
    """It checks the first bot: a failed start is not tried again, and the result has `slowest_turns`."""


@dataclass(frozen=True)
class BlockResult:
    """Bots are named by their position in the line-up."""

    records: list[Record]
    """In the order of `Block.numbers`. Those missing at the end were not begun, and are still to play."""
    seconds: float
    """The time spent playing, start-up aside."""
    output: tuple[str, ...]
    """What each bot printed, with its tracebacks and the referee's remarks on it: the text for its log."""
    failures: Mapping[int, int] = field(default_factory=dict)
    """Each bot's hangs and deaths since its last clean game."""
    given_up: Mapping[int, str] = field(default_factory=dict)
    """The bots that forfeit the rest of the match, each with the reason."""
    peak_memory: tuple[int | None, ...] = ()
    wall_clock: bool = False
    """Whether some bot was charged plain wall time, because its wait for a CPU could not be read."""
    warm: frozenset[str] = frozenset()
    """The digests of the bots that the worker now keeps running."""
    slowest_turns: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """By a game's number and then by seat, the turn that took `Record.slowest`, or 0."""
