"""`Ladder`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, overload

from arena.api import arguments
from arena.api.arguments import PathName, public_errors
from arena.api.progress import OnProgress, Reporter
from arena.api.results import (
    DryRunResult,
    GamesResult,
    RunResult,
    StandingsResult,
    SubmitResult,
    VerifyResult,
    WithdrawResult,
)
from arena.config.bounds import MAX_PAGE_SIZE
from arena.config.location import LADDER_FILE
from arena.errors import InputError
from arena.execution.pool import open_pool


class Ladder:
    """A ladder file, with its store. Each call opens both afresh, as a command does, and closes them."""

    def __init__(self, path: PathName = LADDER_FILE) -> None:
        self._path = arguments.path("path", path)

    def __repr__(self) -> str:
        return f"Ladder({str(self._path)!r})"

    @property
    def path(self) -> Path:
        return self._path

    @public_errors()
    def submit(
        self,
        bots: PathName | Iterable[PathName] = (),
        *,
        roster: PathName | None = None,
        name: str | None = None,
        team: str | None = None,
        force: bool = False,
        late: bool = False,
        sandbox: str | None = None,
        workers: int | None = None,
        progress: OnProgress | None = None,
    ) -> SubmitResult:
        """Check one bot or several, and put those that pass on the ladder. A refusal raises nothing.

        The exception is a single path that is not a bot at all. That raises InputError, and makes no entry.
        With `late`, one entry is taken even if the ladder is closed, and its new version is marked late.
        """
        from arena.api import submitting
        from arena.config.ladder import load_ladder
        from arena.entries.gradebook.reading import roster_sheet

        ladder, reporter = load_ladder(self._path), Reporter(progress)
        given, table = arguments.bots(bots), arguments.optional_path("roster", roster)
        names = arguments.text("name", name), arguments.text("team", team)
        sheet = roster_sheet(table, reporter.notify, needs="path") if table else None
        found = submitting.gather(ladder, given, sheet or table, *names, late, reporter.notify)
        where = arguments.sandbox(sandbox), arguments.workers(workers)
        return submitting.submit(ladder, *found, sheet, force, *where, reporter)

    @public_errors()
    def withdraw(self, name: str) -> WithdrawResult:
        """Take a bot off the ladder. Its games stay stored, and submitting it again brings them back."""
        from arena.api import submitting

        return submitting.withdraw(self._path, arguments.text("name", name) or "")

    @overload
    def run(
        self,
        *,
        dry_run: Literal[False] = False,
        close_calls: bool = False,
        for_: str | float | None = None,
        sandbox: str | None = None,
        workers: int | None = None,
        cluster: str | None = None,
        progress: OnProgress | None = None,
    ) -> RunResult: ...

    @overload
    def run(
        self,
        *,
        dry_run: bool,
        close_calls: bool = False,
        for_: str | float | None = None,
        sandbox: str | None = None,
        workers: int | None = None,
        cluster: str | None = None,
        progress: OnProgress | None = None,
    ) -> RunResult | DryRunResult: ...

    @public_errors()
    def run(
        self,
        *,
        dry_run: bool = False,
        close_calls: bool = False,
        for_: str | float | None = None,
        sandbox: str | None = None,
        workers: int | None = None,
        cluster: str | None = None,
        progress: OnProgress | None = None,
    ) -> RunResult | DryRunResult:
        """Play the missing games. After an interruption, the next run continues from there."""
        from arena.config.ladder import load_ladder

        reporter, seconds, asked = Reporter(progress), arguments.seconds(for_), arguments.sandbox(sandbox)
        ladder = load_ladder(self._path)
        if close_calls and not ladder.thresholds:
            raise InputError(f'{ladder.path} has no "marks" with a win rate, so no result is a close call.')
        with open_pool(
            arguments.workers(workers), arguments.text("cluster", cluster), reporter.notify
        ) as pool:
            from arena.api import running
            from arena.sandbox.choice import SandboxChoice

            choice = SandboxChoice(asked or ladder.sandbox, reporter.notify, remote=cluster is not None)
            if dry_run:
                return running.dry_run(ladder, pool, choice, reporter.notify, close_calls=close_calls)
            return running.run(ladder, pool, choice, seconds, reporter, close_calls=close_calls)

    @public_errors()
    def standings(
        self, *, season: int | None = None, csv: PathName | None = None, progress: OnProgress | None = None
    ) -> StandingsResult:
        """The standings, also during a run. `csv` is a file to write, with a row for every entrant."""
        from arena.api.standings import standings
        from arena.report.suffixes import CSV, check_suffix

        if file := arguments.optional_path("csv", csv):
            check_suffix(file, CSV)
        return standings(self._path, arguments.season(season), file, Reporter(progress).notify)

    @public_errors()
    def games(
        self,
        *,
        bot: str | None = None,
        against: str | None = None,
        lost: bool = False,
        fault: bool = False,
        voided: bool = False,
        highlights: bool = False,
        page: int = 1,
        limit: int = 20,
        season: int | None = None,
    ) -> GamesResult:
        """One page of the stored games that fit."""
        from arena.api import reading
        from arena.report.games import GameFilter

        bots = arguments.text("bot", bot), arguments.text("against", against)
        wanted = GameFilter(*bots, lost, fault, arguments.season(season), voided)
        paging = (
            arguments.whole("page", page, 1),
            arguments.whole("limit", limit, 1, MAX_PAGE_SIZE),
        )
        return reading.games(self._path, wanted, highlights, *paging)

    @public_errors()
    def verify(self, *, reveal: bool = False, progress: OnProgress | None = None) -> VerifyResult:
        """Check every stored game against the seed and the rules. An unreadable store raises CheckFailed."""
        from arena.api import reading

        return reading.verify(self._path, reveal, Reporter(progress))
