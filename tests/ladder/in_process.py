"""Real workers, referees and SDK in this process. Only the sandbox is left out, so a death costs no time."""

import os
import random
from dataclasses import replace
from types import SimpleNamespace

from arena.execution.pool.interface import Reply
from arena.execution.worker.worker import Worker
from arena.referee.session import Loss
from arena.referee.table_limit import TableLimit
from arena.sandbox.blame import Reason
from arena_sdk.open_tables import OpenTables

DIED = Loss("crash", "exited with code 1", Reason.EXITED)
HUNG = Loss("timeout", "hung", Reason.HUNG)


class Lost(BaseException):
    """What a bot raises to die or to hang."""


class DirectSession:
    """A `Session` whose bot answers within `send`. Its source may raise `Lost(DIED)` or `Lost(HUNG)`."""

    awaited = None
    clocked = in_batches = False
    meter = SimpleNamespace(blind=False)
    sandbox = SimpleNamespace(usage=lambda: None, memory=lambda: None, output=lambda: "", pause=lambda: None)
    sandbox.resume = sandbox.pause

    def __init__(self, package):
        self.launcher = package
        self.loss = self._tables = None
        self.last_table, self.next_turn = 0, 1
        self.table_limit = TableLimit()
        names = {"Lost": Lost, "DIED": DIED, "HUNG": HUNG}
        try:
            exec(package.files()["bot.py"], names)
            self._bot = next(each for each in reversed(names.values()) if isinstance(each, type))
        except Lost as lost:
            (self.loss,) = lost.args

    def send(self, message, timeout):
        self._tables = self._tables or OpenTables(self._bot)  # not sooner, since its clock reads this thread
        self.next_turn += len(message.turns)
        self.answers, self.claims = [], []
        try:
            for reply in self._tables.handle(message):
                self.answers += reply.answers
                self.claims += [1] * len(reply.answers)
        except Lost as lost:
            (self.loss,) = lost.args

    def stop(self):
        if self._tables and (account := self._tables._stopwatch._account):
            os.close(account)
        self._tables = None


class DirectWorker(Worker):
    def __init__(self):
        super().__init__()
        self._packages = {}

    def _launcher(self, package, block):
        package = self._packages.setdefault(package.digest, package)
        self._digests[package] = package.digest
        return package

    def _session(self, package, block, parameters=None):
        return DirectSession(self._launcher(package, block))


class ShuffledPool:
    """Its workers finish in a random order, and each has time for a random part of its block."""

    def __init__(self, workers, seed):
        self._rng = random.Random(seed)
        self._workers = {f"worker {number}": (DirectWorker(), []) for number in range(workers)}

    def workers(self):
        return list(self._workers)

    def send(self, worker, ticket, block):
        self._workers[worker][1].append((ticket, block))

    def receive(self, timeout):
        if not (busy := [each for each in self._workers.values() if each[1]]):
            return []
        worker, blocks = self._rng.choice(busy)
        ticket, block = blocks.pop(0)
        part = block.numbers[: self._rng.randint(1, len(block.numbers))]
        return [Reply(ticket, worker.play(replace(block, numbers=part, seconds=600)))]

    def close(self):
        for worker, _ in self._workers.values():
            worker.__exit__()
