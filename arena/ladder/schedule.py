"""Hands a plan's matches to the dispatcher as it needs them, so that a huge ladder begins at once."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from arena.execution.dispatcher import CANDIDATES, Dispatcher
from arena.execution.job import Job
from arena.formats.plan import Plan
from arena.ladder.fixtures import Fixtures
from arena.ladder.probation import Probation
from arena.record.identity import MatchKey, Version
from arena.sandbox.choice import SandboxChoice
from arena.text import is_erased


@dataclass
class _Fixture:
    key: MatchKey
    job: Job
    games: int


class Schedule:
    def __init__(self, fixtures: Fixtures, dispatcher: Dispatcher, choice: SandboxChoice, seed: str) -> None:
        self._fixtures = fixtures
        self._dispatcher = dispatcher
        self._choice = choice
        self._seed = seed
        self.probation = Probation(fixtures, self.is_unfinished)
        self.later_games = 0
        """About how many games the dispatcher has yet to be given."""
        self._by_job: dict[Job, _Fixture] = {}
        self._by_key: dict[MatchKey, _Fixture] = {}
        self._unbegun: set[Job] = set()
        self._next: dict[MatchKey, None] = {}
        """The first of the matches that have no job yet, in the plan's order."""
        self._rest: Iterator[MatchKey] = iter(())
        self._absent: Mapping[Version, str] = {}

    def key_of(self, job: Job) -> MatchKey:
        return self._by_job[job].key

    def is_unfinished(self, key: MatchKey) -> bool:
        if fixture := self._by_key.get(key):
            return fixture.job.left > 0
        return self._fixtures.wants(key)

    def has_more_for(self, bot: Version, benched: Collection[Version]) -> bool:
        """`benched` are the bots that the plan does not know of yet."""
        out = {*self._absent, *benched}
        keys = (key for key in self._fixtures.wanted if bot in key.lineup and self.is_unfinished(key))
        return any(len(set(key.lineup) - out) > 1 for key in keys)

    def follow(self, plan: Plan) -> None:
        """Make this the plan that is played."""
        wanted, self._absent = self._fixtures.wanted, plan.absent
        for fixture in list(self._by_key.values()):
            if fixture.key in wanted:
                self._renew(fixture, wanted[fixture.key])
                continue
            self._dispatcher.drop(fixture.job)
            self._unbegun.discard(fixture.job)
            if fixture.job.left:
                self.probation.cancel(fixture.key)
            if not fixture.job.at_workers:
                del self._by_key[fixture.key], self._by_job[fixture.job]
        self._next, self._rest = {}, (key for key in wanted if key not in self._by_key)
        self.later_games = max(0, plan.expected_games - sum(job.left for job in self._by_job))

    def top_up(self) -> None:
        """Give the dispatcher as many new matches as it can choose among."""
        self._unbegun = {job for job in self._unbegun if not job.begun}
        packages = self._fixtures.packages.items() if self._next else ()
        self.probation.held_up = {bot for bot, each in packages if self._dispatcher.has_outage(each.digest)}
        while (room := CANDIDATES - len(self._unbegun)) > 0:
            waiting = chain(self._next, islice(self._rest, CANDIDATES - len(self._next)))
            self._next = dict.fromkeys(waiting)
            if not (keys := list(islice(self.probation.admit(self._next, self._absent), room))):
                return
            names, seated = self._fixtures.names, (bot for key in keys for bot in key.lineup)
            bots = {
                str(names.bot(bot)): self._fixtures.package(bot) for bot in seated if not is_erased(bot.name)
            }
            sandbox = self._choice.kind_for(bots)
            for key in keys:
                del self._next[key]
                games = self._fixtures.wanted[key]
                job = self._fixtures.job(key, games, sandbox, self._seed)
                self._by_key[key] = self._by_job[job] = fixture = _Fixture(key, job, games)
                self.later_games = max(0, self.later_games - job.left)
                self._renew(fixture, games)
                if not job.begun:
                    self._unbegun.add(job)

    def _renew(self, fixture: _Fixture, games: int) -> None:
        for gap in self._fixtures.missing(fixture.key, games) if games > fixture.games else ():
            fixture.job.want(range(max(gap.start, fixture.games), gap.stop))
        fixture.games = max(games, fixture.games)
        fixture.job.give_up(empty_seats(fixture.key, self._absent))
        self._dispatcher.add(fixture.job)


def empty_seats(key: MatchKey, absent: Mapping[Version, str]) -> dict[int, str]:
    return {at: absent[bot] for at, bot in enumerate(key.lineup) if bot in absent}
