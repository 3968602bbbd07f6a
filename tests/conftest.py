import os
import shutil
import signal
import subprocess
import sys
from functools import cache
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

from tests.bots.compilers import find_go
from tests.ladder.live import GAMES, LiveLadder
from tests.organiser import Organiser
from tests.web.hosting.proxy import nginx_path

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

# A background job ignores SIGINT, and nohup SIGHUP. The commands that tests signal would inherit that.
for number in (signal.SIGINT, signal.SIGHUP):
    if signal.getsignal(number) is signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@cache
def docker_answers():
    import docker

    try:
        with docker.from_env().api as api:
            return api.ping()
    except docker.errors.DockerException:
        return False


def chromium_found():
    return any(map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))


NEEDS = {
    "docker": (docker_answers, "no Docker daemon answers"),
    "browser": (chromium_found, "no Chromium is on PATH"),
    "go": (find_go, "Go 1.21 or newer is not on PATH, nor installed by .ci/install-go"),
    "nginx": (nginx_path, "nginx is not installed"),
}


def pytest_runtest_setup(item):
    if item.get_closest_marker("training") and not find_spec("sb3_contrib"):  # It is too large for CI.
        pytest.skip("it needs sb3-contrib: run make training")
    for marker, (present, reason) in NEEDS.items():
        if item.get_closest_marker(marker) and not present():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def arena(tmp_path):
    """Runs the real command in the test's folder, and checks its exit code."""

    def run(*arguments, code=0, cwd=tmp_path, env=None, stdin=""):
        done = subprocess.run(
            [sys.executable, "-m", "arena", *map(str, arguments)],
            cwd=cwd,
            env=os.environ | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def no_docker(monkeypatch, tmp_path):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/nothing")


@pytest.fixture
def organiser(tmp_path, monkeypatch):
    return Organiser(tmp_path, monkeypatch)


@pytest.fixture(scope="session")
def unbroken(tmp_path_factory):
    """The standings and the games of an undisturbed `LiveLadder`: processes, two workers, 256 tables."""
    ladder = LiveLadder(tmp_path_factory.mktemp("unbroken"))
    standings = ladder.finish("--workers", 2)
    assert len(ladder.games()) == 3 * GAMES
    return standings, ladder.games()
