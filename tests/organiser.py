"""The real commands and the real store in this process, with no sandboxes: the engine plays for the bots."""

import csv
import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace

import pytest

from arena.cli.app import main
from arena.execution.block import BlockResult
from arena.execution.pool.inline import InlinePool
from arena.execution.worker.records import unplayed
from arena.record.game import Fault
from tests.store.playing import play

BLOCK_GAMES = 8
EAGER = """\
from arena_sdk import Bot

class Eager(Bot):
    def play(self, turn):
        return self.rng.choice(turn.plays) if turn.plays else turn.default
"""


def write_bots(folder, *names, habit=""):
    """`habit` tells `stand_in` how the bot plays: `crash`, `timeout`, `prints` or `never starts`."""
    for name in names:
        (folder / f"{name}.py").write_text(f"# {name}: {habit}\n{EAGER}")


def write_ladder(folder, bots, **keys):
    keys = {"bots": [f"./{name}.py" for name in bots], "seed": "7", "sandbox": "process", "games": 10, **keys}
    (folder / "ladder.yaml").write_text("".join(f"{key}: {json.dumps(keys[key])}\n" for key in keys))


def stand_in(block):
    """Plays a block as a worker would."""
    habits = [
        package.files()["bot.py"].decode().split("\n")[0].partition(": ")[2] for package in block.lineup
    ]
    if block.walkover:
        return BlockResult([unplayed(number, block) for number in block.numbers], 0.0, ("",) * len(habits))
    if "never starts" in habits:
        broken = habits.index("never starts")
        output = tuple("ImportError: no such module\n" * (at == broken) for at in range(len(habits)))
        fault = Fault(0, "crash", 0, 0, "it did not start")
        return BlockResult([], 0.01, output, given_up={broken: fault.cause}, failed_starts={broken: fault})
    key = block.seed + block.match_key
    records = [play(number, block.settings, key) for number in block.numbers[:BLOCK_GAMES]]
    for position, habit in enumerate(habits):
        if habit in ("crash", "timeout"):
            records = [_forfeited(record, record.seating.index(position), habit) for record in records]
    return BlockResult(records, 2.0, tuple("thinking\n" * 99 * (habit == "prints") for habit in habits))


def _forfeited(record, seat, kind):
    fault = Fault(seat, kind, 1, 0, "it failed", "Traceback (most recent call last):\nKeyError: 'hand'")
    return record._replace(winner=1 - seat, places=(2 - seat, 1 + seat), faults=(fault,))


class Organiser:
    """Call it with a command's arguments. `blocks`, `played` and `checked` tell what its worker has done."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.blocks = []
        self.checked = []
        self.played = 0
        self._pending = None
        self._monkeypatch = monkeypatch
        monkeypatch.chdir(folder)
        monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: InlinePool(self._play))
        monkeypatch.setattr("arena.ladder.run._POLL_SECONDS", 0)

    def __call__(self, *arguments, code=0):
        self._monkeypatch.setattr(sys, "argv", ["arena", *map(str, arguments)])
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
            main()
        assert ended.value.code == code, out.getvalue() + err.getvalue()
        return SimpleNamespace(stdout=out.getvalue(), stderr=err.getvalue())

    def ladder(self, bots, **keys):
        write_bots(self.folder, *(name for name in bots if not (self.folder / f"{name}.py").exists()))
        write_ladder(self.folder, bots, **keys)

    def run(self, *arguments):
        """The JSON of `arena run`, with its notices."""
        done = self("run", "--json", *arguments)
        return json.loads(done.stdout) | {"notices": done.stderr}

    def grades(self):
        sheet = self("standings", "--csv", "-").stdout.lstrip("\ufeff")
        return {row["name"]: row for row in csv.DictReader(io.StringIO(sheet))}

    def games(self):
        return [json.loads(line) for line in self("export", "-").stdout.splitlines()]

    def after_games(self, games, action):
        """Calls `action` once, during the first block that begins after so many games."""
        self._pending = games, action

    def _play(self, block):
        if block.check:
            self.checked.append(block)
            return stand_in(block)
        if self._pending and self.played >= self._pending[0]:
            action, self._pending = self._pending[1], None
            action()
        result = stand_in(block)
        self.blocks.append(block)
        self.played += len(result.records)
        return result
