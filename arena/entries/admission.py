"""Puts bots on a ladder, and takes them off. Submitted or listed, each is read and stored in one way."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NoReturn

from arena.bots.finding import SEVERAL
from arena.bots.package import Package
from arena.bots.sources import NotABot, load_path
from arena.config.bots import check_name
from arena.config.ladder import LadderConfig
from arena.config.location import for_ladder
from arena.entries.check import Check
from arena.entries.exports.identity import identify
from arena.entries.listed import read_listed
from arena.entries.names import check_free, listed_as
from arena.entries.submission import Receipt, Submission
from arena.errors import ArenaError, InputError, MachineError
from arena.sandbox.blame import Outage
from arena.sandbox.launchers import Launchers
from arena.store.entries import Entry, EntryStatus
from arena.store.store import Store
from arena.system import shell
from arena.text import Notify

Checker = Callable[[Mapping[str, Package]], Iterator[Check | None]]
"""Checks these bots, as `run_checks` does."""
_MOST_NAMED = 10
BATCH_BYTES = 128 * 2**20
"""Bots are read until they take this much memory, and those are checked and stored before the next."""


class Admission:
    def __init__(self, ladder: LadderConfig, store: Store, fetching: Notify | None = None) -> None:
        self._fetching = fetching
        self._ladder = ladder
        self._store = store
        self.decided = 0
        """How many of the submissions have their verdict."""

    def submit(
        self, submissions: Sequence[Submission], checker: Checker | None, notify: Notify
    ) -> Iterator[Receipt | None]:
        """Yields the receipts in the order given, which is the seeding, and None as a heartbeat.

        A refusal does not stop the others, and the machine's failure at some bots is raised only at the end.
        A name clash stops all before anything is stored.
        """
        if not all(each.late for each in submissions):
            self._check_open()
        submissions = identify(submissions, self._store.entries.all(), self._ladder, notify)
        check_free([each.name for each in submissions], self._ladder, self._store)
        known = self._store.entries.names()
        submissions = [replace(each, name=known.key(each.name)) for each in submissions]
        waiting: deque[Submission] = deque()
        left_out = {
            each.name for each in submissions if each.stays_withdrawn(self._store.entries.find(each.name))
        }
        postponed: dict[str, MachineError] = {}
        for count, submission in enumerate(submissions, 1):
            try:
                waiting.append(submission if submission.name in left_out else self._read(submission))
            except Outage as error:
                postponed[submission.name] = error
            yield None
            if len(submissions) == len(waiting) == 1 and waiting[0].refusal and waiting[0].columns is None:
                self._reject_lone(waiting[0])
            size = sum(len(each.package.archive) for each in waiting if each.package)
            if count == len(submissions) or size >= BATCH_BYTES:
                yield from self._decide(waiting, checker, left_out, postponed, count)
        if postponed:
            names = [*map(known.shown, postponed)][:_MOST_NAMED] + ["..."] * (len(postponed) > _MOST_NAMED)
            cause = next(iter(postponed.values()))
            raise MachineError(f"{cause}\nNothing was stored for {', '.join(names)}. Submit again later.")

    def _decide(
        self,
        waiting: deque[Submission],
        checker: Checker | None,
        left_out: set[str],
        postponed: dict[str, MachineError],
        read: int,
    ) -> Iterator[Receipt | None]:
        """Empties `waiting`, and adds to `postponed` those that the machine failed to check."""
        known = self._store.entries.names()
        to_check = {each.name: each.package for each in waiting if each.package and not self._plays(each)}
        undecided, refusals = dict(to_check if checker else {}), dict[str, str]()
        as_shown = {known.shown(name): package for name, package in to_check.items()}
        for check in _until_failure(checker(as_shown)) if checker and to_check else [None]:
            if isinstance(check, MachineError):
                postponed |= dict.fromkeys(undecided, check)
            elif check:
                names = [name for name, package in undecided.items() if package == check.block.lineup[0]]
                refusals |= dict.fromkeys(names, "\n".join(map(str, check.problems())))
                undecided = {name: package for name, package in undecided.items() if name not in refusals}
            self.decided = read - len(undecided)
            while waiting and (waiting[0].name not in undecided or waiting[0].name in postponed):
                each = waiting.popleft()
                if each.name not in postponed:
                    each = replace(each, refusal=refusals.get(each.name, each.refusal))
                    yield self.record(each, left_out=each.name in left_out)
            yield None

    def take_listed(self, notify: Notify) -> None:
        """Admit the ladder file's bots unchecked, all or none, and withdraw those that it lists no longer."""
        entries = self._store.entries
        listed = {each.name: self._read(each) for each in read_listed(self._ladder, self._store, notify)}
        if refused := next((each for each in listed.values() if each.refusal), None):
            raise InputError(f"{refused.shown or entries.names().shown(refused.name)}: {refused.refusal}")
        with self._store.transaction():
            receipts = [self.record(each) for each in listed.values()]
            playing = (each for each in entries.all() if each.status is not EntryStatus.WITHDRAWN)
            gone = [each.name for each in playing if each.listed and each.name not in listed]
            for name in gone:
                entries.set_status(name, EntryStatus.WITHDRAWN, "no longer in the ladder file")
                entries.set_origin(name, None)
        for receipt in receipts:
            if receipt.new and receipt.version > 1:
                notify(f"{receipt.name} has changed, and plays as version {receipt.version}.")
            elif receipt.switched:
                notify(f"{receipt.name} has the files of its version {receipt.version}, which plays again.")
        for name in map(entries.names().shown, gone):
            notify(f"{name} is no longer in {self._ladder.path}, so its games leave the standings.")

    def withdraw(self, name: str) -> tuple[str, bool]:
        """The name as the ladder spells it, and whether the bot was on the ladder until now."""
        if listed := listed_as(name, self._ladder, self._store):
            raise InputError(f'{listed.place}: "{listed.name}" is named in the ladder file. Remove it there.')
        entry = self._store.entries.named(check_name(name))
        if changed := entry.status is not EntryStatus.WITHDRAWN:
            reason = "withdrawn with `arena withdraw`"
            self._store.entries.set_status(entry.name, EntryStatus.WITHDRAWN, reason)
        return entry.shown, changed

    def close(self, notify: Notify) -> None:
        """Store the listed bots one last time. The ladder closes even if one cannot be read."""
        try:
            self.take_listed(notify)
        except ArenaError as error:
            notify(f"The ladder file's bots keep the versions of the last run: {error}")
        self._store.entries.set_closed(True)

    def _check_open(self) -> None:
        if self._store.entries.closed:
            undo = for_ladder("arena close --undo", self._ladder.path)
            advice = f"`{undo}` opens it again. With --late, it takes one entry, and marks it late."
            raise InputError(f"{self._ladder.path} is closed to submissions.", advice=advice)

    def _read(self, each: Submission) -> Submission:
        """With its package, whose requirements are pinned, or else with a refusal."""
        containers = self._ladder.containers
        try:
            if (
                loaded := each.hand_in.load(containers)
                if each.hand_in
                else each.path and load_path(each.path, containers)
            ):
                each = replace(each, package=loaded.package, unused=loaded.left_out)
            if not each.package:
                return each
            if known := each.version_in(self._store.entries.find(each.name)):
                return replace(each, package=self._store.entries.package(each.name, known))
            with Launchers() as launchers:
                frozen = launchers.freeze(each.package, containers, progress=self._fetching)
            return replace(each, package=frozen)
        except InputError as error:
            return replace(
                each, package=None, refusal=error.reason if isinstance(error, NotABot) else str(error)
            )

    def _plays(self, each: Submission) -> bool:
        entry = self._store.entries.find(each.name)
        return entry is not None and entry.status is EntryStatus.ACTIVE and each.is_unchanged(entry)

    def _reject_lone(self, each: Submission) -> NoReturn:
        """A single path that is no bot is likely a typing mistake, and must not make an entry."""
        if self._store.entries.find(each.name):
            self.record(each)
        advice = ""
        if each.path and each.path.is_dir() and each.refusal.endswith(SEVERAL):
            command = f"arena submit {shell.all_in(str(each.path))}"
            advice = f"If they belong to different entrants, use `{command}`."
        raise InputError(f"{each.given}: {each.refusal}", advice=advice)

    def record(self, each: Submission, *, left_out: bool = False) -> Receipt:
        """Store the verdict on a submission that has been read and checked."""
        entries = self._store.entries
        with self._store.transaction():
            name = entries.names().key(each.name)  # again, since a bot may have been renamed meanwhile
            if not (each.listed or each.received or each.late):
                self._check_open()  # again, since the checks can take minutes
            before = entries.find(name)
            if left_out or each.stays_withdrawn(before):
                receipt = Receipt(name, 0, left_out=True)
            elif each.refusal or not each.package:
                entries.refuse(name, each.refusal, each.digest, each.received)
                playing = before.playing if before and before.status is EntryStatus.ACTIVE else 0
                receipt = Receipt(name, playing, refusal=each.refusal, readable=each.package is not None)
            elif each.stays_benched(before):
                receipt = Receipt(name, 0)
            else:
                stored = entries.submit(name, each.package, listed=each.listed, when=each.received)
                receipt = _accepted(name, *stored, before)._replace(late=self._mark_late(name, *stored, each))
            if each.student:
                entries.set_student(name, each.student)
            if each.team is not None:
                entries.set_team(name, each.team or None)
            if each.columns is not None:
                entries.set_columns(name, dict(each.columns))
            if each.listed:
                entries.set_origin(name, each.origin)
            if each.shown:
                entries.set_shown(name, each.shown)
            return receipt._replace(
                name=entries.names().shown(name), student=each.student, unused=each.unused
            )

    def _mark_late(self, name: str, version: int, new: bool, each: Submission) -> bool:
        """An export's word holds, as an extension may be granted. Otherwise only a new version is late."""
        entries, said = self._store.entries, each.hand_in.late if each.hand_in else None
        if (late := True if each.late and new else said) is not None:
            entries.set_late(name, version, late)
        return entries.named(name).versions[version - 1].late


def _accepted(name: str, version: int, new: bool, before: Entry | None) -> Receipt:
    if before is None:
        return Receipt(name, version, new)
    returned = before.status in (EntryStatus.WITHDRAWN, EntryStatus.BENCHED)
    return Receipt(name, version, new, returned, switched=not new and version != before.playing)


def _until_failure(checks: Iterator[Check | None]) -> Iterator[Check | MachineError | None]:
    try:
        yield from checks
    except MachineError as error:
        yield error
