"""Which ladders can be hosted, and when an edit to the file is ready to be read."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from arena.bots.program import read_program
from arena.config.ladder import LadderConfig, load_ladder
from arena.config.location import for_ladder
from arena.config.settings import ContainerOptions
from arena.entries.names import listed_as
from arena.errors import InputError
from arena.host.accounts import Account
from arena.store.entries import EntryStatus
from arena.store.store import Store

SETTLE_SECONDS = 0.4
"""An editor may empty a file before it writes it, and half a ladder can be a valid one."""


def load_hostable(path: Path) -> LadderConfig:
    ladder = load_ladder(path)
    if ladder.sandbox == "process":
        raise InputError(
            f"{path}: a host runs strangers' code, which `sandbox: process` does not contain. "
            "Write `sandbox: docker`."
        )
    if ladder.containers.allow_dockerfiles:
        raise InputError(
            f"{path}: a host takes no Dockerfiles, since a build runs a stranger's code with the machine's "
            "network. Remove `allow_dockerfiles`."
        )
    if ladder.settings.deals == "shared" and not _is_closed(path):
        raise InputError(
            f"{path}: a host shows the games, so with `deals: shared` an entrant could learn the deals and "
            f"submit again. Remove `deals`, or end the submissions first: {for_ladder('arena close', path)}"
        )
    return ladder


def _is_closed(path: Path) -> bool:
    with Store.for_reading(path) as store:
        return store.entries.closed


def check_stored_bots(store: Store) -> None:
    """One that came in with a Dockerfile could not be built, and would lose through no fault of its own."""
    lenient = ContainerOptions(allow_dockerfiles=True)
    for entry in store.entries.all():
        playing = entry.status is EntryStatus.ACTIVE and not entry.listed
        if playing and read_program(store.entries.package(entry.name).files(), lenient).dockerfile:
            raise InputError(
                f"{entry.shown} has a Dockerfile, which a host does not build. "
                "Withdraw that bot, or submit a version without one."
            )


def check_names(ladder: LadderConfig, store: Store, accounts: Sequence[Account]) -> None:
    """An entrant's token would own the listed bot of that name."""
    for account in accounts:
        if listed := listed_as(account.name, ladder, store):
            raise InputError(
                f'{listed.place}: "{listed.name}" is the name of an invited entrant. '
                f"Give this bot another: {{name: ..., bot: {listed.bot}}}"
            )


class LadderFile:
    """Make it before the first reading, so that no edit is missed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._read = self._seen = self._stamp()
        self._seen_at = 0.0

    def edited(self) -> LadderConfig | None:
        """The ladder, once for each edit. A broken one raises, also just once."""
        if (stamp := self._stamp()) != self._seen:
            self._seen, self._seen_at = stamp, time.monotonic()
        if stamp == self._read or time.monotonic() < self._seen_at + SETTLE_SECONDS:
            return None
        self._read = stamp
        if stamp and not stamp[0]:
            raise InputError(f"{self._path} is empty.")
        return load_hostable(self._path)

    def _stamp(self) -> tuple[int, ...] | None:
        with suppress(OSError):
            facts = self._path.stat()
            return facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns, facts.st_ino
        return None
