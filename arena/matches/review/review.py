"""Plays a review's games and their reruns, and counts each game in order once all its reruns are in."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from arena.bots.examples import is_example
from arena.errors import InputError, MachineError
from arena.execution.block import BlockResult
from arena.execution.dispatcher import BLOCK_SECONDS, Dispatcher
from arena.execution.fault_notices import FaultNotices, excerpt, last_output
from arena.execution.pool.interface import Pool
from arena.matches.review.costs import Costs
from arena.matches.review.findings import Findings, Game
from arena.matches.review.jobs import Playing, Reruns
from arena.matches.spec import MatchSpec
from arena.record.game import Fault
from arena.record.identity import game_id, match_tag
from arena.referee.review.notes import Rerun
from arena.text import Notify

USUAL_SECONDS = 60.0
_ENOUGH_AGREEMENT = 1000
"""Unless it was given a length, a review ends after this many games without one disagreement."""
_FEWEST_TO_JUDGE = 50
"""Questions, before a reference that fails most of them is given up."""
_RERUN_SHARE = 0.7
"""About how long a rerun takes, as a share of its first playing."""
_OTHER_REFERENCE = "Name another with --reference, such as strategist, which needs no packages."


class Length(NamedTuple):
    """With neither, it takes about `USUAL_SECONDS` from the first game on."""

    games: int | None
    seconds: float | None


class Review:
    """`spec` seats the bot and its opponents, and has the reference after them."""

    def __init__(self, spec: MatchSpec, length: Length, notify: Notify) -> None:
        self.spec = spec
        self.length = length
        # Each playing needs a new sandbox for each bot that is not an example.
        strangers = sum(not is_example(bot) for bot in spec.template.lineup)
        self.findings = Findings(Costs(spec.template.seed, 4 if strangers <= 2 else 2), len(spec.lineup) - 1)
        self.questions = 0
        self.failures = 0
        """The questions to which the reference gave no legal answer."""
        self._notify = notify
        self._fault_notices = FaultNotices()
        self._first = Playing(spec)
        self._later: list[Reruns] = []
        self._open: dict[int, Game] = {}
        self._wanted = 0
        self._first_seconds = 0.0
        self._winding_down = False
        self._deadline = math.inf if length.seconds is None else time.monotonic() + length.seconds

    @property
    def seconds_left(self) -> float:
        return max(self._deadline - time.monotonic(), 0.0)

    def play(self, dispatcher: Dispatcher, pool: Pool) -> Iterator[None]:
        """Yields a few times a second. It may leave blocks in play, so close the pool."""
        self._plan(dispatcher, len(pool.workers()) or 1)
        while dispatcher.busy:
            try:
                played = dispatcher.step()
            except MachineError as error:
                if dispatcher.has_outage(self._first.digests[-1]):
                    cause = f"the reference {self.spec.names[-1]} cannot be built: {error}"
                    raise MachineError(cause, advice=_OTHER_REFERENCE) from error
                raise
            for job, result in played:
                self._check(result)
                if isinstance(job, Reruns):
                    for rerun, record in zip(job.take(result), result.records, strict=True):
                        self._open[rerun.number].reruns[rerun.habit] = record
                else:
                    self._on_first_playing(result)
            while (game := self._open.get(self.findings.games)) and len(game.reruns) == len(game.weights):
                self.findings.add(self._open.pop(game.record.number))
            self._plan(dispatcher, len(pool.workers()) or 1)
            yield

    def _plan(self, dispatcher: Dispatcher, workers: int) -> None:
        """Reruns go first, since a game counts only once they are in."""
        most = min(self.findings.costs.horizon, self.length.games or math.inf)
        if self.length == (None, None) and not self.findings.moves:
            most = min(most, _ENOUGH_AGREEMENT)
        if most > self._wanted:
            self._first.want(range(self._wanted, int(most)))
            self._wanted = int(most)
        self._winding_down |= (
            self._first.done > 0 and self._seconds_to_finish() / workers >= self.seconds_left
        )
        waiting = [job for job in self._later if job.waiting]
        for job in waiting:
            dispatcher.add(job)
        if waiting or self._winding_down:
            dispatcher.drop(self._first)
        else:
            dispatcher.add(self._first)

    def _seconds_to_finish(self) -> float:
        """A guess at the workers' time for the games that were begun, with their reruns."""
        first, reruns = self._first, sum(job.done + job.left for job in self._later)
        pace = self._first_seconds / first.done
        begun = min(first.in_play * pace, len(first.at_workers) * BLOCK_SECONDS)
        queued = sum(job.left for job in self._later) * pace
        return begun + _RERUN_SHARE * (begun * reruns / first.done + queued)

    def _on_first_playing(self, result: BlockResult) -> None:
        if self.length == (None, None) and self._deadline == math.inf:  # The first build can take minutes.
            self._deadline = time.monotonic() + USUAL_SECONDS - result.seconds
        self._first_seconds += result.seconds
        name_game = partial(game_id, match_tag(self.spec.template.match_key))
        for _, notice in self._fault_notices.news(self.spec.lineup, result, name_game):
            self._notify(notice)
        by_playing: defaultdict[int, list[Rerun]] = defaultdict(list)
        for record, notes in zip(result.records, result.review, strict=True):
            firsts = {turn.habit: turn for turn in reversed(notes.disagreements)}
            weights = self.findings.costs.choose(record.number, firsts)
            self._open[record.number] = Game(record, notes, firsts, weights)
            for playing, habit in enumerate(weights):
                script = (*notes.steps[: firsts[habit].step], firsts[habit].advised)
                by_playing[playing].append(Rerun(record.number, habit, script))
        for playing, reruns in by_playing.items():
            if playing == len(self._later):
                self._later.append(Reruns(self.spec, playing + 1))
            self._later[playing].add(reruns)

    def _check(self, result: BlockResult) -> None:
        """Raises InputError if a bot cannot go on."""
        reference = len(self.spec.lineup) - 1
        for position, reason in result.given_up.items():
            cause = f"{self.spec.names[position]} cannot play: {reason}"
            cause += excerpt(last_output(result.output[position]))
            if position == reference:
                raise InputError(f"the reference {cause}", advice=_OTHER_REFERENCE)
            raise InputError(cause, advice="`arena check BOT` explains what is wrong.")
        failures = [fault for notes in result.review for fault in notes.failures]
        if failures and not self.failures:
            self._notify(f"The reference {self._describe(failures[0])}")
        self.failures += len(failures)
        self.questions += sum(notes.questions for notes in result.review)
        if self.questions >= _FEWEST_TO_JUDGE and self.failures > self.questions / 2:
            raise InputError(
                f"the reference {self.spec.names[-1]} gave no legal move at most of its turns.",
                advice=_OTHER_REFERENCE,
            )

    def _describe(self, failure: Fault) -> str:
        return f"{self.spec.names[-1]} gave no advice at one turn: {failure.cause}{excerpt(failure.detail)}"
