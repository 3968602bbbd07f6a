"""Bots that misbehave, the socket that a stranger could reach, and requirements."""

import json
import socket
import zipfile
from pathlib import Path

import pytest

HABITS = {
    "memory limit of 256MiB": "self.hoard = [b'x' * 2**24 for _ in range(32)]; time.sleep(60)",
    "limit of 8 processes": "[subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])"
    " for _ in range(8)]; time.sleep(60)",
    "code 7": "os._exit(7)",
    "0xC0000005": "import faulthandler; faulthandler._read_null()",
    "hung": "time.sleep(600)",
}


@pytest.mark.parametrize("cause", HABITS)
def test_a_misbehaving_bot_gets_its_verdict(arena, write_bot, cause):
    write_bot("bad", HABITS[cause])
    seconds = 1 if cause == "hung" else 30
    limits = f"{{memory: 256MiB, processes: 8, time_bank: {seconds}s, start_time: 2min}}"
    Path("ladder.yaml").write_text(f"sandbox: process\nlimits: {limits}\npenalties: {{timeout: forfeit}}")

    arena("match", "bad", "random", "--ladder", "ladder.yaml", "--games", 2, "--replays", "games.jsonl")

    games = map(json.loads, Path("games.jsonl").read_bytes().splitlines())
    causes = [event["cause"] for game in games for event in game["events"] if event["kind"] == "fault"]
    assert causes
    assert all(cause in each for each in causes), causes


def test_a_stranger_on_the_port_is_not_taken_for_the_bot(write_bot, start, until, folder):
    write_bot("late")
    address, go = folder / "address", folder / "go"
    with Path("late/bot.py").open("a", encoding="utf-8") as source:
        source.write(
            f"with open({str(address)!r}, 'w') as file: file.write(os.environ['ARENA_REFEREE'])\n"
            f"while not os.path.exists({str(go)!r}): time.sleep(0.05)\n"
        )
    match = start("match", "late", "random", "--ladder", "ladder.yaml", "--games", 2, "--workers", 1)
    host, port = until(lambda: address.exists() and address.read_text()).split(":")

    assert host == "127.0.0.1"
    with socket.create_connection((host, int(port)), timeout=60) as stranger:
        assert stranger.recv(100) == b""
    go.touch()
    assert match.wait(120) == 0
    assert "Played 2 games" in Path("said.txt").read_text()


def test_requirements_are_installed_for_windows(arena, write_bot, folder):
    (folder / "index/otter").mkdir(parents=True)
    name = "otter-1-py3-none-win_amd64.whl"
    with zipfile.ZipFile(folder / "index/otter" / name, "w") as wheel:
        wheel.writestr("otter.py", "")
        wheel.writestr("otter-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: otter\nVersion: 1\n")
        wheel.writestr("otter-1.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-win_amd64\n")
        wheel.writestr("otter-1.dist-info/RECORD", "")
    (folder / "index/otter/index.html").write_text(f'<a href="{name}">{name}</a>')
    with Path("ladder.yaml").open("a") as ladder:
        ladder.write(f"package_index: {(folder / 'index').as_uri()}\n")
    write_bot("needy", "import otter")
    Path("needy/requirements.txt").write_text('otter; sys_platform == "win32"\r\n', encoding="utf-16")

    assert "needy passes" in arena("check", "needy").stdout


def test_a_file_name_that_windows_cannot_hold_refuses_only_that_entry(arena, write_bot):
    write_bot("good")
    for name, more in {"device": ["aux.txt"], "twins": ["a.txt", "A.txt"]}.items():
        with zipfile.ZipFile(f"{name}.zip", "w") as archive:
            archive.write("good/bot.py", "bot.py")
            for file in more:
                archive.writestr(file, "")

    said = arena("submit", "device.zip", "twins.zip", "good", code=3).stdout

    assert "1 submitted, 2 refused" in said
    assert "aux.txt" in said
    assert "letter case" in said
