"""`submit --to`, and what `status` and `logs` then say."""

import hashlib
import json
import time
import zipfile
from pathlib import Path

import pytest

from arena.bots.sources import load_package
from arena.host.tasks import Verdict

CRASH = "It crashed.\nHand: red 7\nTraceback (most recent call last):\nKeyError: '\x1b[2J'"
DOWN = (502, b"<html>Bad gateway", {})


def test_the_receipt_the_place_and_the_verdict(entrant):
    entrant.will_get(version=1)
    done = entrant.submit()
    (task,) = entrant.tasks()

    assert f"Receipt {task.id} for bot.py, at 2" in done.stdout
    assert hashlib.sha256(Path("bot.py").read_bytes()).hexdigest() in done.stdout
    assert "number 1 in the queue" in done.stderr
    assert done.stdout.endswith("Accepted as version 1.\n")


def test_a_refusal_is_shown_whole_and_can_be_read_again(entrant):
    entrant.will_get(CRASH, log="thinking")
    shown = CRASH.replace("\x1b", "\\x1b")
    assert shown in entrant.submit(code=3).stdout

    assert "refused: It crashed.\n" in entrant("status", "--to", entrant.url).stdout
    for command in (["status", entrant.tasks()[0].id], ["logs"]):
        assert f"{shown}\n\nIts log:\nthinking" in entrant(*command, "--to", entrant.url).stdout


def test_json_is_one_object(entrant):
    waiting = json.loads(entrant.submit("bot.py", "--no-wait", "--json").stdout)
    entrant.will_get("It crashed.")
    refused = json.loads(entrant.submit("bot.py", "--json", code=3).stdout)

    assert (waiting["state"], waiting["place"], waiting["accepted"]) == ("received", 1, None)
    assert (refused["state"], refused["reason"], refused["accepted"]) == ("refused", "It crashed.", False)


def test_the_machines_fault(entrant):
    entrant.meanwhile = [lambda: entrant.on_latest("postpone", "Docker is down.", 99), lambda: None]
    entrant.will_get("Send it again later.", machine_fault=True)
    done = entrant.submit(code=1)
    assert done.stderr.count("held up, and the host will retry it: Docker is down.") == 1
    assert "It cost no quota" in done.stdout


def test_a_folder_is_sent_unjudged_and_without_what_does_not_count(entrant):
    for name in ("bot.py", "data/table.txt", ".git/config", ".venv/lib/x.py"):
        Path("mine", name).parent.mkdir(parents=True, exist_ok=True)
        Path("mine", name).write_text("this is no Python")
    entrant.submit("mine/", "--no-wait")
    with zipfile.ZipFile(entrant.on_latest("file_of")) as sent:
        assert [each.filename for each in sent.infolist() if each.file_size] == ["bot.py", "data/table.txt"]

    Path("mine/bot.py").write_text(Path("bot.py").read_text())
    entrant.submit("mine", "--no-wait")
    assert load_package(entrant.on_latest("file_of")).digest == load_package(Path("mine")).digest


def test_too_large_and_over_quota(entrant):
    Path("large.py").write_bytes(bytes(2**20 + 1))
    assert "limit of 1MiB" in entrant.submit("large.py", code=2).stderr
    for _ in range(3):
        entrant.submit("bot.py", "--no-wait")
    assert "limit of 3 submissions" in entrant.submit(code=2).stderr
    status = entrant("status", "--to", entrant.url).stdout
    assert "0 of 3 submissions left (the next at" in status
    assert "number 3 in the queue" in status


