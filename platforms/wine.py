"""Windows Python under Wine: the trial ladder, and tests/windows against a host on this machine."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platforms import _trial
from platforms._checkout import ROOT
from platforms._result import Result
from platforms._wine import Wine

_PYTHON = r"C:\venv\Scripts\python.exe"
_FOLDER = "trial"
_CONTEST = "bots: [random]\ngames: 20\nlimits: {move_time: 5s, time_bank: 1min, start_time: 2min}\n"


def run() -> Iterator[Result]:
    wine = Wine()
    wine.install("pytest", "pytest-timeout")
    shutil.rmtree(wine.drive / _FOLDER, ignore_errors=True)
    shutil.copytree(ROOT / "tests/windows", wine.drive / _FOLDER)
    shutil.copy(_trial.__file__, wine.drive / _FOLDER)
    versions = f"{wine.run('--version').split()[0]}, {wine.run(_PYTHON, '--version').strip()}"
    digest = wine.run(_PYTHON, "_trial.py", "process", folder=_FOLDER).split()[-1]
    with _hosted_contest() as variables:
        wine.run(_PYTHON, "-m", "pytest", "--verbose", "--tb=short", folder=_FOLDER, **variables)
    yield Result("Windows Python under Wine, process", versions, digest)


@contextmanager
def _hosted_contest() -> Iterator[dict[str, str]]:
    """On loopback, with its bots in Docker."""
    arena = [sys.executable, "-m", "arena"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "ladder.yaml").write_text(_CONTEST)
        invited = json.loads(subprocess.check_output([*arena, "invite", "otter", "--json"], cwd=folder))
        command = [*arena, "host", "--port=0", "--workers=1"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as host:
            try:
                if not (url := re.search(r"http://\S+", host.stdout.readline() if host.stdout else "")):
                    raise RuntimeError("The host did not start.")
                yield {"TEST_HOST_URL": url[0], "TEST_HOST_TOKEN": invited["invitations"][0]["token"]}
            finally:
                host.terminate()
