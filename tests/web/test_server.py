import signal
import subprocess
import sys

import httpx
import pytest

from arena.errors import InputError
from arena.web.server import Server


def test_arena_serve_listens_on_loopback_until_it_is_interrupted(ladder):
    command = [sys.executable, "-m", "arena", "serve", "--port", "0", "--ladder", ladder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            assert httpx.get(f"{address}api/standings", timeout=60, trust_env=False).json()["games"] == 90
            link = process.stdout.readline().split()[-1]
            with httpx.Client(timeout=60, trust_env=False, follow_redirects=True) as client:
                assert "tardy" not in client.get(address).text
                assert "tardy" in client.get(link).text
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            later = process.stdout.read() + process.stderr.read()
            assert "Traceback" not in later
            assert "secret=" not in later
        finally:
            process.kill()


def test_arena_serve_needs_a_ladder(arena):
    assert "ladder.yaml" in arena("serve", "--port", "0", code=2).stderr


@pytest.mark.parametrize(("host", "shared"), [("localhost", False), ("0.0.0.0", True)])
def test_any_address_but_loopback_is_shared(ladder, host, shared):
    with Server(ladder, host, 0) as made:
        assert made.shared is shared


def test_a_port_in_use_is_refused_if_it_was_asked_for_and_else_passed_over(ladder, monkeypatch):
    with Server(ladder, "127.0.0.1", 0) as first:
        taken = httpx.URL(first.address).port
        with pytest.raises(InputError, match=f"port {taken} is in use"):
            Server(ladder, "127.0.0.1", taken)
        monkeypatch.setattr("arena.web.listening.USUAL_PORTS", [taken, 0])
        with Server(ladder, "127.0.0.1", None) as second:
            assert second.address != first.address


@pytest.mark.parametrize("host", ["", " ", "\u00e9" * 70])
def test_a_host_that_is_no_address_is_refused(ladder, host):
    with pytest.raises(InputError, match="--host"):
        Server(ladder, host, 0)
