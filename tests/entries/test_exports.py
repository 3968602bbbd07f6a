"""`arena submit EXPORT`, in each course system's layouts, zipped and unpacked."""

import json
import shutil
import stat
import tracemalloc
from itertools import count
from random import Random

import pytest

from arena import api
from arena.bots.package import Package
from arena.entries import admission
from arena.entries.exports import items
from arena.store.entries import Student
from arena.store.store import Store
from tests.bots.packing import BOT, folder_of, tar_of, zip_of

NEWER = BOT + b"# newer\n"
ONLY = {"bot.py": BOT}
ZIP = zip_of(ONLY)
HELPED = {"bot.py": b"import helper\n" + BOT, "helper.py": b"X = 1\n"}
A, B, C = (f"Student {who}_assignsubmission_file" for who in ("A_101", "B_102", "C_103"))
TIME = "attempt_2026-11-02-10-15-00"


@pytest.fixture(autouse=True)
def ladder(organiser):
    organiser.ladder("", format={"kind": "gauntlet", "against": ["random"]})


@pytest.fixture
def download(organiser):
    numbers = count()

    def download(files, zipped=False):
        name = f"export{next(numbers)}" + ".zip" * zipped
        folder_of(organiser.folder, {name: zip_of(files)}) if zipped else folder_of(
            organiser.folder / name, files
        )
        return name

    return download


@pytest.fixture(params=[False, True], ids=["unpacked", "zipped"])
def submit(request, organiser, download):
    def submit(files, code=0):
        return json.loads(
            organiser("submit", download(files, request.param), "--json", "--force", code=code).stdout
        )

    return submit


def column(result, key):
    return {row["bot"]: row[key] for row in result["submissions"]}


def stored(organiser):
    return Store.for_writing(organiser.folder / "ladder.yaml")


def entries(organiser):
    with stored(organiser) as store:
        return {entry.shown: entry for entry in store.entries.all() if not entry.listed}


def files_of(organiser, name):
    with stored(organiser) as store:
        return store.entries.package(name).files()


def metadata(*submissions):
    text = "---\n"
    for key, *people in submissions:
        text += f"{key}:\n  :submitters:\n"
        text += "".join(
            f"  - :name: {name}\n    :sid: {sid}\n    :email: {name[-1]}@example.edu\n"
            for name, sid in people
        )
        text += "  :created_at: 2026-11-02 10:15:00.0 Z\n  :history:\n  - :submitters:\n    - :name: Old\n"
    return text.encode()


def clone(name, files, repository=None):
    config = f'[remote "origin"]\n\turl = https://github.com/class/{repository or name}.git\n'.encode()
    return {f"{name}/{path}": content for path, content in {".git/config": config, **files}.items()}


def test_moodle_file_and_text(organiser, submit):
    text = "_assignsubmission_onlinetext/onlinetext.html"
    files = {
        f"{A}/bot.zip": ZIP,
        f"{B}/bot.zip": ZIP,
        f"Student B_102{text}": b"",
        f"Student C_103{text}": b"",
    }
    result = submit(files, code=3)
    assert (result["export"], result["skipped"]) == ("moodle", [])
    assert column(result, "student") == {
        "Student A_101": "101",
        "Student B_102": "102",
        "Student C_103": "103",
    }
    assert column(result, "unused")["Student B_102"] == ["the online text"]
    assert [*column(result, "reason").values()] == [
        *("", ""),
        "No file was handed in, only the online text. Upload your bot.py as a file.",
    ]


def test_a_shells_list_of_moodles_folders_has_one_entrant_for_each_student(organiser, download):
    export = download(
        {f"{A}/bot.zip": ZIP, "Student A_101_assignsubmission_onlinetext/a.html": b"", f"{B}/a.py": BOT}
    )
    organiser("submit", *sorted((organiser.folder / export).iterdir()), "--force")
    assert {name: entry.student.id for name, entry in entries(organiser).items() if entry.versions} == {
        "Student A_101": "101",
        "Student B_102": "102",
    }


