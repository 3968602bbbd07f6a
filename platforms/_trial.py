"""Plays one ladder with the installed arena, and prints a digest of its games as the last line.

    python _trial.py SANDBOX [MORE LINES FOR THE LADDER FILE]

It is copied to other machines, so it imports only the standard library.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

# The clocks are loose enough for an emulator.
_LADDER = """\
name: Everywhere
seed: the same on every machine
bots: [random, tactician, ./my_bot]
games: 40
limits: {move_time: 10s, time_bank: 10min, start_time: 10min}
"""
_GAMES = 120
_VARYING = ("timings",)


def _arena(folder: str, *arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "arena", *arguments], cwd=folder, check=True, stdout=sys.stderr)


def main() -> None:
    sandbox, *more = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "ladder.yaml").write_text("\n".join([_LADDER, f"sandbox: {sandbox}", *more]))
        _arena(folder, "new", "my_bot")
        _arena(folder, "run")
        _arena(folder, "verify")
        _arena(folder, "export", "games.jsonl")
        games = [json.loads(line) for line in Path(folder, "games.jsonl").read_bytes().splitlines()]
    if len(games) != _GAMES:
        sys.exit(f"{len(games)} games were stored, not {_GAMES}.")
    lines = [json.dumps({key: game[key] for key in game if key not in _VARYING}) for game in games]
    print(hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()[:16])


if __name__ == "__main__":
    main()
