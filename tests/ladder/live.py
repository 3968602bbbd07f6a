"""A real `arena run` in the background, which a test can hold still at a known point and then harm."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from arena.record.packing import unpack_events
from arena.store.store import Store
from tests.organiser import EAGER, write_bots, write_ladder

GAMES = 30
PATIENT = {"move_time": "200s", "start_time": "200s"}
"""Limits under which a bot may be held, and a loaded machine causes no timeout."""

# It plays as the other bots do. In a container it sees no such folder, and is never held.
_HELD = """
import os, pathlib, time

GATE = pathlib.Path(GATE_FOLDER)

class Held(Bot):
    def play(self, turn):
        while (GATE / "shut").exists():
            (GATE / str(os.getpid())).touch()
            time.sleep(0.05)
        return self.rng.choice(turn.plays) if turn.plays else turn.default
"""


def wait_for(condition, seconds=200):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain"
        time.sleep(0.1)
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def children(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [int(child) for task in tasks for child in (task / "children").read_text().split()]


class LiveLadder:
    """Three bots, of which `c` waits while the gate is shut."""

    def __init__(self, folder, **keys):
        self.folder = folder
        self._gate = folder / "gate"
        self._gate.mkdir()
        write_bots(folder, "a", "b")
        held = _HELD.replace("GATE_FOLDER", repr(str(self._gate)))
        (folder / "c.py").write_text(EAGER.partition("\n")[0] + held)
        write_ladder(folder, keys.pop("bots", "abc"), **{"games": GAMES, "limits": PATIENT, **keys})

    @contextmanager
    def running(self, *arguments, env=None):
        command = [sys.executable, "-m", "arena", "run", "--json", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=self.folder, env=os.environ | (env or {}), **pipes) as run:
            try:
                yield run
            finally:
                run.kill()

    @contextmanager
    def held(self, *arguments, env=None):
        """A run that has stored some games, and is in the middle of others."""
        for mark in self._gate.iterdir():
            mark.unlink()
        (self._gate / "shut").touch()
        with self.running(*arguments, env=env) as run:
            wait_for(lambda: run.poll() is not None or (self.held_bots() and self.stored()))
            assert run.poll() is None, run.stderr.read()
            yield run

    def held_bots(self):
        return [int(mark.name) for mark in self._gate.iterdir() if mark.name != "shut"]

    def release(self):
        (self._gate / "shut").unlink(missing_ok=True)

    def finish(self, *arguments, env=None):
        """Runs to the end, and gives the standings."""
        self.release()
        with self.running(*arguments, env=env) as run:
            return standings_of(run)[0]

    def stored(self):
        with Store.for_reading(self.folder / "ladder.yaml") as store:
            return sum(match.tally.finished for match in store.matches.all())

    def games(self):
        """All that each game holds but its timings and its kind of sandbox, by match and number."""
        with Store.for_reading(self.folder / "ladder.yaml") as store:
            return {
                (match.key, game.number): (game.seating, game.places, game.faults, unpack_events(game.events))
                for match in store.matches.all()
                for batch in store.games.batches(match)
                for game in batch
            }


def standings_of(run):
    """Waits for a run to end well. Gives its standings, without the timings, and its notices."""
    out, notices = run.communicate(timeout=200)
    assert run.returncode == 0, notices
    keys = ("bot", "games", "wins", "rating", "rating_low", "rating_high", "faults")
    return [[row[key] for key in keys] for row in json.loads(out)["standings"]], notices