def test_moodle_groups(submit):
    folders = (
        "Team 1_11_assignsubmission_file",
        "Default group_assignsubmission_file",
        "Student C (by mail)",
    )
    result = submit({f"{folder}/bot.py": BOT for folder in folders})
    assert column(result, "student") == {"Default group": "0", "Team 1_11": "11"}
    assert result["skipped"] == ["Student C (by mail)"]


def test_moodle_extra_files(organiser, submit):
    result = submit(
        {
            f"{A}/my_bot.py": BOT,
            f"{A}/report.pdf": b"%PDF",
            f"{B}/uno.zip": zip_of({"my_bot/bot.py": BOT, "report.pdf": b"%PDF"}),
            f"{C}/bot (1).py": BOT,
            f"{C}/requirements.txt": b"",
        }
    )
    assert [*column(result, "version").values()] == [1, 1, 1]
    assert files_of(organiser, "Student C_103") == ONLY | {"requirements.txt": b""}


def test_moodles_layouts_give_the_same_entries(organiser, submit):
    for first, second in (
        (f"{A}/", f"{B}/"),
        (f"{A}_/", f"{B}_/"),
        (f"{A}_", f"{B}_"),
        (f"in/{A}/", f"in/{B}/"),
    ):
        result = submit({f"{first}bot.zip": ZIP} | {second + name: text for name, text in HELPED.items()})
        assert column(result, "version") == {"Student A_101": 1, "Student B_102": 1}
    assert files_of(organiser, "Student B_102") == HELPED


def test_a_moodle_folder_that_loaded_in_the_release_keeps_its_files(organiser, submit):
    submit(
        {
            f"{A}/mine.py": BOT,
            f"{A}/.gitignore": b"",
            f"{B}/a.zip": ZIP,
            f"{B}/b.py": NEWER,
            f"{B}/requirements.txt": b"",
        }
    )
    assert [files_of(organiser, name) for name in entries(organiser)] == [ONLY, ONLY]


def test_canvas(organiser, submit):
    submit({"studenta_3101_90001_bot.zip": ZIP, "studentb_3102_90002_bot.tar.gz": tar_of(ONLY, "gz")})
    newer = {"bot.py": NEWER}
    result = submit(
        {
            "studenta_LATE_3101_90077_bot-1.zip": zip_of(newer),
            "studentb_3102_90078_bot.tar-1.gz": tar_of(newer, "gz"),
        }
    )
    assert result["export"] == "canvas"
    assert column(result, "late") == {"studenta_3101": True, "studentb_3102": False}
    assert [[each.late for each in entry.versions] for entry in entries(organiser).values()] == [
        [False, True],
        [False, False],
    ]
    extended = submit({"studenta_3101_90077_bot-1.zip": zip_of(newer)})
    assert (column(extended, "late"), column(extended, "version")) == (
        {"studenta_3101": False},
        {"studenta_3101": 2},
    )


def test_canvas_with_several_files_anonymous_grading_and_typed_text(organiser, submit):
    files = {"sérgio_7_11_bot-2.py": HELPED["bot.py"], "sérgio_7_12_helper-1.py": HELPED["helper.py"]}
    result = submit(files | {"LATE_anon_aB3dE_13_a.py": BOT, "b_8_text.html": b"", "by_mail.py": BOT}, code=3)
    assert column(result, "student") == {"anon_aB3dE": "anon_aB3dE", "b_8": "8", "sérgio_7": "7"}
    assert (result["skipped"], column(result, "late")["anon_aB3dE"]) == (["by_mail.py"], True)
    assert files_of(organiser, "sérgio_7") == HELPED


