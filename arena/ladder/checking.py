"""Tries bots in a few games against `random`, and puts what went wrong into words."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import indent
from typing import NamedTuple

from arena.bots.examples import example_bots
from arena.bots.package import Package
from arena.bots.sources import load_package
from arena.config.settings import ContainerOptions, SandboxKind, Settings
from arena.errors import ArenaError, MachineError
from arena.ladder.pool import Pool
from arena.ladder.troubles import excerpt
from arena.record.game import MICROSECONDS, Fault, Record
from arena.record.turns import describe_position, turns_of
from arena.text import plural
from arena.worker.block import Block, BlockResult
from arena_sdk.turn import Turn

OPPONENT = "random"
SEED = "check"
"""Fixed, so that an entrant who checks a bot plays the deals that its submission will."""

_GAMES = 100
_SECONDS = 2.0
_TRIES = 3
_MOST_PROBLEMS = 3
_SLOW_TURNS = 3


class SlowTurn(NamedTuple):
    seconds: float
    game: int
    turn: int


class Problem(NamedTuple):
    headline: str
    """One line in the referee's words, which anyone may see."""
    explanation: str
    """It may quote the bot."""
    game: int | None = None


@dataclass(frozen=True)
class Check:
    """The outcome for the first bot of the block's line-up."""

    block: Block
    result: BlockResult

    @property
    def games(self) -> list[Record]:
        return [record for record in self.result.records if record.played]

    def problems(self) -> list[Problem]:
        """One for each kind of fault, and for each place in the bot that raises."""
        faults = [(record, fault) for record in self.result.records for fault in _own_faults(record)[:1]]
        counts = Counter(_sameness(fault) for _, fault in faults)
        firsts: dict[object, tuple[Record, Fault]] = {}
        for record, fault in faults:
            firsts.setdefault(_sameness(fault), (record, fault))
        problems = [
            self._problem(record, fault, counts[sameness])
            for sameness, (record, fault) in list(firsts.items())[:_MOST_PROBLEMS]
        ]
        if not problems and 0 in self.result.given_up:
            return [Problem(self.result.given_up[0], excerpt(self.result.output[0]))]
        return problems

    def slowest_turns(self) -> list[SlowTurn]:
        """The slowest turn of a game, for the games in which that was longest."""
        turns = [
            SlowTurn(record.slowest[seat] / MICROSECONDS, record.number, by_seat[seat])
            for record in self.games
            if (by_seat := self.result.slowest_turns.get(record.number))
            and by_seat[seat := record.seating.index(0)]
        ]
        return sorted(turns, reverse=True)[:_SLOW_TURNS]

    def turn(self, game: int, number: int) -> Turn:
        record, settings = self.result.records[game], self.block.settings
        return turns_of(record, record.seating.index(0), settings.rules, settings.penalties)[number - 1].turn

    def _problem(self, record: Record, fault: Fault, times: int) -> Problem:
        if not record.played:
            return Problem(fault.cause, excerpt(fault.detail or self.result.output[0]))
        position = describe_position(self.turn(record.number, fault.turn), [OPPONENT] * len(record.seating))
        lines = [
            f"That was in {times:,} of {plural(len(self.games), 'game')}, "
            f"first in game {record.number} at its turn {fault.turn}:",
            *(f"  {label:<8}  {value}" for label, value in position.items()),
        ]
        explanation = "\n" + indent("\n".join(lines), "  ") + excerpt(fault.detail)
        return Problem(f"Fault ({fault.kind}): {fault.cause}", explanation, record.number)


def trial_block(bot: Package, settings: Settings, kind: SandboxKind, containers: ContainerOptions) -> Block:
    """A game ends at its first fault, so that a bot that hangs is waited for only once."""
    opponents = [load_package(example_bots()[OPPONENT])] * (settings.seats - 1)
    settings = replace(settings, penalties=replace(settings.penalties, strikes=1))
    return Block((bot, *opponents), settings, kind, SEED, "", range(_GAMES), containers, _SECONDS, trial=True)


def run_checks(blocks: Sequence[Block], pool: Pool) -> Iterator[Check | None]:
    """Each as it ends, in no order. While none does, None comes a few times a second."""
    waiting = deque(range(len(blocks)))
    playing: dict[int, str] = {}
    setbacks: Counter[int] = Counter()
    while waiting or playing:
        for worker in pool.workers():
            if waiting and worker not in playing.values():
                ticket = waiting.popleft()
                playing[ticket] = worker
                pool.send(worker, ticket, blocks[ticket])
        replies = pool.receive(0.25)
        for ticket, reply in replies:
            del playing[ticket]
            outcome = reply if isinstance(reply, ArenaError) else _fair(reply)
            if not isinstance(outcome, ArenaError):
                yield Check(blocks[ticket], outcome)
                continue
            setbacks[ticket] += 1
            if setbacks[ticket] == _TRIES or not isinstance(outcome, MachineError):
                raise outcome
            waiting.append(ticket)
        if not replies:
            yield None


def _fair(result: BlockResult) -> BlockResult | MachineError:
    """A bot is not judged under limits that even the simplest bot cannot start in."""
    for position, reason in result.given_up.items():
        if position:
            return MachineError(
                f"even the example bot {OPPONENT} cannot play here. {reason} "
                "Look at the limits, and run `arena doctor`."
            )
    return result


def _own_faults(record: Record) -> list[Fault]:
    return [fault for fault in record.faults if record.seating[fault.seat] == 0]


def _sameness(fault: Fault) -> object:
    frames = [line for line in fault.detail.splitlines() if line.startswith('  File "')]
    return fault.kind, *frames[-1:]
