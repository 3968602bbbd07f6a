"""`arena marks`."""

import json
from pathlib import Path

import pytest

from arena.config.ladder import load_ladder
from arena.report.standings.marks import marks
from arena.store.entries import Student
from arena.store.store import Store
from tests.course_sheets import cells, gradebook, worksheet
from tests.organiser import write_bots

STUDENTS = {101: "Student A", 102: "Student B", 103: "Student Ç"}
GERMAN = (
    'ID,"Vollständiger Name",Matrikelnummer,Status,Bewertung,Bestwertung,"Bewertung kann geändert werden",'
    '"Zuletzt geändert (Bewertung)","Feedback als Kommentar"\n'
    'Teilnehmer/in101,"Student A",417,Abgegeben,{},"100,00",Ja,-,\n'
)


@pytest.fixture
def course(organiser):
    """A has 100 points, B was refused, and Ç has no entry."""

    def enter(system="moodle", points=100, accepted=None, **keys):
        organiser.ladder([], **{"marks": [{"points": points}], **keys})
        write_bots(organiser.folder, "otter")
        accepted = accepted or {"Student A_101": "101"}
        organiser("submit", *(f"{name}=otter.py" for name in accepted), "--force")
        with Store.for_writing(organiser.folder / "ladder.yaml") as store:
            store.entries.refuse("Student B_102", 'ValueError: <b>"no";=1+1 ☃\nTraceback')
            for name, id_ in {**accepted, "Student B_102": "102"}.items():
                store.entries.set_student(name, id_ and Student(system, id_))

    def fill(sheet, *flags, code=0):
        (organiser.folder / "in.csv").write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
        done = organiser("marks", "out.csv", "--gradebook", "in.csv", *flags, code=code)
        out = organiser.folder / "out.csv"
        assert code == 0 or not out.exists()
        return out.read_bytes() if code == 0 else None, done.stdout + done.stderr

    organiser.enter, organiser.marks = enter, fill
    return organiser


SAVED = {
    "as downloaded": str.encode,
    "CRLF and no mark": lambda text: text.lstrip("\ufeff").replace("\n", "\r\n").encode(),
    "old Mac, no last newline": lambda text: text.rstrip().replace("\n", "\r").encode(),
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "Unicode text": lambda text: ("\ufeff" + text.lstrip("\ufeff")).replace(",", "\t").encode("utf-16-be"),
    "Windows-1252": lambda text: text.lstrip("\ufeff").encode("cp1252"),
    "title and totals": lambda text: f"Week 1\n\n{text.lstrip(chr(0xFEFF))}\n,,,\nTotal 3\n".encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("system", ["moodle", "canvas"])
def test_only_the_marks_change_however_the_sheet_was_saved(course, system, save):
    course.enter(system)
    sheet, flags = (worksheet, []) if system == "moodle" else (gradebook, ["--column", "uno"])
    data, said = course.marks(save(sheet(STUDENTS)), *flags)
    assert data == save(sheet(STUDENTS, {101: "100", 102: "0"}))
    assert "has 3 students. Filled in 2 marks" in said
    assert "first (1):\n  Student Ç (103)\n" in said


def test_a_translated_worksheet_gets_its_own_decimal_mark(course):
    course.enter(points=12.5)
    sheet = GERMAN.replace("100,00", "12,50")
    data, said = course.marks(sheet.format(""))
    assert data.decode() == sheet.format('"12,5"')
    assert "Entries with no row in the sheet (1):\n  Student B_102" in said


def test_a_short_row_is_filled_up_to_our_column(course):
    course.enter("canvas")
    sheet = "LastName,FirstName,ID,Section,Quiz (1),UNO (2)\nPoints Possible,,,,5,100\nA,Student,101,One{}\n"
    assert course.marks(sheet.format(""), "--column", "2")[0].decode() == sheet.format(",,100")


def test_a_mark_that_is_there_stays_unless_it_is_to_be_replaced(course):
    course.enter()
    sheet = worksheet(STUDENTS, {101: "100.00", 102: "35.00", 103: "5.00"})
    data, said = course.marks(sheet)
    assert data.decode() == sheet
    assert "Student B (102): 35.00 in the sheet, 0 here" in said
    assert course.marks(sheet, "--replace")[0].decode() == sheet.replace("35.00", "0")


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("canvas", gradebook(STUDENTS, {101: "EX", 102: "N/A"})),
        ("moodle", worksheet(STUDENTS).replace("Yes", "No")),
    ],
)
def test_an_excused_or_locked_row_is_never_marked(course, system, sheet):
    course.enter(system)
    data, said = course.marks(sheet, "--replace", *["--column", "UNO"] * (system == "canvas"))
    assert data.decode() == sheet
    assert "takes no mark there (2)" in said


def test_another_maximum_is_converted_only_when_asked(course):
    course.enter(points=30)
    assert "out of 100, but the ladder's marks add up to 30" in course.marks(worksheet(STUDENTS), code=2)[1]
    assert course.marks(worksheet(STUDENTS), "--rescale")[0].decode() == worksheet(
        STUDENTS, {101: 100, 102: 0}
    )


