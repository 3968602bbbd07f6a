"""A season as it stands: what its format wants played, and the jobs that would play it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import count

from arena.bots.package import Package
from arena.config.ladder import LadderConfig
from arena.config.settings import SandboxKind
from arena.errors import InputError
from arena.execution.block import Block
from arena.execution.job import Job
from arena.formats.plan import Plan, plan_ladder
from arena.formats.types import Entrant
from arena.record.identity import MatchKey, Version
from arena.store.matches import StoredMatch
from arena.store.seasons import Season
from arena.store.spans import Spans
from arena.store.store import Store
from arena.text import is_erased

_EPOCHS = count(1)
_NO_FILES = Package.of({})


class Fixtures:
    """It reads the store, and never writes it. `season` is None if it has not been started."""

    def __init__(self, ladder: LadderConfig, store: Store, season: Season | None) -> None:
        self.names = store.entries.names()
        self._ladder = self.names.in_keys(ladder)
        self._store = store
        self._epoch = next(_EPOCHS)
        """Workers may have played games that the store lacks, or has voided, before it was read this time."""
        self.matches: dict[MatchKey, StoredMatch] = {}
        self._by_bot: defaultdict[Version, dict[MatchKey, StoredMatch]] = defaultdict(dict)
        for match in store.matches.of(season) if season else ():
            self.keep(match)
        self.wanted: dict[MatchKey, int] = {}
        """The matches of the latest plan, in its order, with their games."""
        self.memory = store.seasons.memory(season) if season else ""
        self.close_calls = season is not None and season.close_calls
        self.packages: dict[Version, Package] = {}

    def keep(self, match: StoredMatch) -> None:
        """Take in a match as it now stands."""
        self.matches[match.key] = match
        for bot in match.key.lineup:
            self._by_bot[bot][match.key] = match

    def of(self, bot: Version) -> Collection[StoredMatch]:
        return self._by_bot[bot].values()

    def wants(self, key: MatchKey) -> bool:
        """Whether the latest plan has this match, and games of it are missing."""
        return (len(self.matches[key].stored) if key in self.matches else 0) < self.wanted.get(key, 0)

    def plan(
        self, entrants: Sequence[Entrant], now: datetime, stalled: frozenset[Version] = frozenset()
    ) -> Plan:
        """It refuses a ladder that cannot even begin, such as one with too few bots."""
        tallies = {key: match.tally for key, match in self.matches.items()}
        plan = plan_ladder(
            self._ladder,
            entrants,
            tallies,
            self.memory,
            now,
            closed=self._store.entries.closed,
            stalled=stalled,
            close_calls=self.close_calls,
        )
        if not (plan.matches or plan.finished or plan.idle_until or self.matches):
            raise InputError(f"{self._ladder.path}: there is nothing to play. {' '.join(plan.notes)}")
        self.wanted = dict(plan.matches)
        # A version that no longer plays is let go of, here and so in each worker.
        playing = {Version(each.name, each.version) for each in entrants}.union(plan.drawn)
        self.packages = {bot: package for bot, package in self.packages.items() if bot in playing}
        return plan

    def package(self, bot: Version) -> Package:
        if is_erased(bot.name):  # its seat stays empty
            return _NO_FILES
        if bot not in self.packages:
            self.packages[bot] = self._store.entries.package(*bot)
        return self.packages[bot]

    def missing(self, key: MatchKey, games: int) -> list[range]:
        return (self.matches[key].stored if key in self.matches else Spans()).missing(games)

    def job(self, key: MatchKey, games: int, sandbox: SandboxKind, seed: str) -> Job:
        """The job for a planned match's missing games."""
        known = self.matches.get(key)
        template = Block(
            tuple(map(self.package, key.lineup)),
            self._ladder.settings,
            sandbox,
            seed,
            key.text,
            numbers=(),
            containers=self._ladder.containers,
            given_up=known.given_up if known else {},
            epoch=self._epoch,
            luck_network=self._ladder.luck_network_in(key.stage),
        )
        names = [self.names.shown(bot.name) for bot in key.lineup]
        done, failures = (len(known.stored), known.failures) if known else (0, None)
        return Job(template, names, self.missing(key, games), done, failures)
