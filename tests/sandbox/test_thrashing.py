"""A bot that has filled its memory, and crawls on without being killed."""

import pytest

from arena.bots.package import Package
from arena.bots.sources import find_bot, load_package
from arena.config.settings import Limits, Settings
from arena.execution.block import Block
from arena.execution.worker.worker import Worker
from arena.referee.session import await_all, watch
from arena.sandbox.blame import Reason
from arena.sandbox.interface import Paging
from arena.sandbox.thrashing import ThrashWatch
from tests.referee.test_session import Client, asked

MIB = 2**20
# It leaks quickly until it is near its limit, and then slowly.
LEAK = b"""
from arena_sdk import Bot
KEPT = []
def resident():
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("RssAnon"))
while resident() < 59 * 1024:
    KEPT.append(b"x" * 2**18)
class Leak(Bot):
    def play(self, turn):
        KEPT.append(b"x" * 20_000)
        return turn.plays[0] if turn.plays else turn.default
"""


def seconds_until_stopped(limit, room, faults, reread, busy_seconds=60):
    """`faults` and `reread` are for each second, until `busy_seconds` have passed."""
    now = 0.0

    def paging():
        busy = min(now, busy_seconds)
        return Paging((limit - room) * MIB, int(faults * busy), int(reread * busy * MIB))

    memory = ThrashWatch(paging, limit * MIB)
    while (now := now + 0.01) < 60:
        if memory.add(0.01):
            return round(now)
    return None


@pytest.mark.parametrize(
    ("accounts", "seconds"),
    [
        pytest.param((100, 1, 5000, 500), 1, id="thrashes"),
        pytest.param((512, 20, 5000, 500), 1, id="thrashes with large libraries"),
        pytest.param((100, 1, 100, 4), 3, id="thrashes on a hard disk"),
        pytest.param((100, 3, 0, 0), None, id="sits near its limit"),
        pytest.param((100, 3, 5, 500), None, id="streams files near its limit"),
        pytest.param((100, 30, 5000, 500), None, id="maps files larger than its memory"),
        pytest.param((100, 3, 5000, 500, 0.3), None, id="loads a module near its limit"),
    ],
)
def test_only_a_bot_that_thrashes_is_stopped(accounts, seconds):
    assert seconds_until_stopped(*accounts) == seconds


def test_quick_answers_cost_no_reading():
    memory = ThrashWatch(lambda: pytest.fail("it read the accounts"), 100 * MIB)
    assert not any(memory.add(0.0001) for _ in range(400))


def test_an_answer_that_is_late_for_lack_of_memory_is_not_charged(monkeypatch):
    readings = (Paging(Limits().memory, 1000 * step, 100 * MIB * step) for step in range(1000))
    monkeypatch.setattr(Client, "paging", lambda _: next(readings))
    with asked(turns=1) as (session, client):
        while session.meter.counted < 0.15:
            watch([session])
        assert session.loss is None
        client.answer(1)
        await_all([session])
        assert (session.answers, session.loss.kind, session.loss.reason) == (
            [],
            "crash",
            Reason.OUT_OF_MEMORY,
        )


@pytest.mark.docker
@pytest.mark.slow
def test_a_slow_leak_is_restarted_for_memory_with_no_timeout(runs):
    lineup = (Package.of({"bot.py": LEAK}), load_package(find_bot("random").path))
    settings = Settings(limits=Limits(memory=64 * MIB, tables=1, time_bank=0, start_time=60))
    with Worker() as worker:
        result = worker.play(Block(lineup, settings, "docker", "seed", "", range(8), seconds=600))
    faults = [fault for game in result.records for fault in game.faults]
    assert {fault.kind for fault in faults} == {"crash"}
    assert all("memory limit of 64MiB" in fault.cause for fault in faults)
