"""What the referee counts on, whichever kind of sandbox it has."""

import json
import shutil
import subprocess
import sys
import time

import pytest

from arena.bots.package import Package
from arena.config.settings import Limits
from arena.sandbox.process.output import DROPPED, OUTPUT_BYTES
from tests.sandbox.starting import last_words, script, started
from tests.sandbox.traces import eventually

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's accounts of processes")

OBEDIENT = script("for order in line.makefile(): exec(order); line.sendall(b'.')")


def tell(line, order):
    line.sendall(order.encode() + b"\n")
    return line.recv(1)


def test_a_bot_has_scratch_space_and_none_of_the_hosts_environment(launchers, kind, monkeypatch):
    monkeypatch.setenv("ORGANISERS_TOKEN", "secret")
    with started(launchers, OBEDIENT, kind, Limits(cpus=1.5)) as (sandbox, line):
        assert tell(line, "open(os.path.expanduser('~/note'), 'w').close()")
        assert tell(line, "import json; print(json.dumps(dict(os.environ)))")
        environment = json.loads(eventually(sandbox.output))
    assert "ORGANISERS_TOKEN" not in environment
    assert environment["OMP_NUM_THREADS"] == environment["OPENBLAS_NUM_THREADS"] == "2"


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("sys.exit(3)", "exited with code 3"),
        ("os.abort()", "was killed by SIGABRT"),
        pytest.param(
            "hoard = b'x' * 2**27; time.sleep(600)", "exceeding its memory limit of 32MiB", marks=on_linux
        ),
    ],
)
def test_the_cause_of_an_end_is_named_and_the_last_words_are_kept(launchers, kind, order, cause):
    with started(launchers, OBEDIENT, kind, Limits(memory=2**25)) as (sandbox, line):
        assert sandbox.exit_cause() is None
        tell(line, f"print('so long', file=sys.stderr); {order}")
        assert cause in sandbox.exit_cause(wait=60).text
        sandbox.pause()
    assert sandbox.output() == "so long\n"


def test_output_comes_once_and_only_its_newest_part_is_kept(launchers, kind):
    with started(launchers, OBEDIENT, kind) as (sandbox, line):
        for word in ("one", "two"):
            tell(line, f"sys.stdout.write('{word}\\n')")
            assert eventually(sandbox.output) == f"{word}\n"
        tell(line, "print(('x' * 999 + '\\n') * 500 + 'the end'); sys.exit()")
        sandbox.exit_cause(wait=60)
    printed = sandbox.output()
    assert printed.endswith("the end\n")
    assert DROPPED in printed
    assert len(printed) <= 3 * OUTPUT_BYTES


@on_linux
def test_cpu_time_and_memory_are_counted_and_a_paused_bot_does_nothing(launchers, kind):
    with started(launchers, OBEDIENT, kind) as (sandbox, line):
        before = sandbox.usage()
        tell(line, "hoard = b'x' * 2**25; until = time.process_time() + 0.1")
        tell(line, "while time.process_time() < until: pass")
        assert sandbox.usage().cpu - before.cpu > 0.08
        assert 2**25 < sandbox.memory()[0] <= sandbox.memory()[1]

        sandbox.pause()
        line.sendall(b"woke = time.time(); line.sendall(str(woke).encode())\n")
        time.sleep(0.2)
        resumed = time.time()
        sandbox.resume()
        assert float(line.recv(100).rstrip(b".")) >= resumed


def test_stopping_a_bot_ends_a_child_that_left_its_session(launchers, kind):
    with started(launchers, OBEDIENT, kind) as (sandbox, line):
        tell(line, "if not os.fork(): os.setsid(); os.fork() and os._exit(0); time.sleep(600)")
        sandbox.stop()
        assert line.recv(1) == b""  # The child held the connection too.
        assert sandbox.exit_cause().text == "was stopped"


@on_linux
def test_a_process_is_held_to_its_count_of_processes(launchers):
    with started(launchers, OBEDIENT, "process", Limits(processes=8)) as (sandbox, line):
        tell(line, "for _ in range(10): os.posix_spawnp('sleep', ['sleep', '600'], {})")
        assert "limit of 8 processes" in sandbox.exit_cause(wait=60).text


IN_C = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
int main(int count, char **words) {
    struct sockaddr_un referee = {.sun_family = AF_UNIX};
    strcpy(referee.sun_path, getenv("ARENA_REFEREE") + strlen("unix://"));
    printf("%s %c\n", words[1], fgetc(fopen("data", "r")));
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&referee, sizeof referee);
}
"""


@on_linux
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_static_binary_runs_in_its_own_folder(launchers, kind, tmp_path):
    subprocess.run(["cc", "-static", "-xc", "-", "-o", tmp_path / "a"], input=IN_C.encode(), check=True)
    files = {"mine": (tmp_path / "a").read_bytes(), "data": b"7", "bot.yaml": b"command: mine 'two words'"}
    assert last_words(launchers, Package.of(files), kind) == "two words 7\n"
