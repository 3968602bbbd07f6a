"""What the tests of release 0.1.0 share. They hold every later release to what that one offered and stored.

All in `samples/` was made by 0.1.0 (commit cc850a3), and is never remade or edited: it stands for the
programs and files that users have. If a test here fails, mend the code. A later release pins its additions
in samples of its own.

These tests know only the command. They pass over all that is added, and over all wording meant for people.
"""

import gzip
import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLES = Path(__file__).parent / "samples"

LIMITS = "{move_time: 1m, start_time: 2m}"
"""No bot runs out of time, however busy the machine is."""
TERMS = ("--sandbox", "process", "--limits", LIMITS)
LADDER_TERMS = f"sandbox: process\nlimits: {LIMITS}\nseed: released\n"

ODD_RULES = """{
    dealer: cut, missed_uno: gifts, stacking: any, seven_zero: true, jump_in: true, target: 60,
    max_turns: 70, max_rounds: 3, hand_size: 5,
    extra_cards: [
        {name: Storm, symbol: WX, effects: [others_draw 5, reverse, skip]},
        {name: Spy, symbol: WS, points: 30, effects: [peek, swap_hands]},
        {name: Boss, symbol: WB, effects: [order_draw 2, next_draws 1]},
        {name: Mixer, symbol: WM, effects: [shuffle_hands]}]}"""
"""Under these a few games have every kind of event but `refill`."""

EVENT_KINDS = """
    round cut deal flip color play draw pass accept skip reverse challenge see missed_uno give target swap
    peek rotate shuffle_hands hand refill fault forfeit out blocked score note
"""
_EVENT_KEYS = "kind seat card cards color uno jump_in reason target bluff count fault turn points text"
_GAME_KEYS = "id seats versions winner places scores turns played"
_ROW_KEYS = "bot version rank status games wins faults forfeits walkovers decisions"
_CHOICES = {"ending", "fault", "feat", "format", "sandbox", "status", "verdict"}
"""The keys whose values are words that a program tests for."""
_TYPES = {dict: "object", list: "list", str: "text", int: "integer", float: "number", bool: "boolean"}


def released(name):
    return json.loads((SAMPLES / f"{name}.json").read_text("utf-8"))


class User:
    """Runs the command in a folder that has the sample bots, on a machine that seems to have no Docker."""

    def __init__(self, folder):
        self.folder = folder
        self.env = os.environ | {"DOCKER_HOST": f"unix://{folder}/no-docker"}
        shutil.copytree(SAMPLES / "bots", folder, dirs_exist_ok=True)

    def __call__(self, *arguments, code=0):
        with self.started(*arguments, stderr=subprocess.PIPE) as process:
            output, notices = process.communicate()
        assert process.returncode == code, output + notices
        return output

    @contextmanager
    def started(self, *arguments, stderr=None):
        with subprocess.Popen(
            [sys.executable, "-m", "arena", *map(str, arguments)],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def json(self, *arguments, code=0):
        return json.loads(self(*arguments, "--json", code=code))

    def lines(self, *arguments):
        return [json.loads(line) for line in self(*arguments).splitlines()]

    def write(self, name, text):
        (self.folder / name).write_text(text, "utf-8")

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def restore(self, ladder):
        """Puts a sample ladder here, with its store."""
        shutil.copyfile(SAMPLES / "stores" / f"{ladder}.yaml", self.folder / "ladder.yaml")
        store = self.folder / ".arena" / "ladder.yaml.sqlite"
        store.parent.mkdir()
        store.write_bytes(gzip.decompress((SAMPLES / "stores" / f"{ladder}.sqlite.gz").read_bytes()))


def only(keys, value):
    return {key: value[key] for key in keys.split() if key in value}


def as_known(now, then):
    """`now` without the keys that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_known(now[key], value) for key, value in then.items() if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_known, now, then))
    return now


def digests(replays):
    """For each match, the number of games and a hash of all that happened in them, but times and luck."""
    matches, kinds = defaultdict(list), set(EVENT_KINDS.split())
    for replay in sorted(replays, key=lambda replay: replay["id"]):
        events = [only(_EVENT_KEYS, event) for event in replay["events"] if event["kind"] in kinds]
        matches[replay["match_key"]].append([only(_GAME_KEYS, replay), events])
    return {
        key: f"{len(games)} games, {hashlib.sha256(json.dumps(games).encode()).hexdigest()[:16]}"
        for key, games in sorted(matches.items())
    }


def counts(standings):
    """The whole numbers in each row."""
    return [only(_ROW_KEYS, row) for row in standings["standings"]]


def keys_of(value, path=""):
    """A line for each key, however deep, and each type that it has. Events are told apart by their kind."""
    choice = isinstance(value, str) and path.rpartition(".")[2] in _CHOICES
    found = {f"{path or '.'} {repr(value) if choice else _TYPES.get(type(value), 'null')}"}
    if isinstance(value, dict):
        found = found.union(*(keys_of(item, f"{path}.{key}") for key, item in value.items()))
    elif isinstance(value, list):
        for item in value:
            found |= keys_of(item, f"{path}[{item['kind'] if path.endswith('.events') else ''}]")
    return found


def missing_keys(name, value):
    """The keys that this output had in the release, and now lacks or has with another type."""
    then = (SAMPLES / "keys" / f"{name}.txt").read_text("utf-8").splitlines()
    return sorted(set(then) - keys_of(value))
