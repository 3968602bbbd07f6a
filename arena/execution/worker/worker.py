"""Plays blocks: finds or starts the bots, has the referee play, and returns the records."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from textwrap import TextWrapper
from time import perf_counter
from typing import Self

from arena.bots.examples import is_example
from arena.bots.package import Package
from arena.config.parameters import Parameters
from arena.errors import InputError, MachineError
from arena.execution.block import Block, BlockResult
from arena.execution.worker.records import records_of, unplayed
from arena.execution.worker.reviewing import ReviewReferee
from arena.execution.worker.starting import check_failed_starts, check_parameters, start_all
from arena.execution.worker.warm import WarmSessions, stop_all
from arena.record.identity import shared_key
from arena.record.keys import bot_seed, deck_key
from arena.referee.contestant import Contestant
from arena.referee.empty_seat import EmptySeat
from arena.referee.game import Deal
from arena.referee.referee import Participant, Referee
from arena.referee.session import Session, await_all
from arena.sandbox.blame import Outage
from arena.sandbox.interface import Launcher
from arena.sandbox.launchers import Launchers

_WRAPPER = TextWrapper(100, break_on_hyphens=False)


class _BotOutage(MachineError):
    def __init__(self, position: int, cause: str) -> None:
        super().__init__(cause)
        self.position = position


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
        silent = ("",) * len(block.lineup)
        if block.walkover:
            lost = [unplayed(number, block) for number in block.numbers]
            return BlockResult(lost, 0.0, silent, warm=self._warm_bots())
        try:
            with self.seated(block) as bots:
                began = perf_counter()
                sessions = {at: bot.session for at, bot in bots.items() if block.parameters.get(at)}
                defaults = {at: session.defaults for at, session in sessions.items() if session}
                review = ReviewReferee(bots, block) if block.review else None
                referee = review or Referee(_lineup(block, bots), block.settings)
                ready = not any(bot.failed_start for bot in bots.values())
                games = referee.play(deals(block, until=began + block.seconds)) if ready else []
        except _BotOutage as outage:
            return BlockResult([], 0.0, silent, outages={outage.position: str(outage)})
        failed = {position: bot.failed_start for position, bot in bots.items() if bot.failed_start}
        positions = range(len(block.lineup))
        return BlockResult(
            records=records_of(games, block),
            seconds=perf_counter() - began,
            output=tuple(bots[at].journal.text() if at in bots else "" for at in positions),
            losses={game.deal.number: game.losses for game in games if game.losses},
            given_up=referee.given_up | {position: fault.cause for position, fault in failed.items()},
            failed_starts=failed,
            peak_memory=tuple(bots[at].peak_memory if at in bots else None for at in positions),
            wall_clock=any(bot.wall_clock for bot in bots.values()),
            warm=self._warm_bots(),
            slowest_turns={game.deal.number: game.slowest_turn for game in games} if block.check else {},
            notice=self._launchers.take_notice(),
            defaults=defaults,
            review=review.notes() if review else (),
        )

    @contextmanager
    def seated(self, block: Block) -> Iterator[dict[int, Contestant]]:
        """The bots by position, running unless one cannot start. Afterwards they are kept warm."""
        bots: dict[int, Contestant] = {}
        try:
            unbuilt = self._build(block)
            for position in range(len(block.lineup)):
                if position not in block.given_up:
                    bots[position] = self._contestant(block, position, unbuilt.get(position))
            self._warm.tidy(self._launchers.total_memory())
            start_all(list(bots.values()))
            check_parameters(block, bots)
            failed_at_once = check_failed_starts(block, bots, unbuilt, self._session)
            yield bots
            if not failed_at_once:
                check_failed_starts(block, bots, unbuilt, self._session)
            await_all([session for bot in bots.values() if (session := bot.flush_results())])
            for position, bot in bots.items():
                if session := bot.release():
                    self._warm.keep(session, _kept_for(block, position))
        except OSError as error:
            raise MachineError(f"The referee could not reach its bots: {error}") from error
        finally:  # Those that are left saw deals that may be played again.
            if left := [bot.session for bot in bots.values() if bot.session]:
                stop_all(left)

    def rest(self) -> bool:
        """For a worker with nothing to play: pause one idle bot. Returns whether there was one."""
        return self._warm.pause_one()

    def forget(self, digest: str) -> None:
        """Stop a bot that will not play again, and let go of its files."""
        for launcher in [launcher for launcher, its in self._digests.items() if its == digest]:
            self._warm.drop(launcher)
            self._launchers.forget(launcher)
            del self._digests[launcher]

    def _build(self, block: Block) -> dict[int, str]:
        """Returns why, for each bot that cannot be built through its own fault."""
        unbuilt = {}
        for position, package in enumerate(block.lineup):
            try:
                if position not in block.given_up:
                    self._launcher(package, block)
            except InputError as error:
                # In lines that are short enough to be quoted whole.
                unbuilt[position] = "\n".join(map(_WRAPPER.fill, str(error).split("\n")))
            except Outage as error:
                raise _BotOutage(position, str(error)) from error
        return unbuilt

    def _contestant(self, block: Block, position: int, unbuilt: str | None) -> Contestant:
        package, parameters = block.lineup[position], block.parameters.get(position)
        contestant = Contestant(
            partial(self._session, package, block, parameters), block.settings, retry=not block.check
        )
        if unbuilt is not None:
            contestant.journal.remark("The bot could not be built.", unbuilt)
            contestant.refuse("The bot could not be built.", unbuilt)
        elif session := self._warm.take(
            self._launcher(package, block), _kept_for(block, position), parameters
        ):
            contestant.attach(session)
        return contestant

    def _launcher(self, package: Package, block: Block) -> Launcher:
        limits = block.settings.limits
        launcher = self._launchers.get(package, block.sandbox, limits, block.containers, debug=block.debug)
        self._digests[launcher] = package.digest
        return launcher

    def _session(self, package: Package, block: Block, parameters: Parameters | None = None) -> Session:
        launcher = self._launcher(package, block)
        return Session(launcher, self._launchers.folder, block.settings.limits, not block.debug, parameters)

    def _warm_bots(self) -> frozenset[str]:
        return frozenset(self._digests[launcher] for launcher in self._warm.launchers())


def _purpose(block: Block, position: int) -> object:
    """A sandbox serves one purpose, so that no bot that could remember a deal sees it twice.

    Games are played again in a new epoch or repeat, once a seat is empty, and for each entrant if deals are
    shared. The example bots keep nothing between games, so as opponents they serve every entrant.
    """
    emptied = (block.seed, block.match_key, frozenset(block.given_up)) if block.given_up else None
    playing = block.epoch, emptied, block.repeats[position] if block.repeats else 0
    shared, is_opponent = shared_key(block.match_key), position > 0
    if shared is None or (is_opponent and is_example(block.lineup[position])):
        return playing
    return playing, shared.lineup[0], is_opponent


def _kept_for(block: Block, position: int) -> object:
    """A sandbox with parameters can be given other values, but never other names or another seat."""
    names = frozenset(block.parameters.get(position, ()))
    return _purpose(block, position), (position, names) if names else None


def _lineup(block: Block, bots: Mapping[int, Contestant]) -> list[Participant]:
    tables = block.settings.limits.tables
    return [bots.get(at) or EmptySeat(block.given_up[at], tables) for at in range(len(block.lineup))]


def deals(block: Block, until: float) -> Iterator[Deal]:
    """The block's games in order: the first, and the others while `perf_counter` is before `until`."""
    seats = range(block.settings.seats)
    for number in [rerun.number for rerun in block.reruns] or block.numbers:
        seeds = tuple([bot_seed(block.seed, block.match_key, number, seat) for seat in seats])
        yield Deal(number, block.seating(number), deck_key(block.seed, block.match_key, number), seeds)
        if perf_counter() > until:
            return
