"""Installs the peers in an environment of their own, and measures them there."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

from benchmarks._figures import Rate

_HERE = Path(__file__).parent
_ENVIRONMENT = _HERE.parent / ".tools" / "peers"
_INSTALLS = (
    ["rlcard==1.2.0", "setuptools", "jsonschema", "requests", "open_spiel==2.0.2"],
    ["--no-deps", "kaggle-environments==1.33.2"],  # Its 140 dependencies serve games other than connectx.
)


@cache
def peer_python() -> Path:
    python, done = _ENVIRONMENT / "bin" / "python", _ENVIRONMENT / "installed"
    if not done.exists() or done.read_text() != str(_INSTALLS):
        subprocess.run([sys.executable, "-m", "venv", _ENVIRONMENT], check=True)
        for packages in _INSTALLS:
            subprocess.run([python, "-m", "pip", "install", "-qq", *packages], check=True)
        done.write_text(str(_INSTALLS))
    return python


def peer_rate(name: str, seconds: float = 5.0) -> Rate:
    """`name` is one of `_peer_games.PEERS`. Its start-up is not counted."""
    # Isolated, or this folder's modules could hide the peers' own.
    command = [str(peer_python()), "-I", str(_HERE / "_peer_games.py"), name, str(seconds)]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return Rate(*json.loads(printed.splitlines()[-1]))