def test_a_mark_waits_for_its_games_and_a_close_call_is_named(course):
    criteria = [{"points": 40}, {"against": "random", "win_rate": "50%", "points": 60}]
    course.enter(marks=criteria, format={"kind": "gauntlet", "against": ["random"]})
    data, said = course.marks(worksheet(STUDENTS))
    assert data.decode() == worksheet(STUDENTS, {102: 0})
    assert "not known (1):\n  Student A (101): " in said
    assert "use `arena run`, and write it again" in said

    course.run()
    with Store.for_reading(Path("ladder.yaml")) as store:
        mark = marks(load_ladder(Path("ladder.yaml")), store)["Student A_101"].points
    data, said = course.marks(worksheet(STUDENTS))
    assert data.decode() == worksheet(STUDENTS, {101: mark, 102: 0})
    assert f"plays more games for them (1):\n  Student A (101): {mark}" in said


def test_a_comment_stays_text_and_leaves_the_teachers_own(course, tmp_path):
    course.enter()
    sheet = worksheet(STUDENTS).replace("-,\n", "-,Well done\n", 1)
    course.marks(sheet, "--comments")
    assert [row[-1] for row in cells(tmp_path / "out.csv")[1:]] == [
        "Well done",
        'No bot was accepted: ValueError: &lt;b&gt;"no";\'=1+1 ☃',
        "",
    ]
    assert b"&#9731;" in course.marks(SAVED["Windows-1252"](sheet), "--comments")[0]


def test_an_entry_of_the_first_release_is_found_by_the_number_in_its_name(course):
    course.enter(accepted={"Student A_101": None, "bot_103": None, "Student Ç": None})
    course("rename", "Student A_101", "Otter")
    assert course.marks(worksheet(STUDENTS))[0].decode() == worksheet(STUDENTS, {101: 100, 102: 0})


def test_a_student_whose_name_changed_is_still_found(course):
    course.enter()
    students = {101: "Student B", 102: "Student A"}
    assert course.marks(worksheet(students))[0].decode() == worksheet(students, {101: 100, 102: 0})


@pytest.mark.parametrize("heading", ["Group", "Ryhmä"])
def test_a_group_marks_its_members_and_not_the_student_who_has_its_number(course, tmp_path, heading):
    course.enter(accepted={"Team 1_103": "103"})
    rows = [
        f"Participant {id_},{name},Sent,Team {1 + (id_ == 103)},,100,Yes,-" for id_, name in STUDENTS.items()
    ]
    header = f"Identifier,Full name,Status,{heading},Grade,Maximum grade,Grade can be changed,Last modified"
    course.marks("\n".join([header, *rows]))
    assert [row[4] for row in cells(tmp_path / "out.csv")[1:]] == ["100", "100", ""]


def test_a_row_that_two_entries_fit_gets_no_mark(course):
    course.enter(accepted={"Student A_101": None, "Otter": "101"})
    result = json.loads(course.marks(worksheet(STUDENTS), "--json")[1])
    assert [(row["outcome"], row["mark"]) for row in result["rows"]] == [
        ("several_entries", None),
        ("filled", 0),
        ("no_entry", None),
    ]


WRONG = {
    "graded on a scale": (worksheet(STUDENTS, maximum='"Fail\nPass"'), []),
    "on a scale, and marks are points": (GERMAN.format("").replace("100,00", "Nein\nJa"), []),
    'line 2 has "#REF!" under "Maximum grade"': (worksheet(STUDENTS).replace("100.00", "#REF!", 1), []),
    "none of its students has an entry": (worksheet({7: "Student A"}), []),
    "neither Moodle's": ("path,name\notter.py,Otter\n", []),
    "no student under the header": (worksheet({}), []),
    "in.csv:3: this row has a misplaced quotation mark": (worksheet({101: "A", 102: 'B"x'}), []),
    "in.csv:2: this row has more cells": (worksheet(STUDENTS, {101: "7,5"}).replace("-,\n", "-,Hm\n"), []),
    "several assignments: Essay (71); UNO (72). Name one with --column": (gradebook(STUDENTS), []),
    '--column "Current Score" fits no column': (gradebook(STUDENTS), ["--column", "Current Score"]),
    'in.csv:4: "1.2E+16" is not a Canvas user id': (gradebook({"1.2E+16": "A"}), []),
    "--comments needs a column": (gradebook(STUDENTS), ["--column", "UNO", "--comments"]),
}


@pytest.mark.parametrize("message", WRONG)
def test_a_sheet_that_cannot_be_filled_is_refused_with_the_cause(course, message):
    course.enter()
    sheet, flags = WRONG[message]
    assert message in course.marks(sheet, *flags, code=2)[1]


def test_the_downloaded_sheet_is_never_overwritten(course, tmp_path):
    course.enter()
    (tmp_path / "out.csv").symlink_to("in.csv")
    (tmp_path / "in.csv").write_text(worksheet(STUDENTS))
    assert "not overwritten" in course("marks", "out.csv", "--gradebook", "in.csv", code=2).stderr
    assert (tmp_path / "in.csv").read_text() == worksheet(STUDENTS)


def test_a_ladder_without_marks_says_what_to_add(course):
    course.ladder([])
    assert 'has no "marks"' in course.marks(worksheet(STUDENTS), code=2)[1]