def test_blackboard(organiser, submit):
    users = ("a101", "b102", "c_103")
    files = {f"UNO_bot_{user}_{TIME}.txt": f"Name: Student ({user})\r\n".encode() for user in users}
    files |= {f"UNO_bot_b102_{TIME}_{name}": content for name, content in HELPED.items()}
    files |= {f"UNO_bot_a101_{TIME}_bot.zip": ZIP, "UNO_bot_a101_attempt_2026-11-01-09-00-00_old.py": NEWER}
    result = submit(files, code=3)
    assert (result["export"], result["skipped"]) == ("blackboard", [])
    assert column(result, "reason") == {"a101": "", "b102": "", "c_103": "Nothing was handed in."}
    assert column(result, "unused")["a101"] == ["old.py of the earlier attempt 2026-11-01-09-00-00"]
    assert [files_of(organiser, user) for user in users[:2]] == [ONLY, HELPED]


def test_gradescope(organiser, submit):
    def export(text, folders):
        files = {"submission_metadata.yml": text} | {
            f"submission_{n}/bot.py": bot for n, bot in folders.items()
        }
        return submit({f"assignment_5_export/{path}": content for path, content in files.items()})

    group = ("Student B", "'2'"), ("Student C", "3")
    first = metadata(
        ("submission_1", ("Student A", "007")), ("submission_2", *group), ("submission_3", ("Student D", ""))
    )
    result = export(first, dict.fromkeys((1, 2, 3, 4), BOT))
    assert (result["export"], result["skipped"]) == ("gradescope", ["submission_4"])
    names = {"Student A_007": "007", "Student B_2 + Student C_3": "2 + 3", "Student D": "d@example.edu"}
    assert column(result, "student") == names
    export(metadata(("submission_8", ("Renamed A", "007")), ("submission_9", group[1])), {8: NEWER, 9: NEWER})
    assert {name: entry.latest for name, entry in entries(organiser).items()} == dict(
        zip(names, (2, 2, 1), strict=True)
    )


@pytest.mark.parametrize("text", [b"a: [", b"", b"[" * 200, b"\xff\x00\x01"])
def test_gradescopes_damaged_metadata_submits_nobody(organiser, download, text):
    export = download({"submission_metadata.yml": text, "submission_1/bot.py": BOT})
    assert "Export the submissions again" in organiser("submit", export, code=2).stderr
    assert entries(organiser) == {}


def test_repositories(organiser, submit):
    result = submit(clone("uno-owl", ONLY) | clone("uno-fox", {"README.md": b"", "my_bot/bot.py": BOT}))
    assert (result["export"], column(result, "unused")) == (
        "github",
        {"uno-fox": ["README.md"], "uno-owl": []},
    )
    by_assistant = clone("owl", {"bot.py": NEWER}, "uno-owl") | clone("fox", ONLY, "uno-fox")
    assert column(submit(by_assistant), "version") == {"uno-fox": 1, "uno-owl": 2}


def test_a_student_is_known_by_id_and_two_of_one_name_stay_two(organiser, download):
    twin = "Student A_102_assignsubmission_file/bot.py"
    organiser("submit", download({f"{A}/bot.py": BOT, twin: BOT}), "--force")
    organiser("rename", "Student A_102", "Heron")
    organiser(
        "submit",
        download({"New Name_101_assignsubmission_file/bot.py": NEWER, twin: BOT}, zipped=True),
        "--force",
    )
    assert {name: entry.latest for name, entry in entries(organiser).items()} == {
        "Student A_101": 2,
        "Heron": 1,
    }


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("Student A_101", {f"{A}/bot.py": NEWER}),
        ("Former Name_101", {f"{A}/bot.py": NEWER}),
        (f"{A}_bot", {f"{A}_bot.py": NEWER}),
        ("studenta_3101_90001_bot", {"studenta_3101_90077_bot-1.py": NEWER}),
        (f"UNO_a101_{TIME}_bot", {f"UNO_a101_{TIME}_bot.py": NEWER}),
        (
            "submission_1",
            {"submission_metadata.yml": metadata(("submission_1", ("A", "1"))), "submission_1/bot.py": NEWER},
        ),
    ],
)
def test_an_entry_that_has_no_id_keeps_its_name_and_gains_one(organiser, download, name, files):
    with stored(organiser) as store:
        for each in (name, "greedy_101"):
            store.entries.submit(each, Package.of(ONLY))
    organiser("submit", download(files), "--force")
    found = {name: (entry.latest, bool(entry.student)) for name, entry in entries(organiser).items()}
    assert found == {name: (2, True), "greedy_101": (1, False)}


