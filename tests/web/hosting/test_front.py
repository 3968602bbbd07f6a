"""The real process, as the runner starts and stops it."""

import os
import signal
import subprocess
import sys
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from arena.config.ladder import load_ladder
from arena.errors import MachineError
from arena.host.database import host_folder
from arena.web.hosting.front import Front
from tests.sandbox.traces import eventually
from tests.web.hosting.hosts import Host
from tests.web.ladders import empty_ladder

RUNNER = """
import signal, sys
from pathlib import Path
from arena.config.ladder import load_ladder
from arena.web.hosting.front import Front

signal.signal(signal.SIGINT, lambda *_: print("interrupted", flush=True))
front = Front("127.0.0.1", 0, None, False)
front.serve(load_ladder(Path(sys.argv[1])))
print(front.address, flush=True)
sys.stdin.read()
"""


def test_it_shows_the_runners_ladder_and_is_started_again_when_it_dies(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.web.hosting.front._RESTART_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "random.py").write_text("raise SystemExit('a bot was imported')")
    host = Host(empty_ladder(tmp_path, "name: Spring"))
    token, ladder = host.invite("Otter"), load_ladder(host.ladder)
    host.ladder.write_text("[a broken edit")
    with Front("127.0.0.1", 0, None, False) as front:
        host.address = front.address
        front.serve(ladder)
        assert "Spring" in host.ask("").text
        front.serve(ladder := replace(ladder, name="Autumn"))
        eventually(lambda: "Autumn" in host.ask("").text)
        with host.begin_upload(token, "Content-Length: 9"):
            eventually(host.spool)
            os.kill(first := front.pid, signal.SIGKILL)
            eventually(lambda: front.serve(ladder) or front.pid != first)
        assert "Autumn" in host.ask("").text
        assert not host.spool()
    with pytest.raises(ProcessLookupError):
        os.kill(front.pid, 0)


def test_it_outlives_a_ctrl_c_but_not_its_runner_and_frees_the_port(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.web.hosting.front._PORT_SECONDS", 60)
    host = Host(empty_ladder(tmp_path))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", RUNNER, host.ladder], start_new_session=True, **pipes
    ) as runner:
        host.address = runner.stdout.readline().strip()
        os.killpg(runner.pid, signal.SIGINT)
        assert runner.stdout.readline() == "interrupted\n"
        assert all(host.ask("").is_success for _ in range(20))
        runner.kill()
        with Front("127.0.0.1", urlsplit(host.address).port, None, False) as front:
            assert front.address == host.address


@pytest.mark.slow
def test_a_process_that_cannot_start_is_an_error_with_its_cause(tmp_path, capfd):
    host = Host(empty_ladder(tmp_path))
    host.invite("Otter")
    (host_folder(host.ladder) / "host.sqlite").write_text("not a database" * 99)
    with Front("127.0.0.1", 0, None, False) as front, pytest.raises(MachineError, match="did not start"):
        front.serve(load_ladder(host.ladder))
    assert "host.sqlite" in capfd.readouterr().err


def test_it_has_no_means_to_reach_docker():
    check = "import sys, arena.web.hosting.process; sys.exit('docker' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
