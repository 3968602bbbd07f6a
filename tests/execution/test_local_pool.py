import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from arena.bots.package import Package
from arena.config.settings import Settings
from arena.execution.block import Block
from arena.execution.pool.local import LocalPool, usable_cores
from tests.ladder.live import is_running, wait_for
from tests.organiser import EAGER


@pytest.mark.parametrize(("quota", "cores"), [("max 100000", 8), ("250000 100000", 3), ("9900000 100000", 8)])
def test_a_cpu_quota_lowers_the_number_of_workers(tmp_path, monkeypatch, quota, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    (tmp_path / "cpu.max").write_text(quota)
    assert usable_cores(tmp_path / "cpu.max") == cores


ENDED_WHILE_IMPORTING = """
import signal, socket, sys
from multiprocessing.connection import Connection
from arena.execution.pool.worker_process import serve

class LikeNumpy:
    def find_spec(self, name, *_):
        if name == "numpy":
            try:
                signal.raise_signal(signal.SIGTERM)
            except BaseException as error:
                raise ImportError("Importing the numpy C-extensions failed.") from error

sys.meta_path.insert(0, LikeNumpy())
ours, theirs = socket.socketpair()
serve(Connection(theirs.detach()), share=1)
"""


def test_a_worker_that_is_ended_while_it_starts_prints_nothing():
    done = subprocess.run([sys.executable, "-c", ENDED_WHILE_IMPORTING], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (-signal.SIGTERM, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="the processes are found in /proc")
def test_a_worker_pauses_its_bots_while_it_waits_and_drops_one_that_the_run_has_let_go_of():
    def play(*lineup):
        pool.send("worker 1", 0, Block(lineup, Settings(), "process", "seed", "", range(1)))
        return wait_for(lambda: pool.receive(1))[0].outcome.output[0].strip()

    source = EAGER + "    def on_start(self, start): print(__import__('os').getpid())\n"
    old, new = (Package.of({"bot.py": f"# {version}\n{source}".encode()}) for version in (1, 2))
    with closing(LocalPool(1)) as pool:
        process = play(old, new)
        wait_for(lambda: "(stopped)" in Path(f"/proc/{process}/status").read_text(), seconds=30)
        folder = Path(f"/proc/{process}/cwd").resolve()
        del old
        play(new, new)

        assert not is_running(process)
        assert not folder.exists()
