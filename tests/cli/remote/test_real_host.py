"""The entrant's commands against `arena host`, with every bot in a container."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests

from tests.ladder.live import wait_for
from tests.organiser import EAGER

pytestmark = pytest.mark.docker

BROKEN = EAGER.replace("return ", "return {}['hand'] or ")


@contextmanager
def started(*arguments, cwd):
    command = [sys.executable, "-m", "arena", *map(str, arguments)]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def hosting(folder, port=0):
    with started("host", "--port", port, "--workers", 1, cwd=folder) as host:
        host.url = re.search(r"http://[\d.:]+", host.stdout.readline())[0]
        yield host


@pytest.fixture
def contest(organiser, monkeypatch):
    """Its folder. The current one is the entrant's, with no ladder file."""
    folder = organiser.folder / "contest"
    folder.mkdir()
    (folder / "ladder.yaml").write_text("bots: [random]\ngames: 20\nlimits: {move_time: 20s}\n")
    invited = json.loads(organiser("invite", "Otter", "--json", "--ladder", folder / "ladder.yaml").stdout)
    monkeypatch.setenv("ARENA_TOKEN", invited["invitations"][0]["token"])
    monkeypatch.setenv("XDG_CONFIG_HOME", str(organiser.folder / "config"))
    (organiser.folder / "broken.py").write_text(BROKEN)
    for name in ("first", "second"):
        (organiser.folder / name).mkdir()
        (organiser.folder / name / "bot.py").write_text(f"print('I am the {name}')\n{EAGER}")
    return folder


@pytest.mark.slow
def test_an_entrant_fails_and_then_enters_the_standings(contest, organiser):
    entrant = organiser
    with hosting(contest) as host:
        to = ("--to", host.url)
        refusal = entrant("submit", "broken.py", *to, code=3).stdout
        assert re.search(r"hand +\w.*Traceback.*KeyError: 'hand'", refusal, re.DOTALL)
        assert "Accepted as version 1" in entrant("submit", "first", *to).stdout
        wait_for(lambda: re.search(r"1 plays: rank [12].*random@1 +20 ", entrant("status", *to).stdout, re.S))


@pytest.mark.slow
def test_an_entrant_reads_logs_and_goes_back(contest, organiser):
    entrant = organiser
    with hosting(contest) as host:
        to = ("--to", host.url)
        entrant("submit", "first", *to)
        assert "Accepted as version 2" in entrant("submit", "second", *to).stdout
        assert "I am the second" in entrant("logs", *to).stdout
        assert "I am the first" in entrant("logs", "Otter@1", *to).stdout

        assert "Activated version 1" in entrant("activate", "1", *to).stdout
        assert "Version 1 plays" in entrant("status", *to).stdout


@pytest.mark.slow
def test_the_links_to_faults_and_to_practice_games_open(contest, organiser):
    entrant = organiser
    organiser("submit", "--force", "Otter=broken.py", "--ladder", contest / "ladder.yaml")
    with hosting(contest) as host:
        to = ("--to", host.url)
        fault = wait_for(lambda: re.search(r"(http\S+)  crash at turn 1", entrant("status", *to).stdout))
        practice = re.search(r"Replay of a fault: (\S+)", entrant("submit", "@1", "--practice", *to).stdout)
        for link in (fault[1], practice[1]):
            page = requests.get(link, headers={"Authorization": f"Bearer {os.environ['ARENA_TOKEN']}"})
            assert (page.status_code, "raised an exception" in page.text) == (200, True)


@pytest.mark.slow
def test_an_entrant_waits_while_the_host_moves_to_a_backup(contest, organiser, arena):
    moved = organiser.folder / "moved"
    moved.mkdir()
    with hosting(contest) as host:
        host.send_signal(signal.SIGSTOP)  # its web server goes on, so the upload waits for a verdict
        with started("submit", "first", "--to", host.url, cwd=organiser.folder) as submit:
            try:
                assert submit.stdout.readline().startswith("Receipt ")
                assert (
                    json.loads(arena("backup", moved / "b.zip", "--json", cwd=contest).stdout)["waiting"] == 1
                )
            finally:
                host.kill()
            arena("restore", "b.zip", cwd=moved)
            with hosting(moved, host.url.rpartition(":")[2]):
                assert (submit.stdout.read().count("Accepted as version 1"), submit.wait()) == (1, 0)
    arena("verify", cwd=moved)
