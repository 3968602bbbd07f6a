"""Tries bots in a few games against `random`, and puts what went wrong into words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import indent
from typing import NamedTuple

from arena.bots.examples import example_bots
from arena.bots.package import Package
from arena.bots.sources import load_package
from arena.config.settings import ContainerOptions, SandboxKind, Settings
from arena.entries.reasons import HINT, hint
from arena.execution.block import Block, BlockResult
from arena.execution.dispatcher import Dispatcher
from arena.execution.fault_notices import excerpt
from arena.execution.job import OneBlock
from arena.record.game import MICROSECONDS, Fault, Record
from arena.record.turns import describe_position, turns_of
from arena.text import plural, printable
from arena_sdk.turn import Turn

OPPONENT = "random"
SEED = "check"
"""Fixed, so that an entrant who checks a bot plays the deals that its submission will."""

_GAMES = 100
_SECONDS = 2.0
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

    def __str__(self) -> str:
        return self.headline + self.explanation


@dataclass(frozen=True)
class Check:
    """The outcome for the first bot of the block's line-up."""

    block: Block
    result: BlockResult
    opponent: str = OPPONENT

    @property
    def games(self) -> list[Record]:
        return self.result.records

    def problems(self) -> list[Problem]:
        """One for each kind of fault, and for each place in the bot that raises."""
        faults = [(record, fault) for record in self.result.records for fault in _own_faults(record)[:1]]
        counts = Counter(_fault_site(fault) for _, fault in faults)
        firsts: dict[object, tuple[Record, Fault]] = {}
        for record, fault in faults:
            firsts.setdefault(_fault_site(fault), (record, fault))
        problems = [
            self._problem(record, fault, counts[site])
            for site, (record, fault) in list(firsts.items())[:_MOST_PROBLEMS]
        ]
        if not problems and 0 in self.result.given_up:
            failed = self.result.failed_starts.get(0)
            words = (failed and failed.detail) or self.result.output[0]
            return [Problem(self.result.given_up[0], self._quote(words))]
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
        names = [self.opponent] * len(record.seating)
        position = describe_position(self.turn(record.number, fault.turn), names)
        lines = [
            f"That happened in {times:,} of {plural(len(self.games), 'game')}, "
            f"first in game {record.number} at its turn {fault.turn}:",
            *(f"  {label:<8}  {value}" for label, value in position.items()),
        ]
        explanation = "\n" + indent("\n".join(lines), "  ") + self._quote(fault.detail)
        return Problem(f"Fault ({fault.kind}): {fault.cause}", explanation, record.number)

    def _quote(self, words: str) -> str:
        advice = printable(hint(words, self.block.lineup[0].files()))
        return excerpt(words) + (f"\n{HINT}{advice}" if advice else "")


def check_block(bot: Package, settings: Settings, kind: SandboxKind, containers: ContainerOptions) -> Block:
    """A game ends at its first fault, so that a bot that hangs is waited for only once."""
    opponents = [load_package(example_bots()[OPPONENT])] * (settings.seats - 1)
    settings = replace(settings, penalties=replace(settings.penalties, strikes=1))
    return Block((bot, *opponents), settings, kind, SEED, "", range(_GAMES), containers, _SECONDS, check=True)


def run_checks(blocks: Sequence[Block], dispatcher: Dispatcher) -> Iterator[Check | None]:
    """Yields each check as it ends, in any order, and None as a heartbeat in between."""
    for block in blocks:
        dispatcher.add(OneBlock(block, ["the bot", *[OPPONENT] * (block.settings.seats - 1)]))
    while dispatcher.busy:
        yield None
        yield from (Check(job.template, result) for job, result in dispatcher.step())


def _own_faults(record: Record) -> list[Fault]:
    return [fault for fault in record.faults if fault.turn and record.seating[fault.seat] == 0]


def _fault_site(fault: Fault) -> object:
    frames = [line for line in fault.detail.splitlines() if line.startswith('  File "')]
    return fault.kind, *frames[-1:]
