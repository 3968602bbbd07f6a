"""The use cases of `arena invite`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from arena.config.bots import MAX_BOTS, check_name
from arena.config.ladder import LadderConfig
from arena.config.node import advice
from arena.config.roster import read_roster
from arena.entries.gradebook.enrolling import members_of
from arena.entries.gradebook.reading import roster_sheet
from arena.entries.names import listed_as
from arena.errors import InputError
from arena.host.accounts import Account, Accounts, Columns
from arena.host.database import HostDatabase, is_hosted
from arena.report.figures import Json
from arena.report.sheets import Value
from arena.store.entries import Entry, Student
from arena.store.store import Store
from arena.text import Notify, folded


class Invitee(NamedTuple):
    name: str
    place: str = ""
    """Its line in a roster."""
    team: str | None = None
    columns: Columns | None = None
    student: Student | None = None


@dataclass(frozen=True)
class Invitation:
    name: str
    account: Account
    token: str | None = None
    """Only a new one can be shown."""
    replaced: bool = False
    """Whether an earlier token has just stopped working."""

    def to_dict(self) -> Json:
        until = self.account.until and self.account.until.isoformat(timespec="seconds")
        return {"name": self.name, "token": self.token, "until": until, "revoked": self.account.revoked}


def invitees(names: Sequence[str], roster: Path | None, notify: Notify) -> list[Invitee]:
    if roster and names:
        raise InputError("a roster says whom to invite. Give no name with it.")
    if roster and (sheet := roster_sheet(roster, notify, needs="name")):
        found = [
            Invitee(each.name, each.place, None, each.columns, each.student) for each in members_of(sheet)
        ]
    else:
        rows = read_roster(roster, notify, needs="name") if roster else []
        found = [Invitee(row.name or "", row.place, row.team, row.columns) for row in rows]
    found += [Invitee(check_name(name)) for name in names]
    first: dict[str, Invitee] = {}
    for each in found:
        if first.setdefault(folded(each.name), each) is not each:
            raise _refusal(each, f'the name "{each.name}" is given twice, and two entrants cannot share one.')
    return found


def invite(
    ladder: LadderConfig,
    wanted: Sequence[Invitee],
    until: datetime | None,
    deliver: Callable[[Sequence[Invitation]], None],
) -> list[Invitation]:
    """Nothing changes unless `deliver` succeeds, since a token cannot be shown again.

    A known entrant gets a new token only if named, and with no `until`. So a roster can be used again.
    """
    with _opened(ladder) as (store, database), store.transaction(), database.transaction():
        accounts, invitations = Accounts(database), []
        for each in _as_known(wanted, store, accounts):
            entry, known = _find(each, ladder, store, accounts)
            account = known or accounts.add(entry.name if entry else each.name)
            token = accounts.new_token(account) if not (known and (each.place or until)) else None
            if until:
                accounts.extend(account, until)
            if each.columns is not None:
                _describe(account, entry, each, store, accounts)
            replaced = bool(token and known and not known.revoked)
            invitations.append(_invitation(accounts.numbered(account.id) or account, store, token, replaced))
        if len(accounts.all()) > MAX_BOTS:
            raise InputError(f"a ladder can have at most {MAX_BOTS:,} entrants. Nobody was invited.")
        deliver(invitations)
    return invitations


def revoke(ladder: LadderConfig, wanted: Sequence[Invitee]) -> list[Invitation]:
    """Their bots stay on the ladder, and what they have handed in is still checked."""
    with _opened(ladder) as (store, database), database.transaction():
        accounts, revoked = Accounts(database), []
        for each in _as_known(wanted, store, accounts):
            if not (account := _find(each, ladder, store, accounts)[1]):
                names = [_invitation(known, store).name for known in accounts.all()]
                hint = advice(each.name, names) if 0 < len(names) <= 20 else "`arena invite` lists the names."
                raise _refusal(each, f'"{each.name}" has not been invited, so nothing was revoked. {hint}')
            accounts.revoke(account)
            revoked.append(_invitation(accounts.numbered(account.id) or account, store))
    return revoked


def invited(ladder: LadderConfig) -> list[Invitation]:
    if not is_hosted(ladder.path):
        return []
    with Store.for_reading(ladder.path) as store, HostDatabase(ladder.path) as database:
        return [_invitation(account, store) for account in Accounts(database).all()]


def mail_merge(invitations: Sequence[Invitation]) -> list[list[Value]]:
    """The headings, and a row for each new token, with the roster's columns."""
    rows = [(each, dict(each.account.columns or ())) for each in invitations if each.token]
    ours = ["name", "token", "team"]
    further = list(dict.fromkeys(heading for _, columns in rows for heading in columns))
    headings = [f"{heading} (roster)" if heading.casefold() in ours else heading for heading in further]
    table: list[list[Value]] = [[*ours, *headings]]
    table += ([each.name, each.token, each.account.team, *map(cells.get, further)] for each, cells in rows)
    return table


@contextmanager
def _opened(ladder: LadderConfig) -> Iterator[tuple[Store, HostDatabase]]:
    with Store.for_writing(ladder.path) as store, HostDatabase(ladder.path) as database:
        yield store, database


def _as_known(wanted: Sequence[Invitee], store: Store, accounts: Accounts) -> list[Invitee]:
    """A student who has an entry or an account keeps it, whatever the sheet calls them now."""
    known: list[Entry | Account] = [*store.entries.all(), *accounts.all()]
    names = {each.student: each.name for each in known if each.student}
    return [
        each._replace(name=names.get(each.student, each.name)) if each.student else each for each in wanted
    ]


def _find(
    each: Invitee, ladder: LadderConfig, store: Store, accounts: Accounts
) -> tuple[Entry | None, Account | None]:
    """The name of a bot that is already on the ladder gives its owner that entry."""
    entry = store.entries.called(each.name)
    name = entry.name if entry else each.name
    if not (account := accounts.find(name)) and (listed_as(name, ladder, store) or (entry and entry.origin)):
        raise _refusal(each, f'{ladder.path} has a bot named "{each.name}". Give the entrant another name.')
    return entry, account


def _describe(account: Account, entry: Entry | None, each: Invitee, store: Store, accounts: Accounts) -> None:
    accounts.describe(account, each.team, each.columns or ())
    if each.student:
        accounts.set_student(account, each.student)
    if entry and each.student:
        store.entries.set_student(entry.name, each.student)
    if entry and each.columns:
        store.entries.set_columns(entry.name, dict(each.columns))
    if entry and each.team is not None:
        store.entries.set_team(entry.name, each.team or None)


def _invitation(
    account: Account, store: Store, token: str | None = None, replaced: bool = False
) -> Invitation:
    entry = store.entries.find(account.name)
    return Invitation(entry.shown if entry else account.name, account, token, replaced)


def _refusal(each: Invitee, message: str) -> InputError:
    return InputError(f"{each.place}: {message}" if each.place else message)
