"""What an author and an organiser type."""

import json
import re
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path


def test_the_hints_of_init_and_new_work_when_pasted_into_cmd(arena, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=";")
    loose = Path("ladder.yaml").read_text().replace("sandbox: process\n", "")
    Path("ladder.yaml").unlink()

    def paste(said):
        for hint in re.findall(r"^    (.+)$", said, re.MULTILINE):
            hint += " --games 20" * hint.startswith("arena match")
            done = subprocess.run(hint, shell=True, capture_output=True, text=True, errors="replace")
            assert done.returncode == 0, hint + done.stdout + done.stderr

    said = arena("init").stdout
    Path("ladder.yaml").write_text(loose)
    paste(said)
    paste(arena("new", "my second & best").stdout)

    assert len(json.loads(arena("standings", "--json").stdout)["standings"]) == 3


def test_without_the_flag_it_says_how_to_get_containers_or_do_without(arena):
    Path("ladder.yaml").unlink()
    arena("new", "my_bot")
    said = arena("match", "my_bot", "random", code=1).stderr
    assert "WSL 2" in said
    assert "--sandbox process" in said
    assert "WSL 2" in arena("doctor", code=3).stdout
    assert "Traceback" not in arena("clean").stderr


def test_an_author_checks_compares_and_replays(arena, write_bot):
    write_bot("mine", "print('Zoë ♠')")
    terms = ("--ladder", "ladder.yaml")

    checked = arena("check", "mine")
    assert "mine passes" in checked.stdout
    assert checked.stderr.count("not limited") == 1
    compared = arena("compare", "strategist", "random", *terms, "--state", "state.json", "--json")
    assert json.loads(compared.stdout)["verdict"] == "stronger"
    arena("match", "mine", "random", *terms, "--games", 2, "--replays", "games.jsonl")
    assert "wins" in arena("replay", "--from", "games.jsonl").stdout
    arena("replay", "--from", "games.jsonl", "--html", "game.html")
    assert "mine" in Path("game.html").read_text(encoding="utf-8")


def test_a_person_plays_a_game_to_its_end(arena):
    said = arena("play", "random", "--ladder", "ladder.yaml", "--seed", 1, stdin="1\n" * 2000).stdout
    assert re.search(r"\bwins?\b", said), said


def test_an_organiser_submits_runs_backs_up_and_serves(arena, write_bot, start, until, press_ctrl_c):
    Path("entries").mkdir()
    write_bot("entries/otter", "print('Zoë ♠')")
    write_bot("heron")
    with zipfile.ZipFile("entries/heron.zip", "w") as archive:
        archive.write("heron/bot.py")

    arena("submit", "entries\\*")
    arena("run")
    standings = json.loads(arena("standings", "--json").stdout)["standings"]
    assert {row["bot"]: row["games"] for row in standings} == {"otter": 40, "heron": 40, "random": 40}
    assert "Zoë ♠" in str(json.loads(arena("logs", "otter", "--json").stdout))
    arena("verify")
    arena("site", "site")
    arena("report", "otter", "report")
    arena("backup", "saved.zip")
    Path("again").mkdir()
    arena("restore", "..\\saved.zip", cwd="again")
    restored = json.loads(arena("standings", "--json", "--ladder", "again\\ladder.yaml").stdout)
    assert restored["standings"] == standings

    server = start("serve", "--no-open", "--port", 0)
    url = until(lambda: re.search(r"http://127.0.0.1:\d+", Path("said.txt").read_text()))[0]
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
        assert "otter" in page.read().decode()
    press_ctrl_c(server)
    server.wait(30)
    assert "Traceback" not in Path("said.txt").read_text()


def test_a_bot_plays_in_its_authors_process(write_bot):
    write_bot("reader", "assert open('data.txt').read() == 'here'")
    Path("reader/data.txt").write_text("here")
    script = (
        "from arena_sdk.testing import play_games; play_games(['reader', 'random'], games=2); print('ok')"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "ok\n"
