"""Real commands, workers and SDK in this process. Only the sandbox is left out."""

from types import SimpleNamespace

import pytest

from arena.execution.pool.inline import InlinePool
from arena_sdk.parameters import Parameters, Refused
from tests.ladder.in_process import DirectSession, DirectWorker

BOT = """\
from arena_sdk import Bot

class Idler(Bot):
    laziness = 0.6
    unused = 1
    depth = 2
    trouble = "none"

    def play(self, turn):
        range(self.depth)
        if self.trouble == "crash":
            raise KeyError("hand")
        if self.trouble == "hang":
            raise Lost(HUNG)
        return turn.default if self.rng.random() < self.laziness else turn.legal[0]
"""


class TunedSession(DirectSession):
    def __init__(self, package, parameters):
        super().__init__(package)
        self.seeds, self.refusal = [], ""
        if not self.loss:
            self._parameters = Parameters(self._bot)
            self.change(parameters or {}, 0)
            self.defaults = self._parameters.defaults()

    def change(self, parameters, timeout):
        try:
            self._parameters.set(parameters)
        except Refused as error:
            self.refusal = str(error)
        return True

    def send(self, message, timeout):
        self.seeds += [opening.seed for opening in message.openings]
        super().send(message, timeout)


@pytest.fixture
def lab(organiser, monkeypatch):
    """Has the bot `idler.py`, and lists the `blocks` that are played and the `sessions` that are started."""
    lab = SimpleNamespace(arena=organiser, folder=organiser.folder, blocks=[], sessions=[])

    class Worker(DirectWorker):
        def play(self, block):
            lab.blocks.append(block)
            return super().play(block)

        def _session(self, package, block, parameters=None):
            lab.sessions.append(TunedSession(self._launcher(package, block), parameters))
            return lab.sessions[-1]

    (lab.folder / "idler.py").write_text(BOT)
    monkeypatch.setattr("arena.matches.tune.search._GAMES_STEP", 6)
    monkeypatch.setattr("arena.execution.worker.warm._UNKNOWN_MEMORY", 1)
    monkeypatch.setenv("XDG_CACHE_HOME", str(lab.folder / "cache"))
    with Worker() as worker:
        monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: InlinePool(worker.play))
        yield lab
