"""The JSON, CSV and routes of release 0.1.0. The samples are never remade: see released.py."""

import csv
import json
import re
import signal
import tempfile
import time
from contextlib import contextmanager

import httpx
import pytest

from tests.release.released import LADDER_TERMS, ODD_RULES, TERMS, User, missing_keys

GAME = "d2ce87bc0f-0"
"""A game of the sample ladder `stages`, with a fault."""
ODD_MATCH = ("match", "careless.py", "crasher.py", "careless.py", "tactician", "--rules", ODD_RULES)
SEEDED = ("--seed", "released", "--workers", 1, *TERMS)

READERS = {
    "dry_run": ("run", "--dry-run", "--workers", 1),
    "export": ("export", "games.jsonl"),
    "games": ("games", "--bot", "careless", "--fault"),
    "highlights": ("games", "--highlights"),
    "logs": ("logs", "careless"),
    "replay": ("replay", GAME, "--private"),
    "standings": ("standings",),
    "verify": ("verify", "--reveal"),
}
WRITERS = {
    "compare": ("compare", "tactician", "random", "--check", "--max-games", 100, "--margin", 20, *SEEDED),
    "match": (*ODD_MATCH, "--games", 4, *SEEDED),
    "run": ("run", "--workers", 1),
    "void": ("void", "careless", "--reason", "a power cut"),
}
API = {
    "/api/standings": "standings",
    "/api/bots/careless": "bot",
    "/api/games?bot=careless&fault=1": "games",
    f"/api/games/{GAME}": "replay",
    "/api/highlights": "highlights",
}
PAGES = ["/", "/head-to-head", "/stages", "/bots/careless", "/games", f"/games/{GAME}"]


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("ladder"))
    user.restore("stages")
    return user


@contextmanager
def serving(user):
    with user.started("serve", "--port", 0, "--no-open") as server:
        address = next(filter(None, (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)))
        with httpx.Client(base_url=address[0], timeout=60, trust_env=False) as client:
            yield client


@pytest.fixture(scope="module")
def web(reader):
    with serving(reader) as client:
        yield client


@pytest.mark.parametrize("name", READERS)
def test_the_json_of_a_command_that_reads(reader, name):
    assert not missing_keys(name, reader.json(*READERS[name]))


@pytest.mark.parametrize("name", WRITERS)
def test_the_json_of_a_command_that_plays_or_writes(user, name):
    user.restore("stages")
    assert not missing_keys(name, user.json(*WRITERS[name]))


def test_the_json_of_a_failed_verification(reader):
    reader("export", "games.jsonl")
    found = reader.json("verify", "--from", "games.jsonl", "--seed", "another", code=3)
    assert not missing_keys("differences", found)


def test_the_json_of_doctor(user):
    assert not missing_keys("doctor", user.json("doctor", code=3))


def test_the_json_of_clean(user):
    # It must find nothing of anyone else's to remove. The arena passes over a TMPDIR with a long path.
    with tempfile.TemporaryDirectory(dir="/tmp") as empty:
        user.env |= {"TMPDIR": empty, "XDG_CACHE_HOME": empty}
        assert not missing_keys("clean", user.json("clean"))


def test_the_replays_of_a_match_under_odd_rules(user):
    replays = user.lines(*ODD_MATCH, "--games", 24, *SEEDED, "--replays", "-", "--private")
    assert not missing_keys("match_replays", replays)


def test_the_lines_of_an_export(reader):
    assert not missing_keys("export_lines", reader.lines("export", "-", "--private"))


def test_the_files_of_a_report(reader):
    reader("report", "careless", "report")
    files = {path.name for path in (reader.folder / "report").iterdir()}
    columns = next(csv.reader(reader.read("report/faults.csv").lstrip("\ufeff").splitlines()))

    assert files >= {"README.md", "report.json", "faults.csv", "replays.jsonl", "replays"}
    assert set(columns) >= {"game", "bot", "version", "seat", "fault", "turn", "cause"}
    assert not missing_keys("report", json.loads(reader.read("report/report.json")))


