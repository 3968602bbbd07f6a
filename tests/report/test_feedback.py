"""`arena report --all`."""

import json

import pytest

from arena.store.database import Database
from arena.store.entries import Student
from arena.store.store import Store
from tests.organiser import write_bots
from tests.web.test_site_cost import gauntlet


@pytest.fixture
def course(organiser):
    organiser.ladder([], format={"kind": "gauntlet", "against": ["random"]}, games=4)
    write_bots(organiser.folder, "otter", "heron")
    write_bots(organiser.folder, "sloth", habit="never starts")
    organiser("submit", "otter.py", "heron.py", "sloth.py", code=3)
    organiser.run()
    return organiser


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def folders_in(folder):
    return {path.name for path in folder.iterdir() if path.is_dir()}


def test_each_entrant_gets_the_report_that_they_would_get_alone(course, tmp_path):
    assert "Wrote 3 reports" in course("report", "--all", "all").stderr
    assert folders_in(tmp_path / "all") == {"otter", "heron", "sloth"}
    for name in ("otter", "sloth"):
        course("report", name, name)
        assert files_in(tmp_path / "all" / name) == files_in(tmp_path / name)
    assert "ImportError" in (tmp_path / "all/sloth/README.md").read_text()


def test_writing_again_drops_former_entrants_and_keeps_the_teachers_files(course, tmp_path):
    course("report", "--all", "all")
    theirs = {"notes.txt": b"mine", "heron/comments.txt": b"well done", "sloth/comments.txt": b"try again"}
    for name, content in theirs.items():
        (tmp_path / "all" / name).write_bytes(content)
    course("erase", "otter", "--yes")
    course("rename", "heron", "Crane")

    assert "all/heron is no entrant's folder now" in course("report", "--all", "all").stderr
    course("report", "--all", "fresh")
    assert files_in(tmp_path / "all") == files_in(tmp_path / "fresh") | theirs
    assert folders_in(tmp_path / "all") == {"Crane", "heron", "sloth"}


@pytest.mark.parametrize("kind", ["file", "link"])
def test_what_it_did_not_write_is_never_replaced(course, tmp_path, kind):
    (tmp_path / "own").mkdir()
    (tmp_path / "all").mkdir()
    if kind == "link":
        (tmp_path / "all/otter").symlink_to(tmp_path / "own")
    else:
        (tmp_path / "all/otter").mkdir()
        (tmp_path / "all/otter/README.md").write_text("mine")
    before = files_in(tmp_path / "all")
    assert "was not written by `arena report`" in course("report", "--all", "all", code=2).stderr
    assert files_in(tmp_path / "all") == before
    assert not files_in(tmp_path / "own")


def test_names_become_safe_and_distinct_folders(organiser, tmp_path):
    organiser.ladder([])
    expected = {"../up": "up", "a/b": "a-b", "A:B": "A-B (2)", "..": "entrant", "NUL": "_NUL"}
    expected |= {"න" * 100: "න" * 40, "Student_A_101": "Student A_101_assignfeedback_file_"}
    with Store.for_writing(tmp_path / "ladder.yaml") as store:
        for name in expected:
            store.entries.refuse(name, "no bot.py")
        store.entries.set_student("Student_A_101", Student("moodle", "101"))
    organiser("report", "--all", "all")
    reports = (tmp_path / "all").glob("*/report.json")
    assert {json.loads(path.read_text())["bot"]: path.parent.name for path in reports} == expected


@pytest.mark.parametrize("arguments", [[], ["otter"], ["otter", "--all", "all"]])
def test_it_takes_one_entrant_or_all(organiser, arguments):
    assert "`arena report --all DIR`" in organiser("report", *arguments, code=2).stderr


def test_the_rows_read_grow_in_step_with_the_class(organiser, tmp_path, monkeypatch):
    ladders = [gauntlet(tmp_path / str(count), map("bot{}".format, range(count))) for count in (4, 40)]
    read, rows, costs = [], Database.rows, []

    def counted(*arguments):
        read.extend(found := rows(*arguments))
        return found

    monkeypatch.setattr(Database, "rows", counted)
    for ladder in ladders:
        read.clear()
        organiser("report", "--all", ladder.parent / "all", "--ladder", ladder)
        costs.append(len(read))
    assert costs[1] <= 11 * costs[0]
