"""A host's runner and its portal in this process, with no network. The engine plays for the bots."""

import json
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

from arena.api.progress import Reporter
from arena.config.ladder import load_ladder
from arena.host.accounts import Accounts
from arena.host.database import HostDatabase
from arena.host.invitations import Invitee, invite
from arena.host.portal import Portal
from arena.host.runner.runner import Runner
from arena.host.tasks import TaskKind
from tests.organiser import EAGER


def bot(remark="", habit=""):
    """See `write_bots` for the habits."""
    return f"# {remark}: {habit}\n{EAGER}".encode()


def rows(organiser):
    standings = json.loads(organiser("standings", "--json").stdout)
    return {row["bot"]: row for row in standings["standings"]}


def games_of(organiser, name):
    return rows(organiser).get(name, {}).get("games")


def soon(**delta):
    return (datetime.now(UTC) + timedelta(**delta)).isoformat(timespec="seconds")


def owner(ladder, token):
    with HostDatabase(ladder) as database:
        return Accounts(database).with_token(token)


class Hosted:
    def __init__(self, folder, **keys):
        self.path = folder / "ladder.yaml"
        self.notices = []
        self._accounts = {}
        self._keys = {"bots": ["random"], "seed": "7", "games": 8}
        if keys or not self.path.exists():
            self.edit(**keys)
        self.portal = Portal(load_ladder(self.path))

    def edit(self, **keys):
        self._keys |= keys
        self.path.write_text("".join(f"{key}: {json.dumps(value)}\n" for key, value in self._keys.items()))

    def account(self, name):
        if name not in self._accounts:
            (invitation,) = invite(self.portal.ladder, [Invitee(name)], None, lambda _: None)
            self._accounts[name] = invitation.token
        return self.with_token(self._accounts[name])

    def with_token(self, token):
        return owner(self.path, token)

    def with_session(self, session):
        with HostDatabase(self.path) as database:
            return Accounts(database).with_session(session)

    def upload(self, name, content=None, filename="bot.py", kind=TaskKind.SUBMISSION, received=None):
        account = self.account(name)
        with self.portal.begin_upload(account, kind, filename) as upload:
            upload.write(bot(name) if content is None else content)
            return self.portal.finish_upload(account, kind, upload, received or time.time())

    def status(self, name):
        return self.portal.status(self.account(name))

    @contextmanager
    def running(self, workers=2):
        reporter = Reporter(lambda event: event.notice and self.notices.append(event.message))
        with Runner(self.path, workers, None, reporter) as runner, closing(runner.run()) as self._steps:
            yield self

    def until(self, condition):
        deadline = time.monotonic() + 100
        while not (found := condition()):
            assert time.monotonic() < deadline, self.notices
            self.portal.ladder = next(self._steps)
        return found

    def notice(self, words):
        return self.until(lambda: next((each for each in self.notices if words in each), None))

    def verdict(self, name, receipt):
        def decided():
            task = self.portal.task(self.account(name), receipt["id"])
            return task if task["state"] in ("accepted", "refused") else None

        return self.until(decided)

    def hand_in(self, name, *what, **how):
        return self.verdict(name, self.upload(name, *what, **how))
