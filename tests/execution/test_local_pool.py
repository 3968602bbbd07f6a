import os
import signal
import subprocess
import sys

import pytest

from arena.execution.pool.local import usable_cores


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
