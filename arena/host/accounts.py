"""Who has been invited. Tokens and browsers' sessions are kept only as hashes."""

import hashlib
import json
import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime

from arena.host.database import HostDatabase
from arena.store.entries import Student
from arena.text import folded

TOKEN_PREFIX = "arena_"
"""It lets scanners find a leaked token, and keeps a spreadsheet from taking one for a number."""
SESSION_SECONDS = 30 * 86_400
_MOST_SESSIONS = 20

Columns = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    """The key of its entry, which exists from its first verdict on."""
    revoked: bool
    until: datetime | None
    """Its own deadline, which holds if it is later than the ladder's."""
    team: str | None
    columns: Columns | None
    """The roster's further columns. Both are None if no roster gave them."""
    student: Student | None = None

    def deadline(self, usual: datetime | None) -> datetime | None:
        return usual and max(usual, self.until or usual)


class Accounts:
    def __init__(self, database: HostDatabase) -> None:
        self._database = database

    def all(self) -> list[Account]:
        return self._select("1")

    def numbered(self, number: int) -> Account | None:
        return self._one("id = ?", number)

    def find(self, name: str) -> Account | None:
        """In whatever letter case and spacing."""
        exact = self._one("name = ?", name)
        return exact or next((each for each in self.all() if folded(each.name) == folded(name)), None)

    def with_token(self, token: str) -> Account | None:
        return self._one("token = ?", _hash(token))

    def with_session(self, session: str) -> Account | None:
        condition = "id = (SELECT account FROM sessions WHERE hash = ? AND expires > ?)"
        return self._one(condition, _hash(session), time.time())

    def add(self, name: str) -> Account:
        """It has no token yet."""
        self._database.write("INSERT INTO accounts (name) VALUES (?)", name)
        return self._select("name = ?", name)[0]

    def new_token(self, account: Account) -> str:
        """The earlier one stops working."""
        token = TOKEN_PREFIX + secrets.token_hex(32)
        with self._database.transaction():
            self.revoke(account)
            self._database.write("UPDATE accounts SET token = ? WHERE id = ?", _hash(token), account.id)
        return token

    def revoke(self, account: Account) -> None:
        with self._database.transaction():
            self._database.write("UPDATE accounts SET token = NULL WHERE id = ?", account.id)
            self._database.write("DELETE FROM sessions WHERE account = ?", account.id)

    def extend(self, account: Account, until: datetime) -> None:
        self._database.write("UPDATE accounts SET until = ? WHERE id = ?", until.timestamp(), account.id)

    def describe(self, account: Account, team: str | None, columns: Columns) -> None:
        statement = "UPDATE accounts SET team = coalesce(?, team), columns = ? WHERE id = ?"
        self._database.write(statement, team, json.dumps(columns), account.id)

    def set_student(self, account: Account, student: Student) -> None:
        self._database.write("UPDATE accounts SET student = ? WHERE id = ?", json.dumps(student), account.id)

    def rename(self, account: Account, name: str) -> None:
        """Only for one that has no entry yet. An entry keeps its key, and so does its account."""
        self._database.write("UPDATE accounts SET name = ? WHERE id = ?", name, account.id)

    def erase(self, account: Account) -> None:
        """With its sessions, receipts, logs and practice games. `names.finish` removes the last bytes."""
        self._database.write("DELETE FROM accounts WHERE id = ?", account.id)

    def open_session(self, token: str) -> str | None:
        """A secret for a browser's cookie, or None for a wrong token. The oldest sessions give way."""
        session = secrets.token_hex(32)
        with self._database.transaction():
            if not (account := self.with_token(token)):
                return None
            row = (_hash(session), account.id, time.time() + SESSION_SECONDS)
            self._database.write("INSERT INTO sessions VALUES (?, ?, ?)", *row)
            self._database.write(
                """DELETE FROM sessions WHERE hash IN
                   (SELECT hash FROM sessions WHERE account = ? ORDER BY expires DESC LIMIT -1 OFFSET ?)""",
                *(account.id, _MOST_SESSIONS),
            )
        return session

    def close_session(self, session: str) -> None:
        self._database.write("DELETE FROM sessions WHERE hash = ?", _hash(session))

    def _one(self, condition: str, *values: object) -> Account | None:
        return next(iter(self._select(condition, *values)), None)

    def _select(self, condition: str, *values: object) -> list[Account]:
        query = f"""SELECT id, name, token, until, team, columns, student FROM accounts
                    WHERE {condition} ORDER BY id"""
        return [
            Account(
                *(number, name, token is None),
                None if until is None else datetime.fromtimestamp(until, UTC),
                team,
                None if columns is None else tuple(map(tuple, json.loads(columns))),
                Student(*json.loads(student)) if student else None,
            )
            for number, name, token, until, team, columns, student in self._database.rows(query, *values)
        ]


def _hash(secret: str) -> bytes:
    """With 256 random bits there is nothing to guess, so a quick hash with no salt is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
