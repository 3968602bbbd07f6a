"""`arena rename` and `arena erase` in whole: the host's accounts, and then the stores."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from arena.api import names
from arena.api.names import Holding
from arena.config.bots import check_name
from arena.config.ladder import LadderConfig, load_ladder
from arena.entries.renaming import check_rename, set_name
from arena.errors import InputError
from arena.host.accounts import Account, Accounts
from arena.host.database import HostDatabase, is_hosted
from arena.host.tasks import Tasks
from arena.store.entries import Entry
from arena.store.erasing import Unfinished, compact
from arena.store.store import Store


@dataclass(frozen=True)
class Renamed:
    old: str
    new: str
    finals: list[Path] = field(default_factory=list)
    has_entry: bool = True


@dataclass(frozen=True)
class Erasure:
    """What is to go. Nothing has changed yet."""

    key: str
    name: str
    holdings: list[Holding]
    """The entrant's own ladder comes first."""
    invited: bool
    remarks: list[str]


def rename(path: Path, old: str, new: str) -> Renamed:
    """Repeating it completes one that was interrupted, since the first name always leads to the entry."""
    ladder, new = load_ladder(path), check_name(new)
    entry, account = _find(ladder, old)
    if account and not entry:
        with Store.for_writing(path) as store, store.transaction(), _host(path) as host:
            # The checker stores a first upload in such a transaction, so none can come in between.
            if host and not (entry := store.entries.find(account.name)):
                check_rename(ladder, store, None, new)
                _check_not_invited(path, account.name, new)
                Accounts(host).rename(account, new)
                return Renamed(account.name, new, has_entry=False)
    entry = entry or names.find_entry(ladder, old)
    ladders = names.ladders_to_rename(ladder, entry, new)
    for each in ladders:
        _check_not_invited(each.path, entry.name, new)
    for each in reversed(ladders):
        _rename_in(each, entry.name, new)
    return Renamed(entry.shown, new, [each.path for each in ladders[1:]])


def survey(path: Path, name: str) -> Erasure | None:
    """None if the name has gone already, in an erasure that was interrupted."""
    ladder = load_ladder(path)
    entry, account = _find(ladder, name)
    if account and not entry:
        return Erasure(account.name, account.name, [Holding(ladder)], True, [])
    if not entry and names.unfinished(path):
        return None
    entry = entry or names.find_entry(ladder, name)
    holdings, remarks = names.survey(ladder, entry)
    return Erasure(entry.name, entry.shown, holdings, account is not None, remarks)


def erase(erasure: Erasure) -> None:
    """Then call `finish`. The entrant's own ladder comes last, so that the name leads to all that is left."""
    for holding in reversed(erasure.holdings):
        path = holding.ladder.path
        Unfinished(path).begin(holding.digests)
        # The account goes before the entry: a check that is under way then stores nothing.
        with _host(path) as host:
            if host:
                Tasks(host).forget_opponent({erasure.key, erasure.name})
            if host and (account := Accounts(host).find(erasure.key)):
                Unfinished(path).begin(Tasks(host).digests(account.id))
                Accounts(host).erase(account)
        names.erase(holding.ladder, erasure.key)


def finish(path: Path) -> tuple[int, list[str]]:
    """Ends every erasure that has begun in this folder. Returns how many images went, and remarks."""
    begun = names.unfinished(path)
    for each in begun:
        with _host(each) as host:
            if host:
                Tasks(host).sweep()
                compact(host.path)
    return names.finish_erasing(begun)


def _find(ladder: LadderConfig, name: str) -> tuple[Entry | None, Account | None]:
    with Store.for_reading(ladder.path) as store, _host(ladder.path) as host:
        entry = store.entries.called(name)
        return entry, Accounts(host).find(entry.name if entry else name) if host else None


def _rename_in(ladder: LadderConfig, key: str, new: str) -> None:
    with Store.for_writing(ladder.path) as store, store.transaction(), _host(ladder.path) as host:
        entry = store.entries.named(key)
        # Again, now that nobody else can take the name.
        check_rename(ladder, store, entry, new)
        _check_not_invited(ladder.path, key, new)
        set_name(store, entry, new)
        if host and entry.listed:
            Tasks(host).rename_opponent(entry.shown, new)


def _check_not_invited(path: Path, key: str, new: str) -> None:
    with _host(path) as host:
        if host and (other := Accounts(host).find(new)) and other != Accounts(host).find(key):
            raise InputError(f'"{new}" is taken: "{other.name}" is invited to {path}. Choose another name.')


@contextmanager
def _host(path: Path) -> Iterator[HostDatabase | None]:
    if is_hosted(path):
        with HostDatabase(path) as database:
            yield database
    else:
        yield None
