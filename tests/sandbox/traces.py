"""Finds what runs leave on the machine. Other runs may share it, so each test keeps its own in one folder."""

import contextlib
import tempfile
import time
from pathlib import Path

import pytest

from arena.sandbox.docker.daemon import connect
from arena.sandbox.run import RUN_LABEL


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """The folder in which runs begun by this module's tests, or by their children, keep theirs."""
    tmp_path_factory.getbasetemp()  # or pytest would settle in that folder too
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("TMPDIR", folder)
        patch.setattr(tempfile, "tempdir", folder)
        yield Path(folder)


def in_docker(runs):
    """The containers and the volumes of those runs."""
    with connect() as api:
        ours = {"label": RUN_LABEL}
        found = api.containers(all=True, filters=ours) + (api.volumes(ours)["Volumes"] or [])
    return [each for each in found if Path(each["Labels"][RUN_LABEL]).is_relative_to(runs)]


def is_running(process):
    with contextlib.suppress(OSError):
        return ") Z " not in Path(f"/proc/{process}/stat").read_text()
    return False


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)
    return value
