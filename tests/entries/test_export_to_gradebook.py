"""From a course system's ZIP to its filled sheet, in three commands."""

import io
import re
import tarfile
import zipfile

import pytest

from tests import organiser as stand_ins
from tests.course_sheets import cells, gradebook, worksheet
from tests.organiser import EAGER

MARKS = [
    {"points": 20},
    {"against": "random", "win_rate": "50%", "points": 42.5},
    {"against": "tactician", "win_rate": "50%", "points": 37.5},
]
EARNED = {"beats nobody": "20", "beats random": "62.5", "beats random and tactician": "100"}
NAMES = ["Student A", "Student A", "Étudiant É", "学生 丙", "O'Student-D", "=Student E", "Student F, Jr"]


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(code):
    stream, member = io.BytesIO(), tarfile.TarInfo("uno/bot.py")
    member.size = len(code)
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(code))
    return stream.getvalue()


ACCEPTED = [
    lambda code: {"bot.py": code},
    lambda code: {"My Bot FINAL (2).py": code},
    lambda code: {"bot.zip": zipped({"bot.py": code})},
    lambda code: {"UNO.ZIP": zipped({"uno/src/bot.py": code, "uno/README.md": "", "__MACOSX/uno/._x": ""})},
    lambda code: {"bot.zip": zipped({"my_bot/bot.py": code}), "report.pdf": b"%PDF-1.7"},
    lambda code: {"agent.py": code, "notes.txt": b"It plays any card."},
    lambda code: {"bot.tar.gz": tarred(code)},
]
REFUSED = [
    lambda code: {"bot.zip": b""},
    lambda code: {"=1+1.pdf": b"%PDF-1.7"},
    lambda code: {"bot.py": code.replace(b": ", b": never starts\n# ", 1)},
]


def moodle_files(id_, name, files):
    folder = f"{name}_{id_}_assignsubmission"
    typed = {f"{folder}_onlinetext/onlinetext.html": b"<p>See the file.</p>"} if id_ % 4 == 0 else {}
    return {f"{folder}_file/{file}": content for file, content in files.items()} | typed


def canvas_files(id_, name, files):
    prefix = re.sub(r"\W", "", name.lower()) + "_LATE" * (id_ % 25 == 0)
    return {f"{prefix}_{id_}_{id_}{at}00_{file}": files[file] for at, file in enumerate(files)}


@pytest.fixture
def by_habit(monkeypatch):
    """A student's bot wins all its games against the opponents that its first line names, and no other."""
    usual = stand_ins.stand_in

    def play(block):
        result = usual(block)
        if block.check:
            return result
        sources = [package.files()["bot.py"].decode() for package in block.lineup]
        (own,) = (at for at, source in enumerate(sources) if source.startswith("# student"))
        opponent = "tactician" if "class Tactician" in sources[1 - own] else "random"
        winner = own if opponent in sources[own].split("\n")[0] else 1 - own
        seats = [record.seating.index(winner) for record in result.records]
        result.records[:] = [
            record._replace(winner=seat, places=(1 + seat, 2 - seat))
            for record, seat in zip(result.records, seats, strict=True)
        ]
        return result

    monkeypatch.setattr(stand_ins, "stand_in", play)


@pytest.mark.parametrize(
    ("layout", "sheet", "flags", "ours"),
    [
        (moodle_files, worksheet, ["--comments"], ["Grade", "Feedback comments"]),
        (canvas_files, gradebook, ["--column", "UNO"], ["UNO (72)"]),
    ],
    ids=["moodle", "canvas"],
)
def test_sixty_untidy_hand_ins_reach_the_sheet(organiser, tmp_path, by_habit, layout, sheet, flags, ours):
    students, export, expected = {}, {}, {}
    for id_ in range(101, 161):
        habit, kind = list(EARNED)[id_ % 3], (ACCEPTED + REFUSED)[id_ % 10]
        students[id_], expected[id_] = NAMES[id_ % 7], EARNED[habit] if kind in ACCEPTED else "0"
        export |= layout(id_, students[id_], kind(f"# student {id_}: {habit}\n{EAGER}".encode()))
    students[161], expected[161] = "Student G", "0"
    downloaded = sheet(dict(reversed(students.items())))
    (tmp_path / "export.zip").write_bytes(zipped(export))
    (tmp_path / "sheet.csv").write_bytes(downloaded.encode())
    gauntlet = {"kind": "gauntlet", "against": ["random", "tactician"], "deals": "shared"}
    organiser.ladder([], format=gauntlet, games=4, marks=MARKS)

    organiser("submit", "export.zip", "--roster", "sheet.csv", code=3)
    organiser("run")
    assert "Filled in 61 marks" in organiser("marks", "out.csv", "--gradebook", "sheet.csv", *flags).stdout

    before, after = cells(tmp_path / "sheet.csv"), cells(tmp_path / "out.csv")
    columns = [before[0].index(heading) for heading in ours]
    written = [[row[at] for at in columns] for old, row in zip(before, after, strict=True) if row != old]
    assert [row[0] for row in written] == list(reversed(expected.values()))
    for part in ";".join(cell for row in written for cell in row).split(";"):
        assert not part.lstrip(' "').startswith(("=", "+", "-", "@", "\t", "\r"))
    # Apart from the comments, it is the very file that the system would write with these marks.
    filled = (tmp_path / "out.csv").read_bytes()
    for comment in (cell for row in written for cell in row[1:]):
        filled = filled.replace(b',-,"%s"\n' % comment.replace('"', '""').encode(), b",-,\n")
    assert filled == sheet(dict(reversed(students.items())), expected).encode()
