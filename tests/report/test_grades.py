import csv
import io
import json

import pytest

from arena.report.sheets import markdown_text, write_csv
from arena.store.entries import EntryStatus
from tests.store.playing import enter, fill


@pytest.fixture(autouse=True)
def _classroom(store, configure):
    configure("format: {kind: gauntlet, against: [easy, hard]}")
    for name in ("නිමල්", "=cmd|' /C calc'!A0"):
        fill(store, [name, "easy"], 20, weak=["easy"])
        fill(store, [name, "hard"], 10, faulty=["නිමල්"])
    store.entries.set_columns("නිමල්", {"Number": "007", "Rank": "cadet"})
    store.entries.set_team("නිමල්", "red")
    store.entries.refuse("නිමල්", "it never answers")
    store.entries.refuse("late", "a syntax error on line 3\n    secret = (")
    store.entries.set_columns("late", {"@note": "+1", "Number": "008"})
    enter(store, "stuck")
    store.entries.set_status("stuck", EntryStatus.BENCHED, "it did not start")


@pytest.fixture
def grades(organiser):
    organiser("standings", "--csv", "grades.csv")
    with (organiser.folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def test_every_entrant_has_a_row_with_its_status_and_reason(grades):
    assert {name: (row["version"], row["status"], row["reason"]) for name, row in grades.items()} == {
        "නිමල්": ("1", "active", "a later submission was refused: it never answers"),
        "'=cmd|' /C calc'!A0": ("1", "active", ""),
        "stuck": ("1", "benched", "it did not start"),
        "late": ("", "refused", "a syntax error on line 3"),
    }
    assert [row["rank"] for row in grades.values()] == ["1", "2", "", ""]


def test_the_rosters_columns_are_kept_and_hide_none_of_ours(grades):
    assert [list(grades[name].items())[1:5] for name in ("නිමල්", "late")] == [
        [("team", "red"), ("Number", "007"), ("Rank (roster)", "cadet"), ("'@note", "")],
        [("team", ""), ("Number", "008"), ("Rank (roster)", ""), ("'@note", "'+1")],
    ]


def test_the_figures_are_those_of_the_standings_and_the_games(grades, organiser):
    row = grades["නිමල්"]
    (listed,) = (
        each for each in json.loads(organiser("standings", "--json").stdout)["standings"] if each["team"]
    )
    easy = [game for game in organiser.games() if set(game["seats"]) == {"නිමල්", "easy"}]
    share = sum(game["seats"][game["winner"]] == "නිමල්" for game in easy) / 20

    for key in ("rank", "tie_group", "games", "wins", "rating", "rating_low", "rating_high"):
        assert float(row[key]) == listed[key]
    assert (row["faults"], row["timeout"], row["crash"]) == ("10", "10", "0")
    assert float(row["vs_easy_win_rate_low"]) < float(row["vs_easy_win_rate"]) == share
    assert grades["late"]["vs_hard_win_rate"] == ""


def test_the_file_is_as_excel_wants_it(grades, organiser):
    written = (organiser.folder / "grades.csv").read_bytes()
    assert written.startswith(b"\xef\xbb\xbfname,team,")
    assert written.count(b"\n") == written.count(b"\r\n") == 5


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\uff1d1", '"=1')),
        ("\t=1", "' =1"),
        ("a\r\n=1", "a =1"),
        ("a;=1", "a;'=1"),
        ("a-b=c", "a-b=c"),
        (-12.5, "-12.5"),
    ],
)
def test_no_cell_can_become_a_formula(value, cell):
    stream = io.StringIO()
    write_csv(stream, [["first", value]])
    assert list(csv.reader(stream.getvalue().splitlines())) == [["\ufefffirst", cell]]


def test_markdown_is_a_table_with_nothing_private(organiser):
    table = organiser("standings", "--markdown").stdout
    head, _, *rows = (
        line.replace("\\|", "").split("|") for line in table.splitlines() if line.startswith("|")
    )

    assert (
        "|".join(head) == "| Rank | Bot | Team | Rating | Games | Won | v easy | v hard | Faults | Status |"
    )
    assert [len(row) for row in rows] == [len(head)] * 4
    assert "007" not in table
    assert "syntax" not in table


def test_markup_in_a_name_stays_text():
    assert markdown_text("<b>*my_bot* _[x](http://y)\n") == r"\<b\>\*my_bot\* \_\[x\](http\://y) "


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--csv", "ladder.yaml"], "not overwritten"),
        (["--csv", ".arena/ladder.yaml.sqlite"], "not overwritten"),
        (["--csv", "."], "is a folder"),
        (["--csv", "nowhere/grades.csv"], "there is no folder"),
        (["--csv", "x" * 300], "cannot be written"),
        (["--markdown", "--json"], "only one of"),
    ],
)
def test_a_wrong_place_for_the_output_is_refused(organiser, arguments, words):
    assert words in organiser("standings", *arguments, code=2).stderr
    assert "easy" in organiser("standings").stdout
