"""The use cases that change who is on a ladder."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from arena.api.progress import Reporter
from arena.api.results import SubmitResult, WithdrawResult
from arena.api.rows import SubmissionRow
from arena.bots.package import Package
from arena.config.bots import check_name
from arena.config.ladder import LadderConfig, load_ladder
from arena.config.location import for_ladder
from arena.config.settings import AskedSandbox
from arena.config.terms import differences
from arena.entries.admission import Admission
from arena.entries.check import Check, check_block, run_checks
from arena.entries.exports.recognition import Export
from arena.entries.gradebook.enrolling import check_fits, enrol
from arena.entries.gradebook.matching import Known
from arena.entries.gradebook.sheet import Sheet
from arena.entries.sources import from_arguments, from_roster
from arena.entries.submission import Receipt, Submission
from arena.errors import BadArgument, InputError
from arena.execution.dispatcher import Dispatcher
from arena.execution.pool import open_pool
from arena.report.receipts import LEFT_OUT, describe_receipt
from arena.sandbox.choice import SandboxChoice
from arena.sandbox.fetching.progress import Fetches
from arena.store.store import Store
from arena.text import Notify, plural


def gather(
    ladder: LadderConfig,
    bots: Sequence[str],
    roster: Path | Sheet | None,
    name: str | None,
    team: str | None,
    late: bool,
    notify: Notify,
) -> tuple[list[Submission], Export | None]:
    if isinstance(roster, Sheet):
        if not bots and name is None and team is None and not late:
            return [], None
        roster = None
    if roster and (bots or name is not None):
        raise InputError("a roster says what to submit, and under which names. Give no bot or name with it.")
    if not (roster or bots):
        raise InputError(
            "name a bot, or a roster.", advice="Write `arena submit my_bot`, or use --roster FILE."
        )
    export = None
    if roster:
        submissions = from_roster(roster, notify)
    else:
        submissions, export = from_arguments(ladder, bots, name, notify)
    if late and len(submissions) > 1:
        raise BadArgument(
            f"late is for one entry, but you gave {len(submissions):,}. Submit each on its own."
        )
    if export:
        notify(f"Recognised an export from {export.title}, with {plural(len(submissions), 'hand-in')}.")
    if team is not None:
        submissions = [replace(each, team=each.team or check_name(team)) for each in submissions]
    return [replace(each, late=late) for each in submissions], export


def submit(
    ladder: LadderConfig,
    submissions: Sequence[Submission],
    export: Export | None,
    sheet: Sheet | None,
    force: bool,
    sandbox: AskedSandbox | None,
    workers: int | None,
    reporter: Reporter,
) -> SubmitResult:
    def checker(bots: Mapping[str, Package]) -> Iterator[Check | None]:
        """Equal files are checked once. With nothing to check, this is not called, and needs no sandbox."""
        kind = SandboxChoice(sandbox or ladder.sandbox, reporter.notify).kind_for(bots)
        packages = dict.fromkeys(bots.values())
        blocks = [check_block(each, ladder.settings, kind, ladder.containers) for each in packages]
        pools.close()  # that of the batch before
        pool = pools.enter_context(open_pool(workers, None, reporter.notify, len(blocks)))
        fetches.add(packages)
        return run_checks(blocks, Dispatcher(pool, reporter.notify))

    def show(fetching: str) -> None:
        checked = f"Checked {admission.decided:,} of {total:,}"
        reporter.status(f"{checked}. {fetching}" if fetching else checked, admission.decided, total)

    receipts, total, fetches = [], len(submissions), Fetches((), ladder.containers)
    with Store.for_writing(ladder.path) as store, ExitStack() as pools:
        if sheet:
            check_fits(sheet, store, [Known(each.name, each.student) for each in submissions])
        admission = Admission(ladder, store, show)
        checking = None if force else checker
        for receipt in admission.submit(submissions, checking, reporter.notify) if submissions else ():
            if receipt:
                receipts.append(receipt)
                reporter.receipt(describe_receipt(receipt, in_full=total == 1))
            else:
                show(fetches.status())
        if sheet:
            reporter.notify(enrol(sheet, store))
        running = _run_will_follow(ladder, store, reporter.notify)
    accepted = not any(receipt.refusal for receipt in receipts)
    system, skipped = (export.system, export.skipped) if export else (None, ())
    return SubmitResult(accepted, tuple(map(_row, receipts)), system, skipped, tuple(receipts), running)


def _row(receipt: Receipt) -> SubmissionRow:
    reason = LEFT_OUT if receipt.left_out else receipt.refusal
    about = receipt.late, receipt.student.id if receipt.student else None, receipt.unused
    return SubmissionRow(receipt.name, not reason, receipt.version or None, receipt.new, reason, *about)


def _run_will_follow(ladder: LadderConfig, store: Store, notify: Notify) -> bool:
    """Whether a run is in progress under the settings that the bots were checked with."""
    progress, season = store.running.progress(), store.seasons.current()
    if progress is None:
        return False
    # A run has no total until it has opened its season.
    if season is None or progress.total is None or store.seasons.is_current(ladder):
        return True
    changes = (
        "; ".join(differences(ladder.settings, season.settings))
        or "it has another seed, or names another season"
    )
    notify(
        f"{ladder.path} has changed since the run in progress began: {changes}. That run uses the old "
        f"settings, so it must be restarted: stop it, and start `{for_ladder('arena run', ladder.path)}`."
    )
    return False


def withdraw(path: Path, name: str) -> WithdrawResult:
    ladder = load_ladder(path)
    with Store.for_writing(path) as store:
        return WithdrawResult(*Admission(ladder, store).withdraw(name))


def set_closed(path: Path, closed: bool, notify: Notify) -> bool:
    """Returns whether that was a change."""
    ladder = load_ladder(path)
    with Store.for_writing(path) as store:
        if store.entries.closed == closed:
            return False
        if closed:
            Admission(ladder, store).close(notify)
        elif _is_playing_shared_deals(store):
            raise InputError(
                f"{path} stays closed, since a host or a run is playing its shared deals. Stop that first."
            )
        else:
            store.entries.set_closed(False)
    return True


def _is_playing_shared_deals(store: Store) -> bool:
    season = store.seasons.current()
    return season is not None and season.settings.deals == "shared" and store.running.under_way()
