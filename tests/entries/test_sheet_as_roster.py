"""`arena submit --roster` with Moodle's or Canvas's own sheet."""

import pytest

from tests.course_sheets import cells, gradebook, worksheet
from tests.organiser import EAGER

STUDENTS = {101: "Student A", 102: "Student B"}
HAND_IN = {"moodle": "Student A_101_assignsubmission_file/bot.py", "canvas": "studenta_101_5000123_bot.py"}
ORDERS = {
    "together": [["export", "--roster", "sheet.csv"]],
    "before": [["--roster", "sheet.csv"], ["export"]],
    "after, twice": [["export"], ["--roster", "sheet.csv"], ["--roster", "sheet.csv"]],
}


def download(organiser, sheet, *files):
    organiser.ladder([], marks=[{"points": 100}])
    (organiser.folder / "sheet.csv").write_text(sheet)
    for file in files:
        (organiser.folder / "export" / file).parent.mkdir(parents=True, exist_ok=True)
        (organiser.folder / "export" / file).write_text(EAGER)


@pytest.mark.parametrize("commands", ORDERS.values(), ids=ORDERS)
@pytest.mark.parametrize("system", HAND_IN)
def test_every_student_gets_one_row_with_their_details_and_no_other_mark(organiser, system, commands):
    sheet, number = (worksheet, "ID number") if system == "moodle" else (gradebook, "SIS User ID")
    download(organiser, sheet(STUDENTS, {101: "33.00"}), HAND_IN[system])
    for arguments in commands:
        organiser("submit", *arguments, "--force")
    rows = organiser.grades().values()
    assert sorted((row[number], row["status"], row["reason"]) for row in rows) == [
        ("00101", "active", ""),
        ("00102", "refused", "Nothing was handed in."),
    ]
    assert not {"33.00", "7.25", "72.50", "Submitted for grading"} & {v for row in rows for v in row.values()}


def test_it_names_those_who_handed_in_nothing(organiser):
    download(organiser, worksheet(STUDENTS), HAND_IN["moodle"])
    said = organiser("submit", "export", "--roster", "sheet.csv", "--force").stderr
    assert "has 2 students. Nothing was handed in by 1: Student B_102." in said


def test_the_sheet_of_another_assignment_adds_nobody(organiser):
    download(organiser, worksheet({201: "Student A"}), HAND_IN["moodle"])
    said = organiser("submit", "export", "--roster", "sheet.csv", code=2).stderr
    assert "none of its students is in the export" in said
    assert not organiser.grades()


@pytest.mark.parametrize(("first", "name"), [(False, "Team 1_7"), (True, "Team 1")])
def test_a_group_is_one_entrant(organiser, tmp_path, first, name):
    sheet = """Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed
Participant 6,Student A,a@example.edu,Submitted,Team 1,,100.00,Yes
Participant 7,Student B,b@example.edu,No submission,Team 17,,100.00,Yes
Participant 8,Student C,c@example.edu,Submitted,Team 1,,100.00,Yes
Participant 9,Student D,d@example.edu,Submitted,Default group,,100.00,Yes
"""
    folders = ("Team 1_7_assignsubmission_file", "Default group_assignsubmission_file")
    download(organiser, sheet, *(f"{folder}/bot.py" for folder in folders))
    if first:
        organiser("submit", "--roster", "sheet.csv")
    organiser("submit", "export", "--roster", "sheet.csv", "--force")
    assert {each: row["Email address"] for each, row in organiser.grades().items()} == {
        name: "a@example.edu, c@example.edu",
        "Team 17": "b@example.edu",
        "Default group": "d@example.edu",
    }
    organiser("marks", "out.csv", "--gradebook", "sheet.csv")
    assert [row[5] for row in cells(tmp_path / "out.csv")[1:]] == ["100", "0", "100", "100"]


def test_a_sheet_that_was_given_a_column_of_paths_is_a_plain_roster(organiser):
    download(organiser, "Student,ID,Section,path\nStudent A,101,One,export/otter.py\n", "otter.py")
    organiser("submit", "--roster", "sheet.csv", "--force")
    assert list(organiser.grades()) == ["otter"]


def test_a_late_entry_replaces_the_zero_of_its_student(organiser, tmp_path):
    download(organiser, worksheet(STUDENTS), HAND_IN["moodle"])
    organiser("submit", "--roster", "sheet.csv")
    organiser("close")
    organiser("submit", "export/Student A_101_assignsubmission_file", "--late", "--force")
    said = organiser("marks", "out.csv", "--gradebook", "sheet.csv").stdout
    assert (tmp_path / "out.csv").read_text() == worksheet(STUDENTS, {101: 100, 102: 0})
    assert "no points taken off (1):\n  Student A (101)" in said
