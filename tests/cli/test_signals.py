"""Ctrl-C, SIGTERM and SIGHUP, sent to real processes."""

import fcntl
import json
import os
import pty
import signal
import subprocess
import sys
import termios
import tomllib
from contextlib import contextmanager
from pathlib import Path
from signal import SIGHUP, SIGINT, SIGTERM

import httpx
import pytest

from tests.ladder.live import PATIENT, LiveLadder, children, is_running, wait_for
from tests.organiser import write_bots, write_ladder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the processes are found in /proc")

PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@contextmanager
def started(folder, *arguments, before=(), **options):
    command = [*before, sys.executable, "-m", "arena", *map(str, arguments)]
    with subprocess.Popen(command, cwd=folder, **PIPES | options) as process:
        try:
            yield process
        finally:
            process.kill()


def write_league(folder):
    write_bots(folder, "a", "b")
    write_ladder(
        folder, "ab", limits=PATIENT, format={"kind": "continuous", "cap": 20, "until": "2999-01-01"}
    )


def is_waiting(folder):
    progress = folder / ".arena/ladder.yaml.progress"
    return progress.exists() and "Waiting" in progress.read_text()


def store_files(folder):
    return [path.name for path in (folder / ".arena").glob("*.sqlite*")]


def test_a_terminated_run_leaves_all_its_games_in_one_file_and_nohup_is_respected(tmp_path, organiser):
    write_league(tmp_path)
    with started(tmp_path, "run", "--workers", 1, before=["nohup"]) as run:
        wait_for(lambda: is_waiting(tmp_path))
        workers = children(run.pid)
        run.send_signal(SIGHUP)
        run.send_signal(SIGTERM)
        notices = run.communicate()[1]
    assert run.returncode == 143
    assert notices.endswith("`arena run` continues from here.\n")
    assert not any(map(is_running, workers))
    assert store_files(tmp_path) == ["ladder.yaml.sqlite"]

    (tmp_path / "ladder.yaml").rename(tmp_path / "cup.yaml")
    (tmp_path / ".arena/ladder.yaml.sqlite").rename(tmp_path / ".arena/cup.yaml.sqlite")
    assert json.loads(organiser("verify", "--ladder", "cup.yaml", "--json").stdout)["games"] == 20


def test_a_run_ends_cleanly_when_its_terminal_is_gone(tmp_path):
    write_league(tmp_path)
    window, terminal = pty.openpty()
    options = dict.fromkeys(("stdin", "stdout", "stderr"), terminal) | {
        "env": os.environ | {"TERM": "xterm"},
        "start_new_session": True,
        "preexec_fn": lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    }
    with started(tmp_path, "run", "--workers", 1, **options) as run:
        os.close(terminal)
        shown = b""
        while b"Waiting" not in shown:
            shown += os.read(window, 4096)
        os.close(window)
        assert run.wait() == 129
    assert store_files(tmp_path) == ["ladder.yaml.sqlite"]


def test_more_signals_do_not_cut_the_clean_up_short(tmp_path):
    ladder = LiveLadder(tmp_path)
    with ladder.held("--workers", 1) as run:
        left = [*children(run.pid), *ladder.held_bots()]
        os.kill(left[0], signal.SIGSTOP)  # The clean-up now waits for this worker.
        try:
            run.send_signal(SIGTERM)
            wait_for(lambda: store_files(tmp_path) == ["ladder.yaml.sqlite"])
            for number in (SIGINT, SIGHUP, SIGTERM):
                run.send_signal(number)
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(0.5)
        finally:
            os.kill(left[0], signal.SIGCONT)
        notices = run.communicate()[1]
    assert (run.returncode, "Traceback" in notices) == (143, False)
    assert not any(map(is_running, left))


@pytest.mark.parametrize("number", [SIGTERM, SIGHUP])
def test_serve_ends_quietly(tmp_path, number):
    write_league(tmp_path)
    with started(tmp_path, "serve", "--port", 0) as server:
        address = server.stdout.readline().split()[-1]
        assert httpx.get(address, timeout=60, trust_env=False).is_success
        server.send_signal(number)
        assert server.communicate()[1] == "Press Ctrl-C to stop.\n"
    assert server.returncode == 128 + number


@pytest.mark.slow
def test_a_terminated_comparison_keeps_its_games(tmp_path, organiser):
    bots = ("compare", "random", "random", "--sandbox", "process", "--margin", 0, "--state", "state.json")
    state = tmp_path / "state.json"
    with started(tmp_path, *bots, "--workers", 1, "--max-games", 10**8) as compare:
        empty = wait_for(lambda: state.exists() and state.read_text())
        wait_for(lambda: state.read_text() != empty)
        compare.send_signal(SIGTERM)
        notices = compare.communicate()[1]
    kept = json.loads(organiser(*bots, "--max-games", 1, "--json").stdout)["games"]
    assert (compare.returncode, os.listdir(tmp_path)) == (143, ["state.json"])  # noqa: PTH208
    assert f"Stopped after {kept:,} games" in notices


def test_a_terminated_command_removes_its_draft(tmp_path):
    arguments = ("random", "random", "--sandbox", "process", "--games", 10**6, "--replays", "games.jsonl")
    with started(tmp_path, "match", *arguments, "--workers", 1) as match:
        assert "--seed" in wait_for(lambda: match.stderr.readline().partition("again")[2])
        assert any(tmp_path.iterdir())
        match.send_signal(SIGHUP)
        assert match.wait() == 129
    assert not any(tmp_path.iterdir())


# The console script, with a Ctrl-C as it begins to import a module.
INTERRUPTED_IMPORT = """
import pkgutil, signal, sys, time

def directly():
    signal.raise_signal(signal.SIGINT)

def as_another_error():
    try:
        directly()
    except KeyboardInterrupt:
        sys.excepthook(*sys.exc_info())
    raise ImportError

def in_a_finaliser():
    type("Doomed", (), {"__del__": lambda _: directly()})()
    time.sleep(200)

script, module, how = sys.argv[1:]
sys.addaudithook(lambda event, about: event == "import" and about[0] == module and globals()[how]())
sys.argv[1:] = ["--help"]
pkgutil.resolve_name(script)()
"""


@pytest.mark.parametrize(
    ("module", "how"),
    [
        ("arena.cli.signals", "directly"),
        ("typer", "directly"),
        ("typer", "as_another_error"),
        ("typer", "in_a_finaliser"),
    ],
)
def test_ctrl_c_during_the_first_imports(module, how):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    command = [sys.executable, "-c", INTERRUPTED_IMPORT, project["scripts"]["arena"], module, how]
    done = subprocess.run(command, **PIPES)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_the_api_leaves_the_signals_to_its_caller(tmp_path):
    write_bots(tmp_path, "a", "b")
    write_ladder(tmp_path, "ab", limits=PATIENT, games=2)
    script = """if True:
        import signal
        handlers = lambda: tuple(map(signal.getsignal, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)))
        seen = {handlers()}
        from arena import api
        api.Ladder().run(workers=1, progress=lambda _: seen.add(handlers()))
        print(len(seen | {handlers()}))
    """
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path) == b"1\n"
