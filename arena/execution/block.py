"""The unit of work: what a worker is asked to play, and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from arena.bots.package import Package
from arena.config.parameters import Parameters
from arena.config.settings import ContainerOptions, SandboxKind, Settings
from arena.record.game import Fault, Record
from arena.record.keys import seating
from arena.referee.failures import Losses
from arena.referee.review.notes import Notes, Rerun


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
    given_up: Mapping[int, str] = field(default_factory=dict)
    """The bots whose seats are empty, each with the reason."""
    walkover: bool = False
    """Too few bots are left, so every game is forfeited unplayed."""
    debug: bool = False
    """The bots run with no clock, and with the terminal. It needs the `process` sandbox."""
    check: bool = False
    """It checks the first bot: a failed start is not tried again, and the result has `slowest_turns`."""
    epoch: int = 0
    """Blocks of different epochs share no sandbox, since they may hold the same games."""
    luck_network: int | None = None
    """The network that measures the games' luck, if not the newest."""
    repeats: tuple[int, ...] = ()
    """By position, which playing of these deals it is for that bot. Each has sandboxes of its own."""
    swap: int = 0
    """The position that changes seats with the first. The cards and the random seeds stay with the seats."""
    parameters: Mapping[int, Parameters] = field(default_factory=dict)
    """By position, for the bots that are given any."""
    review: bool = False
    """The last bot of the line-up has no seat, and is asked what it would do in the first one's place."""
    reruns: Sequence[Rerun] = ()
    """The games of a review to play again. `numbers` then counts them, and each has its game's number."""

    def seating(self, number: int) -> tuple[int, ...]:
        """Which position of the line-up has each seat in this game."""
        usual = seating(number, self.settings.seats)
        if not self.swap:
            return usual
        swapped = {0: self.swap, self.swap: 0}
        return tuple([swapped.get(position, position) for position in usual])


@dataclass(frozen=True)
class BlockResult:
    """Bots are named by their position in the line-up."""

    records: list[Record]
    """In the order of `Block.numbers`. Those missing at the end were not begun, and are still to play."""
    seconds: float
    """The time spent playing, start-up aside."""
    output: tuple[str, ...]
    """What each bot printed, with its tracebacks and the referee's remarks on it: the text for its log."""
    losses: Mapping[int, Losses] = field(default_factory=dict)
    """By a game's number."""
    given_up: Mapping[int, str] = field(default_factory=dict)
    """The bots that forfeit the match from the end of these games on, each with the reason."""
    failed_starts: Mapping[int, Fault] = field(default_factory=dict)
    """Those of them that could not be built or started."""
    outages: Mapping[int, str] = field(default_factory=dict)
    """The bots that cannot be built until a service is back, each with the cause. Nothing was played."""
    peak_memory: tuple[int | None, ...] = ()
    wall_clock: bool = False
    """Whether some bot was charged plain wall time, because its wait for a CPU could not be read."""
    warm: frozenset[str] = frozenset()
    """The digests of the bots that the worker now keeps running."""
    slowest_turns: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """By a game's number and then by seat, the turn that took `Record.slowest`, or 0."""
    notice: str = ""
    """What the user should know about the worker's machine."""
    defaults: Mapping[int, Parameters] = field(default_factory=dict)
    """The bots' own values for `Block.parameters`, as far as they tell."""
    review: Sequence[Notes] = ()
    """In a review, one for each record."""
