"""However a run ends, no process stays, and the next run goes on."""

import json
import os
from pathlib import Path

import pytest


@pytest.fixture
def running(arena, write_bot, start, until, folder):
    """A run whose bot has started a child, and is slow while the file `slow` exists."""
    slow, started = folder / "slow", folder / "started"
    write_bot(
        "parent",
        f"if os.path.exists({str(slow)!r}):",
        f"    if not os.path.exists({str(started)!r}):",
        "        subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)'])",
        f"        open({str(started)!r}, 'w').close()",
        "    time.sleep(0.2)",
    )
    arena("submit", "parent", "--force")
    slow.touch()
    run = start("run")
    until(started.exists)
    family = run.children(recursive=True)
    assert any("time.sleep(300)" in " ".join(each.cmdline()) for each in family)

    yield run, family

    until(lambda: not any(each.is_running() for each in family), seconds=30)
    slow.unlink()
    arena("run")
    standings = json.loads(arena("standings", "--json").stdout)["standings"]
    assert [(row["games"], sum(row["faults"].values())) for row in standings] == [(20, 0)] * 2
    assert [path for path in Path(os.environ["TEMP"]).iterdir() if "arena" in path.name] == []


def test_ctrl_c_stops_it_cleanly(running, press_ctrl_c, arena):
    run, _ = running
    assert "already running" in arena("run", code=2).stderr
    press_ctrl_c(run)
    assert run.wait(30) == 130
    assert "Traceback" not in Path("said.txt").read_text()


@pytest.mark.parametrize("victim", ["the launcher", "the arena's Python"])
def test_a_killed_run_leaves_no_process(running, victim):
    run, family = running
    interpreters = [each for each in family if each.cmdline()[-1] == "run" and "venv" not in each.exe()]
    (run if victim == "the launcher" else interpreters[0]).kill()