def test_an_entry_that_a_roster_made_gets_its_students_bot(organiser, download):
    with stored(organiser) as store:
        store.entries.refuse("A, Student_3101", "Nothing was handed in.")
        store.entries.set_student("A, Student_3101", Student("canvas", "3101"))
    organiser("submit", download({"astudent_3101_90001_bot.zip": ZIP}), "--force")
    assert {name: entry.latest for name, entry in entries(organiser).items()} == {"A, Student_3101": 1}


def test_a_name_that_is_taken_or_unusable_does_not_stop_the_class(submit):
    result = submit({f"UNO_{user}_{TIME}_bot.py": BOT for user in ("random", "x@2", "y" * 120)})
    assert [*column(result, "version")] == ["random (2)", "x 2", "y" * 90]


@pytest.mark.parametrize(
    "files",
    [
        ONLY | {"a_1_90001_x.py": BOT, "b_2_90002_x.py": BOT},
        {
            "mine.py": BOT,
            "model_1_90001_best.zip": zip_of({"a": b""}),
            "model_2_90002_best.zip": zip_of({"a": b""}),
        },
        {"bot_2026_11_final.py": BOT},
        {"mine.py": BOT, "run_a_log_2026-11-02-10-15-00.txt": b""},
        clone("mine", ONLY) | clone("library", {"a.py": b""}),
        clone("mine", ONLY),
        {f"around/{A}/bot.py": BOT},
    ],
)
def test_one_bot_is_never_taken_for_an_export(submit, files):
    result = submit(files)
    assert (result["export"], column(result, "version")) == (None, {"export0": 1})


def test_a_zip_of_one_bot_cannot_pass_for_a_rivals(organiser, download):
    said = organiser("submit", download({f"{A}/bot.py": BOT}, zipped=True), "--force")
    assert "not taken for an export from Moodle" in said.stderr
    assert [(name, entry.student) for name, entry in entries(organiser).items()] == [("export0", None)]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (lambda: {"bot.zip": zip_of(ONLY | {"zeros": bytes(101 << 20)})}, "limit of 100 MiB"),
        (lambda: ONLY | {"link": b"/etc/hostname"}, "link is a link"),
        (lambda: {"bot.zip": ZIP[:-30]}, "damaged"),
        (lambda: {"../bot.py": BOT}, "outside the bot's folder"),
        (lambda: {"bot.py": b"# rotten\n" + BOT}, "damaged"),
    ],
)
def test_a_bad_hand_in_refuses_only_that_student(organiser, files, words):
    export = (
        {f"{A}/bot.py": BOT}
        | {f"{B}/{name}": content for name, content in files().items()}
        | {f"{C}/bot.py": BOT}
    )
    archive = zip_of(export, method=0, kinds={f"{B}/link": stat.S_IFLNK}).replace(b"rotten", b"ROTTEN")
    folder_of(organiser.folder, {"export.zip": archive})
    first, second, third = api.Ladder().submit("export.zip", force=True).submissions
    assert (first.accepted, second.accepted, third.accepted) == (True, False, True)
    assert words in second.reason


