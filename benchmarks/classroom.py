"""A class of sixty: from a course system's export to grades, in Docker, with the classroom template

Every working entry is another bot, and is new to Docker, so each has its image built.
"""

import csv
import secrets
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.errors import CheckFailed
from benchmarks._class import write_export

_STEPS = (
    (("submit", "export"), CheckFailed.exit_code),
    (("run",), 0),
    (("standings", "--csv", "grades.csv"), 0),
)


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        students = write_export(folder / "export")
        for archive in filter(zipfile.is_zipfile, folder.glob("export/*/bot.zip")):
            _make_new(archive)
        _timed(folder, ("init", "--template", "classroom"), 0)
        total = 0.0
        for arguments, code in _STEPS:
            total += (seconds := _timed(folder, arguments, code))
            print(f"arena {arguments[0]}: {seconds:.1f} s", flush=True)
        with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
    refused = [row for row in rows if row["status"] == "refused"]
    if (len(rows), len(refused)) != (len(students), sum(bool(each.refusal) for each in students)):
        sys.exit(f"There are {len(rows)} rows, and these were refused: {refused}")
    games, faults = (sum(int(row[column]) for row in rows) for column in ("games", "faults"))
    print(
        f"{len(rows)} rows, {len(refused)} refused, {games:,} games, {faults:,} faults: {total:.0f} s in all"
    )


def _make_new(archive: Path) -> None:
    """An earlier run's images must not count."""
    with zipfile.ZipFile(archive, "a") as files:
        if "my bot/bot.py" in files.namelist():
            files.writestr("my bot/notes.txt", secrets.token_hex())


def _timed(folder: Path, arguments: tuple[str, ...], code: int) -> float:
    began = time.monotonic()
    done = subprocess.run(
        [sys.executable, "-m", "arena", *arguments], cwd=folder, capture_output=True, text=True
    )
    if done.returncode != code:
        sys.exit(f"arena {arguments[0]} failed:\n{done.stdout}{done.stderr}")
    return time.monotonic() - began