def test_the_deadline_is_in_local_time(entrant, monkeypatch):
    with monkeypatch.context() as abroad:
        abroad.setenv("TZ", "JST-9")
        time.tzset()
        status = entrant("status", "--to", entrant.url).stdout
    time.tzset()
    assert "Deadline: 2999-01-01 21:00:00 JST, in " in status


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        *(
            (["bot.py", *flag.split()], flag.split()[0])
            for flag in ("--force", "--name x", "--ladder x.yaml")
        ),
        (["bot.py", "bot.py"], "give one bot"),
        (["--json"], "give one bot"),
        (["Otter=bot.py"], "no NAME="),
        (["bto.py"], 'Did you mean "bot.py"'),
        (["2"], "arena activate 2"),
        (["@2", "--practice"], "no accepted version"),
    ],
)
def test_what_makes_no_sense_is_refused(entrant, arguments, reason):
    assert reason in entrant.submit(*arguments, code=2).stderr
    assert entrant.tasks() == []


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["submit", "bot.py", "--practice"], "Add --to"),
        (["submit", "bot.py", "--no-wait"], "Add --to"),
        (["submit", "bot.py", "--to", ""], "not the address"),
        (["logs"], "Missing argument 'NAME'"),
    ],
)
def test_a_login_does_not_change_the_commands_for_a_ladder(entrant, arguments, reason):
    entrant("login", entrant.url)
    assert reason in entrant(*arguments, code=2).stderr


def test_a_practice_shows_intervals_problems_and_replays(entrant):
    result = {"opponent": "tactician", "games": 2000, "wins": 900, "faults": 1, "problems": ["It was slow."]}
    result |= {"win_rate": 0.45, "win_rate_low": 0.428, "win_rate_high": 0.472}
    entrant.will_get(results=[result | {"replays": [{"id": "ab-3", "why": "fault"}]}], replays={"ab-3": {}})
    shown = entrant.submit("bot.py", "--practice").stdout

    assert "tactician 2,000 900 45.0% 42.8% to 47.2% 1" in " ".join(shown.split())
    assert "It was slow.\nReplay of a fault: " in shown
    assert shown.endswith(f"{entrant.url}/me/receipts/{entrant.tasks()[0].id}/games/ab-3\n")


def test_ctrl_c_says_that_the_upload_counts(entrant):
    def press():
        raise KeyboardInterrupt

    entrant.meanwhile = [press]
    said = entrant.submit(code=130).stderr
    assert f"still counts. For its verdict: arena status {entrant.tasks()[0].id}" in said


@pytest.mark.parametrize("returns", [True, False])
def test_it_waits_through_a_restart_but_not_for_ever(entrant, proxy, returns):
    def stop():
        proxy.answer = lambda _: DOWN

    def start():
        entrant.on_latest("finish", Verdict(version=1))
        proxy.answer = lambda _: None

    entrant.meanwhile = [stop, stop, *[start] * returns]
    said = entrant.submit(to=proxy.url, code=0 if returns else 1).all
    assert ("Accepted as version 1" if returns else "Your upload still counts") in said
    assert len(entrant.tasks()) == 1


@pytest.mark.parametrize("arrives", [True, False])
def test_an_upload_whose_answer_is_lost_is_looked_for_and_not_sent_again(entrant, proxy, arrives):
    def lose(request):
        if request.command != "POST":
            return None
        if arrives:
            request.forward()
        return DOWN

    entrant.submit("bot.py", "--no-wait")  # the same file, whose receipt must not be taken for the new one
    proxy.answer = lose
    said = entrant.submit("bot.py", "--no-wait", to=proxy.url, code=0 if arrives else 1).all

    assert (f"Receipt {entrant.tasks()[-1].id}" if arrives else "does not count") in said
    assert sum(each.startswith("POST") for each in proxy.requests) == 1


def test_a_proxys_own_limit(entrant, proxy):
    proxy.answer = lambda request: (413, b"<html>", {}) if request.body else None
    assert "too large for a proxy" in entrant.submit(to=proxy.url, code=2).stderr


def test_a_file_that_is_changed_on_the_way(entrant, proxy):
    proxy.answer = lambda request: setattr(request, "body", request.body.upper())
    assert "changed on the way" in entrant.submit(to=proxy.url, code=1).stderr
