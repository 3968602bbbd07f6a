"""The real `arena host` with Docker, on a store of format 1, killed again and again."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.host.hosted import bot
from tests.ladder.live import children, is_running, wait_for
from tests.store.sample import restore

BROKEN = (
    b"from arena_sdk import Bot\nclass Broken(Bot):\n    def play(self, turn):\n        return {}['hand']\n"
)


@contextmanager
def until_killed(folder, token, port):
    """Gives a client. The host gets SIGKILL at the end, and its other processes must follow by themselves."""
    command = [sys.executable, "-m", "arena", "host", "--port", str(port), "--workers", "1"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as host:
        try:
            url, headers = host.stdout.readline().split()[-1], {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=f"{url}api/", headers=headers, timeout=100) as client:
                yield client
            others = children(host.pid)
        finally:
            host.kill()
    wait_for(lambda: not any(map(is_running, others)))


def states(client, kind="submissions"):
    return [(each["state"], each["version"]) for each in client.get("me").json()[kind]]


@pytest.mark.docker
@pytest.mark.slow
def test_receipts_outlast_kills_and_a_backup_in_mid_run_restores(arena, tmp_path, tmp_path_factory):
    restore(1, tmp_path)
    path = tmp_path / "ladder.yaml"
    text = path.read_text().replace("sandbox: process", "").replace("stages:", "# stages:")
    path.write_text(text + "format: {kind: gauntlet, against: [random]}\n")
    old = arena("export", "-").stdout.splitlines()
    token = json.loads(arena("invite", "Otter", "--json").stdout)["invitations"][0]["token"]
    uploads = tmp_path / ".arena/ladder.yaml.host/uploads"

    with socket.socket() as half_sent, until_killed(tmp_path, token, 0) as client:
        port = client.base_url.port
        half_sent.connect(("127.0.0.1", port))
        half_sent.sendall(
            f"POST /api/me/submissions?filename=a.py HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
            f"Authorization: Bearer {token}\r\n\r\nhalf".encode()
        )
        wait_for(lambda: list(uploads.glob("*.part")))
        for content in (bot(), BROKEN):
            assert client.post("me/submissions?filename=bot.py", content=content).status_code == 202

    with until_killed(tmp_path, token, port) as client:
        wait_for(lambda: states(client)[0] == ("accepted", 1))
        arena("backup", "spring.zip")

    with until_killed(tmp_path, token, port) as client:
        practice = client.post("me/practice?filename=bot.py", content=BROKEN).json()["id"]
        wait_for(lambda: states(client, "practice") == [("accepted", None)])
        assert states(client) == [("accepted", 1), ("refused", None)]
        assert "KeyError: 'hand'" in client.get("me").json()["submissions"][1]["reason"]
        game = client.get(f"me/practice/{practice}").json()["results"][0]["replays"][0]["id"]
        assert "KeyError: 'hand'" in client.get(f"me/practice/{practice}/games/{game}").text
    assert list(uploads.iterdir()) == []
    arena("verify")

    elsewhere = tmp_path_factory.mktemp("restored")
    arena("restore", tmp_path / "spring.zip", cwd=elsewhere)
    with until_killed(elsewhere, token, 0) as client:
        wait_for(lambda: states(client) == [("accepted", 1), ("refused", None)])
        wait_for(lambda: client.get("me/results").json()["games"])
    arena("verify", cwd=elsewhere)
    assert set(old) < set(arena("export", "-", cwd=elsewhere).stdout.splitlines())