def test_the_columns_of_the_grades_and_their_order(user):
    then = (
        "name,team,Number,version,status,reason,rank,tie_group,games,wins,rating,rating_low,rating_high,"
        "faults,illegal,timeout,crash,forfeited_unplayed,"
        "vs_random_win_rate,vs_random_win_rate_low,vs_random_win_rate_high"
    )
    user.write("ladder.yaml", LADDER_TERMS + "format: {kind: gauntlet, against: [random]}\ngames: 2")
    user.write("roster.csv", "path,name,team,Number\ncareless.py,Otter,red,007")
    user("submit", "--roster", "roster.csv", "--force")
    user("run", "--workers", 1)
    user("standings", "--csv", "grades.csv")
    grades = user.read("grades.csv")
    row = next(csv.DictReader(grades[1:].splitlines()))

    assert grades[0] == "\ufeff"
    assert ",".join(column for column in row if column in then.split(",")) == then
    assert [row[key] for key in ("name", "team", "Number", "games")] == ["Otter", "red", "007", "2"]


def test_the_row_of_a_version_that_has_been_replaced(user):
    user.restore("continuous")
    user.write("ladder.yaml", user.read("ladder.yaml").replace("a=random", "a=tactician"))
    assert not missing_keys("other_versions", user.json("run", "--workers", 1)["other_versions"])


@pytest.mark.parametrize("route", API)
def test_the_json_of_a_route(web, route):
    assert not missing_keys(API[route], web.get(route).raise_for_status().json())


@pytest.mark.parametrize("route", PAGES)
def test_a_page_is_served(web, route):
    assert web.get(route).raise_for_status().headers["content-type"].startswith("text/html")


@pytest.mark.parametrize("name", ["pages.css", "viewer.css", "live.js", "viewer.js", "icon.svg"])
def test_a_static_file_is_served(web, name):
    assert web.get(f"/static/{name}").raise_for_status().text


@pytest.mark.parametrize(
    ("query", "total_page_pages_shown"),
    [
        ("", (58, 1, 3, 20)),
        ("bot=a", (14, 1, 1, 14)),
        ("bot=a&against=careless", (4, 1, 1, 4)),
        ("bot=a&lost=1", (7, 1, 1, 7)),
        ("fault=1", (8, 1, 1, 8)),
        ("page=2&limit=3", (58, 2, 20, 3)),
    ],
)
def test_the_parameters_of_the_list_of_games(web, query, total_page_pages_shown):
    found = web.get(f"/api/games?{query}").json()
    assert (found["total"], found["page"], found["pages"], len(found["games"])) == total_page_pages_shown


@pytest.mark.parametrize(
    ("route", "status"),
    [("/api/games?page=0", 400), ("/api/bots/nobody", 404), ("/api/games/0123456789-0", 404)],
)
def test_the_failure_of_a_route(web, route, status):
    answer = web.get(route)
    assert (answer.status_code, type(answer.json()["error"])) == (status, str)


def test_the_standings_route_has_no_progress_without_a_run(web):
    assert web.get("/api/standings").json()["progress"] is None


def test_the_progress_of_a_run_and_its_exit_code_after_ctrl_c(user):
    waiting = "format: {kind: continuous, cap: 2, until: 2999-01-01}\nbots: [random, tactician]"
    user.write("ladder.yaml", LADDER_TERMS + waiting)
    with user.started("run", "--workers", 1) as run, serving(user) as web:
        progress = None
        while run.poll() is None and not (progress and progress["remark"]):
            time.sleep(0.1)
            progress = web.get("/api/standings").json().get("progress")
        run.send_signal(signal.SIGINT)

        assert run.wait(60) == 130
        assert not missing_keys("progress", progress)
