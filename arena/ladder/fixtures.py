"""A season as it stands: what its format wants played, and the jobs that would play it."""

from collections.abc import Sequence
from datetime import datetime

from arena.bots.package import Package
from arena.config.ladder import LadderConfig
from arena.config.settings import SandboxKind
from arena.errors import InputError
from arena.execution.block import Block
from arena.execution.job import Job
from arena.formats.plan import Plan, plan_ladder
from arena.formats.types import Entrant
from arena.record.identity import MatchKey, Version
from arena.store.seasons import Season
from arena.store.spans import Spans
from arena.store.store import Store


class Fixtures:
    """It reads the store, and never writes it. `season` is None if it has not been started."""

    def __init__(self, ladder: LadderConfig, store: Store, season: Season | None) -> None:
        self._ladder = ladder
        self._store = store
        self.matches = {match.key: match for match in store.matches.of(season)} if season else {}
        self.memory = store.seasons.memory(season) if season else ""
        self.packages: dict[Version, Package] = {}

    def plan(self, entrants: Sequence[Entrant], now: datetime) -> Plan:
        """It refuses a ladder that cannot even begin, such as one with too few bots."""
        tallies = {key: match.tally for key, match in self.matches.items()}
        plan = plan_ladder(
            self._ladder, entrants, tallies, self.memory, now, closed=self._store.entries.closed
        )
        if not (plan.matches or plan.finished or plan.idle_until or self.matches):
            raise InputError(f"{self._ladder.path}: there is nothing to play. {' '.join(plan.notes)}")
        return plan

    def packages_for(self, plan: Plan) -> dict[str, Package]:
        bots = dict.fromkeys(bot for match in plan.matches for bot in match.key.lineup)
        for bot in bots.keys() - self.packages.keys():
            self.packages[bot] = self._store.entries.package(*bot)
        return {str(bot): self.packages[bot] for bot in bots}

    def missing(self, key: MatchKey, games: int) -> list[range]:
        return (self.matches[key].stored if key in self.matches else Spans()).missing(games)

    def job(self, key: MatchKey, games: int, sandbox: SandboxKind, seed: str) -> Job:
        """The job for a planned match's missing games. `packages_for` must have seen its plan."""
        known = self.matches.get(key)
        template = Block(
            tuple(self.packages[bot] for bot in key.lineup),
            self._ladder.settings,
            sandbox,
            seed,
            key.text,
            numbers=(),
            containers=self._ladder.containers,
            failures=known.failures if known else {},
            given_up=known.given_up if known else {},
        )
        names = [bot.name for bot in key.lineup]
        return Job(template, names, self.missing(key, games), done=len(known.stored) if known else 0)
