"""Unpacks an earlier commit, so that a benchmark can run it beside this checkout."""

import os
import subprocess
import sys
from pathlib import Path

_ROOT = Path(__file__).parents[1]

COMMIT = os.environ.get("BESIDE", "cc850a3")


def unpack(folder: Path) -> Path | None:
    """None, with a notice, where the commit is not at hand, as in a shallow clone."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=_ROOT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        print(f"  {COMMIT} is not in this clone, so it is left out.")
        return None
    folder.mkdir()
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    for source in (folder, _ROOT):  # or the one without bytecode would start more slowly
        subprocess.run([sys.executable, "-m", "compileall", "-q", "arena", "sdk"], cwd=source, check=True)
    return folder
