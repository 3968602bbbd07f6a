"""Plays blocks: finds or starts the bots, has the referee play, and returns the records."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from time import perf_counter
from typing import Self

from arena.bots.package import Package
from arena.errors import InputError, MachineError
from arena.execution.block import Block, BlockResult
from arena.execution.worker.records import records_of, unplayed
from arena.execution.worker.warm import WarmSessions, stop_all
from arena.record.keys import bot_seed, deck_key, seating
from arena.referee.contestant import Contestant
from arena.referee.game import Deal
from arena.referee.referee import Referee
from arena.referee.session import Session, await_all
from arena.sandbox.interface import Launcher
from arena.sandbox.launchers import Launchers


class Worker:
    """`share` is the number of workers on this machine. Its bots end when it is closed."""

    def __init__(self, share: int = 1) -> None:
        self._launchers = Launchers()
        self._warm = WarmSessions(share)
        self._digests: dict[Launcher, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._warm.stop()
        finally:
            self._launchers.close()

    def play(self, block: Block) -> BlockResult:
        """Raises MachineError if the machine fails. The block can then be played again."""
        if block.given_up:
            lost = [unplayed(number, block, block.given_up, {}) for number in block.numbers]
            output = ("",) * len(block.lineup)
            return BlockResult(lost, 0.0, output, block.failures, block.given_up, warm=self._warm_bots())
        with self.seated(block) as lineup:
            began = perf_counter()
            games = Referee(lineup, block.settings).play(deals(block, until=began + block.seconds))
        records = {record.number: record for record in records_of(games, block)}
        given_up = {position: each.given_up for position, each in enumerate(lineup) if each.given_up}
        if block.check and (opponents := [reason for position, reason in given_up.items() if position]):
            raise MachineError(  # A bot is not judged under limits that even the simplest cannot start in.
                f"even the example bot random cannot play here. {opponents[0]} "
                "Check the limits, and run `arena doctor`."
            )
        if given_up:
            faults = {at: each.failed_start for at, each in enumerate(lineup) if each.failed_start}
            for number in block.numbers:
                if number not in records:
                    records[number], faults = unplayed(number, block, given_up, faults), {}
        return BlockResult(
            records=[records[number] for number in block.numbers[: len(records)]],
            seconds=perf_counter() - began,
            output=tuple(each.journal.text() for each in lineup),
            failures={position: each.failures for position, each in enumerate(lineup) if each.failures},
            given_up=given_up,
            peak_memory=tuple(each.peak_memory for each in lineup),
            wall_clock=any(each.wall_clock for each in lineup),
            warm=self._warm_bots(),
            slowest_turns={game.deal.number: game.slowest_turn for game in games} if block.check else {},
        )

    @contextmanager
    def seated(self, block: Block) -> Iterator[list[Contestant]]:
        """The block's bots, running, unless one has given up. Afterwards they are kept warm."""
        lineup: list[Contestant] = []
        try:
            for position, package in enumerate(block.lineup):
                lineup.append(self._contestant(package, block, block.failures.get(position, 0)))
            self._warm.tidy()
            _start(lineup)
            yield lineup
            await_all([session for each in lineup if (session := each.flush_results())])
            for each in lineup:
                if session := each.release():
                    self._warm.keep(session)
        except OSError as error:
            raise MachineError(f"The referee could not reach its bots: {error}") from error
        finally:  # Those that are left saw deals that may be played again.
            if left := [each.session for each in lineup if each.session]:
                stop_all(left)

    def _contestant(self, package: Package, block: Block, failures: int) -> Contestant:
        launch = partial(self._session, package, block)
        contestant = Contestant(launch, block.settings, failures, retry=not block.check)
        try:
            launcher = self._launcher(package, block)
        except InputError as error:
            contestant.journal.remark("The bot could not be built.", str(error))
            contestant.refuse("The bot could not be built.", str(error))
        else:
            if session := self._warm.take(launcher):
                contestant.attach(session)
        return contestant

    def _launcher(self, package: Package, block: Block) -> Launcher:
        limits = block.settings.limits
        launcher = self._launchers.get(package, block.sandbox, limits, block.containers, debug=block.debug)
        self._digests[launcher] = package.digest
        return launcher

    def _session(self, package: Package, block: Block) -> Session:
        launcher = self._launcher(package, block)
        return Session(launcher, self._launchers.folder, block.settings.limits, clocked=not block.debug)

    def _warm_bots(self) -> frozenset[str]:
        return frozenset(self._digests[launcher] for launcher in self._warm.launchers())


def deals(block: Block, until: float) -> Iterator[Deal]:
    """The block's games in order: the first, and the others while `perf_counter` is before `until`."""
    seats = range(block.settings.seats)
    for number in block.numbers:
        seeds = tuple([bot_seed(block.seed, block.match_key, number, seat) for seat in seats])
        yield Deal(number, seating(number, len(seats)), deck_key(block.seed, block.match_key, number), seeds)
        if perf_counter() > until:
            return


def _start(lineup: Sequence[Contestant]) -> None:
    """All at once, so that no bot's start waits for another's."""
    while not any(each.given_up for each in lineup) and (
        cold := [each for each in lineup if not each.session]
    ):
        with ThreadPoolExecutor(len(cold)) as threads:
            sessions = list(threads.map(Contestant.launch, cold))
        await_all(sessions)
        for contestant, session in zip(cold, sessions, strict=True):
            contestant.attach(session)
