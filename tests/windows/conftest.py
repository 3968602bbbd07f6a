"""These run on Windows alone, where `make platforms` copies this folder. So they import no other tests."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

ARENA = Path(sys.executable).with_name("arena.exe")
# The clocks are loose enough for an emulator on a busy machine.
LIMITS = "{move_time: 5s, time_bank: 1min, start_time: 2min}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The user's folders have a space and letters beyond the code page in their names, as many have."""
    if sys.platform != "win32":
        pytest.skip("this is not Windows: see `make platforms`")
    for name in ("TEMP", "TMP", "LOCALAPPDATA", "APPDATA", "work"):
        place = tmp_path / "Zoë Ж" / name
        place.mkdir(parents=True)
        monkeypatch.setenv(name, str(place))
    monkeypatch.chdir(place)
    Path("ladder.yaml").write_text(f"bots: [random]\ngames: 20\nsandbox: process\nlimits: {LIMITS}\n")
    return place


@pytest.fixture
def arena():
    def run(*arguments, code=0, stdin="", cwd=None):
        command = [ARENA, *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, text=True, errors="replace")
        assert done.returncode == code, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def start(folder):
    """Starts the arena in a hidden console of its own, with its output in said.txt."""
    import psutil

    started = []

    def start(*arguments):
        with (folder / "said.txt").open("wb") as said:
            options = {"stdout": said, "stderr": said, "creationflags": subprocess.CREATE_NO_WINDOW}
            started.append(psutil.Popen([ARENA, *map(str, arguments)], env=os.environ, **options))
        return started[-1]

    yield start
    for process in started:
        with suppress(psutil.Error):
            for each in [*process.children(recursive=True), process]:
                each.kill()


@pytest.fixture
def until():
    def until(condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            assert time.monotonic() < deadline, Path("said.txt").read_text(errors="replace")
            time.sleep(0.1)
        return found

    return until


@pytest.fixture
def press_ctrl_c():
    """In the console of a process from `start`, so all that share that console get it."""
    script = """
import ctypes, sys
kernel = ctypes.windll.kernel32
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""

    def press(process):
        command = [sys._base_executable, "-c", script, str(process.pid)]
        subprocess.run(command, creationflags=subprocess.DETACHED_PROCESS, check=True)

    return press


@pytest.fixture
def write_bot():
    """A bot that runs these lines in each turn, and then plays a card if it can."""

    def write(name, *lines):
        body = "".join(f"        {line}\n" for line in lines)
        Path(name).mkdir(exist_ok=True)
        Path(name, "bot.py").write_text(
            "import os, subprocess, sys, time\nfrom arena_sdk import Bot\n\n\n"
            f"class Mine(Bot):\n    def play(self, turn):\n{body}"
            "        return turn.plays[0] if turn.plays else turn.default\n",
            encoding="utf-8",
        )

    return write