@pytest.mark.slow
def test_memory_does_not_grow_with_the_class(organiser, download, monkeypatch):
    monkeypatch.setattr(admission, "BATCH_BYTES", 2**19)
    monkeypatch.setattr(items, "MAX_DIRECTORY_BYTES", 2**16)  # A buffer of that size is reserved.
    files = {
        f"S_{n}_assignsubmission_file/{name}": content
        for n in range(40)
        for name, content in (ONLY | {"data": Random(n).randbytes(2**18)}).items()
    }
    organiser("submit", "Warm=random")  # so that imports are not counted
    export = download(files, zipped=True)
    tracemalloc.start()
    try:
        result = api.Ladder().submit(export, progress=lambda _: organiser.checked.clear())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert [row.version for row in result.submissions] == [1] * 40
    assert peak < 40 * 2**18 / 2


def test_the_summary_accounts_for_every_file_in_a_few_lines(organiser, download):
    files = {
        f"s_{'LATE_' * (n == 1)}{n}_9000{n}_{name}": content
        for n in range(1, 8)
        for name, content in {"a.zip": ZIP, "r.pdf": b""}.items()
    }
    said = organiser("submit", download(files | {"notes.txt": b""}), "--force")
    assert "Recognised an export from Canvas, with 7 hand-ins." in said.stderr
    unused = ", ".join(f"r.pdf (s_{n})" for n in range(2, 7))
    assert said.stdout.split("\n\n")[1].splitlines()[:-1] == [
        "7 entries: 7 submitted.",
        "Marked late: s_1.",
        f"Not used, as no part of a bot: {unused} and 2 more. --json lists them all.",
        "Skipped, as no student's in the export: notes.txt. If one is a bot, submit it on its own.",
    ]


def test_a_closed_ladder_takes_one_late_entry_and_stays_closed(organiser, download):
    export = download({"a_1_90001_bot.py": BOT, "b_2_90002_bot.py": BOT})
    organiser("submit", export)
    organiser("close")
    file = "a_1_90003_bot-1.py"
    folder_of(organiser.folder, {file: NEWER, "otter.py": BOT})
    assert "With --late, it takes one entry" in organiser("submit", file, code=2).stderr
    assert "--late is for one entry" in organiser("submit", export, "--late", code=2).stderr
    assert "Submitted a_1 as version 2, marked late." in organiser("submit", file, "--late").stdout
    assert not api.Ladder().submit("otter.py", name="b_2", late=True).submissions[0].late
    assert api.Ladder().submit("otter.py", late=True).submissions[0].late
    organiser("submit", "otter.py", code=2)
    assert {row["bot"] for row in organiser.run()["standings"] if row["games"]} >= {"a_1", "b_2", "otter"}


@pytest.mark.parametrize("path", [f"{A}/bot.zip", "a_101_90001_bot.zip"])
def test_a_students_own_zip_is_not_an_export_whatever_is_in_it(organiser, path):
    folder_of(organiser.folder, {path: zip_of({f"{B}/bot.zip": ZIP, f"{C}/bot.zip": ZIP})})
    result = api.Ladder().submit(path, force=True)
    assert (result.export, len(result.submissions)) == (None, 1)


def test_of_the_entries_that_one_students_files_became_the_accepted_one_is_theirs(organiser, download):
    files = {
        f"UNO_c_103_{TIME}{end}": content for end, content in {"_bot.py": BOT, ".txt": b"(c_103)"}.items()
    }
    export = download(files)
    organiser("submit", *(f"{export}/{name}" for name in files), "--force", code=3)
    assert api.Ladder().submit(export).submissions[0].bot == f"UNO_c_103_{TIME}_bot"


def test_an_export_that_was_zipped_again_with_entries_for_its_folders_is_the_same(organiser, download):
    export = download({f"{A}/bot.zip": ZIP, f"{A}/.DS_Store": b"", f"{B}/mine/bot.py": BOT})
    api.Ladder().submit(export, force=True)
    result = api.Ladder().submit(shutil.make_archive("again", "zip", base_dir=export))
    assert [(row.accepted, row.new, row.unused) for row in result.submissions] == [(True, False, ())] * 2
