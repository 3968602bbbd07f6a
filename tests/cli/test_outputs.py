"""Outputs that are closed, full, unread or wrongly named."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from arena import api
from tests.organiser import write_bots

needs_a_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


@pytest.fixture
def played(organiser):
    organiser.ladder("ab")
    organiser.run()


@pytest.fixture
def shell(tmp_path):
    """Runs a line in which `arena` is the real command, and gives its exit code and its stderr."""

    def run(line, stdout=subprocess.DEVNULL):
        command = ["sh", "-c", f'arena() {{ "$0" -m arena "$@"; }}; {line}', sys.executable]
        done = subprocess.run(command, cwd=tmp_path, stdout=stdout, stderr=subprocess.PIPE, text=True)
        return done.returncode, done.stderr

    return run


@pytest.fixture
def unread():
    """A pipe whose reader has gone."""
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("command", ["rules", "export -"])
def test_a_closed_stdout_discards_the_result(shell, played, command):
    assert shell(f"arena {command} >&-") == (0, "")


def test_a_run_needs_none_of_the_three_streams(shell, organiser):
    organiser.ladder("ab", games=2)
    assert shell("arena run --workers 1 <&- >&- 2>&-") == (0, "")
    assert len(organiser.games()) == 2


def test_notices_for_a_closed_stderr_stay_out_of_the_result(shell, played, tmp_path):
    assert shell("arena standings --json --csv grades.csv >out 2>&-") == (0, "")
    assert json.loads((tmp_path / "out").read_text())["games"] == 10


@needs_a_full_device
@pytest.mark.parametrize("command", ["--help", "rules", "init --ladder new.yaml", "export -"])
def test_a_full_stdout_is_named(shell, played, command):
    message = "error: standard output cannot be written: No space left on device. Send it elsewhere.\n"
    assert shell(f"arena {command} >/dev/full") == (1, message)


@needs_a_full_device
def test_a_full_stderr_changes_no_exit_code(shell, played):
    assert shell("arena export games.jsonl 2>/dev/full") == (0, "")
    assert shell("arena logs nobody 2>/dev/full") == (2, "")


@pytest.mark.parametrize("command", ["--version", "export -"])
def test_a_pipe_that_nobody_reads_ends_the_command_quietly(shell, played, unread, command):
    assert shell(f"arena {command}", stdout=unread) == (1, "")


def test_submit_does_all_its_work_even_if_nobody_reads_the_receipts(shell, organiser, unread):
    organiser.ladder("")
    write_bots(organiser.folder, *"abc")
    assert shell("arena submit a.py b.py c.py --force", stdout=unread) == (1, "")
    assert {row.bot for row in api.Ladder().standings().standings} == set("abc")


@pytest.mark.parametrize("command", ["init", "init --ladder cup/2031/ladder.yaml", "new bots/mine"])
def test_a_full_disk_leaves_nothing_in_the_way_of_the_next_try(shell, tmp_path, organiser, command):
    code, said = shell(f"ulimit -f 0; arena {command}")
    assert (code, list(tmp_path.iterdir())) == (1, [])
    assert said.endswith("was not written: File too large. Free some disk space, and try again.\n")
    organiser(*command.split())


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("export G.XLSX", "End its name with .csv"),
        ("export g.html", "arena site"),
        ("export g.jsonl.gz", "Compress it afterwards"),
        ("match random random --replays g.csv", "arena export FILE.csv"),
        ("standings --csv grades.xlsx", "End its name with .csv"),
        ("standings --csv grades.json", "--json"),
        ("standings --csv grades.md", "--markdown"),
        ("compare random random --state s.csv", "End its name with .json"),
        ("report a appeal.zip", "Leave out the .zip"),
        ("site pages.html", "Leave out the .html"),
        ("replay GAME --html game.png", "End its name with .html"),
    ],
)
def test_a_name_that_promises_another_format_is_refused(organiser, played, command, advice):
    command = command.replace("GAME", organiser.games()[0]["id"])
    assert advice in organiser(*command.split(), code=2).stderr
    assert not (organiser.folder / command.split()[-1]).exists()


@pytest.mark.parametrize("name", ["g.jsonl", "g.json", "g.txt", "games", "games.2031"])
def test_any_other_name_is_taken(organiser, played, name):
    organiser("export", name)
    assert len((organiser.folder / name).read_text().splitlines()) == 10
