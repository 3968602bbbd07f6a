"""Marks, close calls and flags, through the commands."""

import json

import pytest

from arena.errors import MachineError
from arena.store.store import Store, store_path
from tests.organiser import write_bots

SURE, HOPELESS = "1%", "99%"


def set_up(organiser, bots, *rates, deals="shared", **keys):
    marks = [{"points": 20}, *({"against": "random", "win_rate": rate, "points": 12.5} for rate in rates)]
    gauntlet = {"kind": "gauntlet", "against": ["random"], "deals": deals}
    organiser.ladder(bots, **{"format": gauntlet, "marks": marks, "games": 12, **keys})


def column(organiser, heading):
    return {name: row[heading] for name, row in organiser.grades().items()}


def submit(organiser, name, habit="", code=0):
    write_bots(organiser.folder, name, habit=habit)
    organiser("submit", f"{name}.py", code=code)


def test_what_each_kind_of_entry_gets(organiser):
    write_bots(organiser.folder, "benched", habit="never starts")
    set_up(organiser, ["benched"], SURE, HOPELESS)
    submit(organiser, "Otter")
    submit(organiser, "withdrawn")
    submit(organiser, "refused", "never starts", code=3)
    organiser.run()
    organiser("withdraw", "withdrawn")
    submit(organiser, "unplayed")

    marks = {"Otter": "32.5", "benched": "20", "unplayed": "", "withdrawn": "", "refused": "0"}
    assert column(organiser, "mark") == marks
    assert "No mark yet for 1 entry. `arena run`" in organiser("standings", "--csv", "-").stderr
    shown = organiser("standings").stdout.partition("Mark/45")[2]
    assert [line.split()[1] for line in shown.splitlines() if line.startswith("Otter")] == ["32.5"]
    rows = {row["bot"]: row for row in json.loads(organiser("standings", "--json").stdout)["standings"]}
    assert [part["points"] for part in rows["Otter"]["criteria"]] == [20, 12.5, 0]
    assert (rows["Otter"]["mark"], rows["unplayed"]["mark"], "mark" in rows["random"]) == (32.5, None, False)


@pytest.mark.parametrize("edit", [{"games": 13}, {"seed": "8"}, {"deals": "separate"}])
def test_games_that_the_file_no_longer_asks_for_give_no_mark(organiser, edit):
    set_up(organiser, ["Otter"], SURE)
    organiser.run()
    set_up(organiser, ["Otter"], SURE, **edit)
    assert column(organiser, "mark") == {"Otter": ""}
    organiser.run()
    assert column(organiser, "mark") == {"Otter": "32.5"}


def test_a_broken_opponent_gives_nobody_a_mark(organiser):
    write_bots(organiser.folder, "boss", habit="never starts")
    marks = [{"against": "boss", "win_rate": SURE, "points": 1}]
    organiser.ladder(["Otter"], format={"kind": "gauntlet", "against": ["./boss.py"]}, marks=marks)
    organiser.run()
    assert column(organiser, "mark") == {"Otter": ""}
    assert "boss did not play all its games" in organiser("standings").stdout


def test_marks_follow_a_rename_of_either_side(organiser):
    set_up(organiser, ["Otter"], SURE)
    organiser.run()
    organiser("rename", "Otter", "Heron")
    organiser("rename", "random", "Easy")
    row = organiser.grades()["Heron"]
    assert (row["mark"], bool(row["adjusted_vs_Easy"])) == ("32.5", True)


def test_close_calls_get_more_games_once_and_latecomers_too(organiser):
    write_bots(organiser.folder, "Heron", habit="crash")
    set_up(organiser, ["Otter", "Heron"], "50%", games=6)
    organiser.run()
    assert "`arena run --close-calls` plays more games" in organiser("standings").stdout
    assert column(organiser, "close_call") == {"Otter": "random", "Heron": ""}
    assert organiser.run("--close-calls", "--dry-run")["games"] == 6
    assert organiser.run()["new_games"] == 0

    organiser.run("--close-calls")
    assert column(organiser, "games") == {"Otter": "48", "Heron": "6"}
    assert organiser.run("--close-calls")["new_games"] == organiser.run()["new_games"] == 0
    assert "the measured rate decides" in organiser("standings").stdout
    submit(organiser, "Stoat")
    assert organiser.run()["new_games"] == 48


def test_an_interrupted_close_call_has_no_mark_until_it_is_finished(organiser):
    def interrupt():
        raise KeyboardInterrupt

    set_up(organiser, ["Otter"], "50%")
    organiser.after_games(20, interrupt)
    organiser("run", "--close-calls", code=130)
    assert column(organiser, "mark") == {"Otter": ""}
    organiser.run()
    assert column(organiser, "mark") != {"Otter": ""}


def test_close_calls_need_a_threshold(organiser):
    set_up(organiser, ["Otter"])
    assert 'no "marks" with a win rate' in organiser("run", "--close-calls", code=2).stderr


def test_only_the_student_and_the_teacher_see_a_mark(organiser):
    set_up(organiser, ["Otter", "Heron"], SURE)
    organiser.run()
    with Store.for_writing(organiser.folder / "ladder.yaml") as store:
        store.entries.set_late("Otter", 1, True)
    organiser("site", "site")
    organiser("report", "Otter", "report")

    def text_of(folder):
        files = (organiser.folder / folder).rglob("*")
        return "".join(file.read_text() for file in files if file.suffix in (".html", ".json", ".md"))

    assert column(organiser, "late") == {"Otter": "yes", "Heron": ""}
    assert column(organiser, "same_as") == {"Otter": "Heron", "Heron": "Otter"}
    public = text_of("site") + organiser("standings", "--markdown").stdout
    assert not [word for word in ('"mark"', "out_of", "Mark/", '"late"', "same_as") if word in public]
    own = text_of("report")
    assert "32.5 of 32.5 points" in own
    assert "Win 1% against random: 12.5 of 12.5. It won" in own
    assert not [word for word in ("Heron", "same_as") if word in own]


@pytest.mark.parametrize("command", [("site", "out"), ("report", "Otter", "out"), ("export", "out.jsonl")])
def test_a_version_that_comes_after_the_deals_were_shown_is_flagged(organiser, command):
    set_up(organiser, ["Otter"], SURE)
    organiser.run()
    submit(organiser, "Heron")
    organiser(*command)
    submit(organiser, "Heron")  # the same version
    submit(organiser, "Stoat")
    assert column(organiser, "after_results") == {"Otter": "", "Heron": "", "Stoat": "yes"}


def test_a_store_is_left_alone_unless_shared_deals_were_shown(organiser):
    set_up(organiser, [], SURE)
    submit(organiser, "Otter")
    organiser("report", "Otter", "before any game")
    set_up(organiser, [], SURE, deals="separate")
    organiser.run()
    stored = store_path(organiser.folder / "ladder.yaml").read_bytes()
    organiser("site", "site")
    assert store_path(organiser.folder / "ladder.yaml").read_bytes() == stored
    submit(organiser, "Heron")
    assert set(column(organiser, "after_results").values()) == {""}


def test_a_report_from_a_store_that_cannot_be_written_warns(organiser, monkeypatch):
    def refuse(_):  # Permissions do not stop root.
        raise MachineError("attempt to write a readonly database")

    set_up(organiser, ["Otter"], SURE)
    organiser.run()
    monkeypatch.setattr(Store, "for_writing", refuse)
    assert "will not be flagged" in organiser("report", "Otter", "report").stderr
