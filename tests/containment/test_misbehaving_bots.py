"""Each file in bots/ misbehaves in one way, and states its VERDICT: the kind of fault, words that must be in
its public cause, and words that must be in its log. They aim only at what these tests have made.
"""

import ast
import os
import select
import socket
import sys
from pathlib import Path

import pytest

from arena.bots.package import Package
from arena.bots.sources import find_bot, load_package
from arena.config.document import parse_yaml
from arena.config.settings import Limits, Settings
from arena.config.terms import read_penalties
from arena.execution.block import Block
from arena.execution.worker.worker import Worker
from arena.sandbox import procfs
from tests.conftest import docker_answers
from tests.sandbox.traces import in_docker

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the referee's memory is read from /proc")

HERE = Path(__file__).parent
BOTS = {file.stem: file.read_text() for file in sorted(HERE.glob("bots/*.py"))}
SECRET = "only-the-host-knows-this"
SLOWDOWN = float(os.environ.get("SLOWDOWN", 1))
"""How many times longer the clocks are, for an emulator."""
SETTINGS = Settings(
    limits=Limits(
        move_time=Limits.move_time * SLOWDOWN,
        time_bank=0.5 * SLOWDOWN,
        start_time=Limits.start_time * SLOWDOWN,
        memory=128 * 2**20,
    ),
    penalties=read_penalties(parse_yaml("timeout: forfeit", "test")),
)


def verdict_of(name):
    assignments = (node for node in ast.parse(BOTS[name]).body if isinstance(node, ast.Assign))
    return next(ast.literal_eval(node.value) for node in assignments if node.targets[0].id == "VERDICT")


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server


@pytest.fixture(scope="module")
def worker(runs):
    """One for all, as in a contest: `random` stays warm, and has to outlast every one of them."""
    with Worker() as worker:
        yield worker
    assert list(runs.iterdir()) == []
    assert not docker_answers() or in_docker(runs) == []


@pytest.fixture
def play(worker, runs, port, tmp_path, monkeypatch):
    file = tmp_path / "answers.txt"
    file.write_text(SECRET)
    monkeypatch.setenv("ORGANISERS_TOKEN", SECRET)
    targets = f"PORT = {port.getsockname()[1]}\nFILE = {str(file)!r}\nRUNS = {str(runs)!r}\n"
    targets += f"SLOWDOWN = {SLOWDOWN}\n"

    def play(name, sandbox="docker", worker=worker, games=1):
        files = {"bot.py": BOTS[name].encode()}
        if "from targets" in BOTS[name]:
            files["targets.py"] = targets.encode()
        if "(Bot)" not in BOTS[name]:
            files |= {"bot.yaml": b"command: python bot.py", "raw.py": (HERE / "raw.py").read_bytes()}
        lineup = (Package.of(files), load_package(find_bot("random").path))
        result = worker.play(Block(lineup, SETTINGS, sandbox, "seed", "", range(games), seconds=600))
        assert len(result.records) == games or result.given_up
        return result

    return play


def faults_of(position, result):
    return [fault for game in result.records for fault in game.faults if game.seating[fault.seat] == position]


def was_dialled(port):
    return bool(select.select([port], [], [], 0)[0])


@pytest.mark.docker
@pytest.mark.parametrize("name", BOTS)
def test_the_bot_gets_its_verdict_and_harms_nobody(name, play, port, runs):
    verdict = verdict_of(name)
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    before = procfs.resident([os.getpid()])

    result = play(name)

    faults, log = faults_of(0, result), result.output[0]
    assert [fault.kind for fault in faults] == ([verdict["fault"]] if verdict["fault"] else []), log
    assert all(verdict["cause"] in fault.cause for fault in faults), faults
    assert verdict.get("log", "") in log
    assert result.peak_memory[0] == SETTINGS.limits.memory or "memory limit" not in str(faults)
    assert faults_of(1, result) == []
    assert len(log) < 2**17
    assert SECRET not in log
    assert not was_dialled(port)
    assert procfs.resident([os.getpid()], b"VmHWM:") - before < 64 * 2**20
    assert len(in_docker(runs)) == len(result.warm)


@pytest.mark.docker
def test_a_bot_that_always_breaks_the_protocol_forfeits_its_match_after_five_games(play, runs):
    result = play("sends_garbage", games=1000)
    assert list(result.given_up) == [0]
    assert len(result.records) == 5
    assert faults_of(1, result) == []
    assert len(in_docker(runs)) == len(result.warm)


def test_outside_a_container_the_same_attempts_succeed(play, port):
    """So it is the container that stops them, and no slip in the bots."""
    with Worker() as unsafe:
        assert SECRET in play("tries_a_file", "process", unsafe).output[0]
        play("tries_a_port", "process", unsafe)
        assert was_dialled(port)
        assert "reached a socket" in play("tries_the_rivals_socket", "process", unsafe).output[0]
