"""Whose fault it is when a running bot ends, and what happens when Docker refuses to pause one."""

import signal

import pytest
from docker import APIClient
from docker.errors import APIError

from arena.config.settings import ContainerOptions, Limits
from arena.errors import InputError, MachineError
from arena.referee.session import Session, await_all
from arena.sandbox import host_memory
from arena.sandbox.blame import Reason, build_error, ending
from arena.sandbox.docker.daemon import connect
from tests.sandbox.starting import script, started
from tests.sandbox.test_both_kinds import OBEDIENT, tell
from tests.sandbox.traces import in_docker

BLOWS = {
    "kill": lambda api, container: api.kill(container),
    "remove": lambda api, container: api.remove_container(container, force=True),
    "stop": lambda api, container: api.stop(container, timeout=60),
    "restart": lambda api, container: api.restart(container, timeout=0),
    "pause": lambda api, container: api.pause(container),
}
POLITE = script("""
import signal
signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
line.sendall(b".")
time.sleep(600)
""")


@pytest.fixture
def host_runs_out(tmp_path, monkeypatch):
    """Writes what the kernel counts when it kills for memory."""

    def count(kills, waits):
        (tmp_path / "vmstat").write_text(f"allocstall_dma 0\nallocstall_normal {waits}\noom_kill {kills}\n")

    monkeypatch.setattr(host_memory, "ACCOUNTS", str(tmp_path / "vmstat"))
    count(0, 0)
    return count


def test_what_is_unknown_is_the_machines():
    assert not isinstance(build_error(Reason.UNKNOWN, "no such package"), InputError)
    with pytest.raises(MachineError):
        ending(Reason.UNKNOWN, "exited with code 1")


@pytest.mark.docker
@pytest.mark.parametrize("blow", BLOWS)
def test_a_blow_from_outside_is_not_the_bots_fault(launchers, runs, blow):
    with started(launchers, POLITE, "docker") as (sandbox, line), connect() as api:
        line.recv(1)
        BLOWS[blow](api, in_docker(runs)[0])
        with pytest.raises(MachineError):
            sandbox.exit_cause(wait=0.01)
    assert in_docker(runs) == []


@pytest.mark.docker
@pytest.mark.parametrize("blow", ["kill", "remove", "pause"])
def test_a_blow_during_the_start_is_not_the_bots_fault(launchers, runs, blow):
    silent = script("", **{"main.py": "import time; time.sleep(600)"})
    limits = Limits(start_time=0.2)
    session = Session(launchers.get(silent, "docker", limits, ContainerOptions()), launchers.folder, limits)
    with connect() as api:
        BLOWS[blow](api, in_docker(runs)[0])
    with pytest.raises(MachineError):
        await_all([session])
    session.stop()


def test_a_kill_by_a_machine_that_is_out_of_memory_is_not_the_bots_fault(launchers, kind, host_runs_out):
    with started(launchers, OBEDIENT, kind) as (sandbox, line):
        host_runs_out(kills=1, waits=9)
        tell(line, f"os.kill(os.getpid(), {signal.SIGKILL:d})")
        with pytest.raises(MachineError, match="the machine ran out of memory"):
            sandbox.exit_cause(wait=60)


@pytest.mark.parametrize(
    ("order", "waits", "reason"),
    [
        ("os.kill(os.getpid(), 9)", 0, Reason.KILLED),
        ("x = b'x' * 2**27; time.sleep(600)", 9, Reason.OUT_OF_MEMORY),
    ],
)
def test_a_bot_cannot_pass_its_own_end_off_as_the_machines(
    launchers, kind, host_runs_out, order, waits, reason
):
    with started(launchers, OBEDIENT, kind, Limits(memory=2**25)) as (sandbox, line):
        host_runs_out(kills=1, waits=waits)
        tell(line, order)
        assert sandbox.exit_cause(wait=60).reason is reason


@pytest.mark.docker
def test_a_refused_pause_is_reported_at_once_and_the_bot_can_be_stopped(launchers, runs, monkeypatch):
    def refuse(*_):
        raise APIError("500", explanation="cgroups are not available")

    looks, inspect = [], APIClient.inspect_container
    with started(launchers, OBEDIENT, "docker") as (sandbox, line):
        monkeypatch.setattr(APIClient, "pause", refuse)
        monkeypatch.setattr(APIClient, "inspect_container", lambda *given: looks.append(1) or inspect(*given))
        with pytest.raises(MachineError, match="cgroups are not available"):
            sandbox.pause()
        assert len(looks) == 1
        sandbox.resume()
        assert tell(line, "pass") == b"."
    assert in_docker(runs) == []
