"""`arena submit` with its check, with many bots, and with a roster."""

import json
import shutil
import unicodedata

import pytest

from arena import api
from arena.errors import MachineError
from arena.execution.dispatcher import TRIES
from arena.store.entries import Entries
from arena.store.store import Store
from benchmarks._class import zipped
from tests.organiser import EAGER, stand_in, write_bots


@pytest.fixture(autouse=True)
def one_listed_bot(organiser):
    organiser.ladder("a")


def hand_in(organiser, *paths, habit=""):
    for path in map(organiser.folder.joinpath, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        source = f"# {path.parent.name}: {habit}\n{EAGER}"
        path.write_bytes(zipped({"bot.py": source}) if path.suffix == ".zip" else source.encode())
    return paths


def entries(organiser):
    with Store.for_reading(organiser.folder / "ladder.yaml") as store:
        return {entry.name: entry for entry in store.entries.all() if not entry.listed}


def test_a_refused_resubmission_leaves_the_previous_version_playing(organiser):
    write_bots(organiser.folder, "mine")
    organiser("submit", "mine.py")
    write_bots(organiser.folder, "mine", habit="crash")
    refusal = organiser("submit", "mine.py", code=3).stdout
    assert "its version 1 still plays" in refusal
    assert "KeyError: 'hand'" in refusal
    organiser.run()
    row = organiser.grades()["mine"]
    assert (row["version"], row["games"], row["faults"]) == ("1", "10", "0")
    assert row["reason"] == "a later submission was refused: Fault (crash): it failed KeyError: 'hand'"


def test_force_skips_the_games_but_not_the_reading(organiser):
    write_bots(organiser.folder, "mine", habit="crash")
    assert "Submitted mine as version 1." in organiser("submit", "mine.py", "--force").stdout
    (organiser.folder / "mine.py").write_text("def (")
    assert "mine.py: bot.py:1: syntax error" in organiser("submit", "mine.py", "--force", code=2).stderr
    assert (organiser.checked, entries(organiser)["mine"].latest) == ([], 1)


def test_the_check_has_the_ladders_settings(organiser):
    organiser.ladder("a", rules="party", seats=3, limits={"move_time": "2s"})
    write_bots(organiser.folder, "mine")
    organiser("submit", "mine.py")
    (block,) = organiser.checked
    assert (block.sandbox, len(block.lineup), block.settings.limits.move_time) == ("process", 3, 2)
    assert block.settings.rules.jump_in
    assert block.seed != "7"


def test_equal_files_are_checked_once_and_unchanged_ones_not_again(organiser):
    write_bots(organiser.folder, "mine", "other")
    organiser("submit", "x=mine.py", "y=mine.py")
    assert (
        "3 entries: 1 submitted, 2 unchanged."
        in organiser("submit", "x=mine.py", "y=mine.py", "other.py").stdout
    )
    assert len(organiser.checked) == 2


def test_a_failure_of_the_machine_refuses_nobody(organiser, monkeypatch):
    failures = [MachineError("Docker is down")] * (TRIES + 1)

    def failing(block):
        if failures:
            raise failures.pop()
        return stand_in(block)

    monkeypatch.setattr("tests.organiser.stand_in", failing)
    monkeypatch.setattr("arena.execution.setbacks._FIRST_SECONDS", 0)
    write_bots(organiser.folder, "mine")
    assert "Docker is down" in organiser("submit", "mine.py", code=1).stderr
    assert entries(organiser) == {}
    organiser("submit", "mine.py")
    assert failures == []


def test_refusals_do_not_hide_the_next_step(organiser):
    paths = [*hand_in(organiser, "z/bot.zip", habit="never starts"), *hand_in(organiser, "x/bot.zip")]
    for _ in ("new", "unchanged"):
        said = organiser("submit", *paths, code=3).stdout
        assert "The other entries are on the ladder" in said
        assert said.endswith("Next: arena run\n")
    assert "arena run" not in organiser("submit", paths[0], code=3).stdout


def test_it_goes_on_past_refusals_and_keeps_the_order_given(organiser):
    paths = [
        *hand_in(organiser, "z/bot.zip", habit="never starts"),
        *hand_in(organiser, "y/bot.zip", "x/bot.zip"),
    ]
    (organiser.folder / "y/bot.zip").write_text("no archive")
    assert "3 entries: 1 submitted, 2 refused" in organiser("submit", *paths, code=3).stdout
    assert [(name, entry.status) for name, entry in entries(organiser).items()] == [
        ("z", "refused"),
        ("y", "refused"),
        ("x", "active"),
    ]
    assert "ImportError" in entries(organiser)["z"].reason
    assert "ImportError" in organiser.grades()["z"]["reason"]
    assert "ImportError" not in organiser("standings", "--json").stdout


def test_a_single_path_that_is_no_bot_makes_no_entrant(organiser):
    hand_in(organiser, "inbox/ann.zip")
    hand_in(organiser, "inbox/bo.zip", habit="bolder")
    said = organiser("submit", "inbox", code=2).stderr
    assert "inbox: it holds 2 bots: ann.zip, bo.zip" in said
    assert "`arena submit inbox/*`" in said
    assert entries(organiser) == {}


def test_a_closed_ladder_records_no_refusal(organiser):
    organiser("close")
    (organiser.folder / "empty.py").touch()
    assert "closed to submissions" in organiser("submit", "empty.py", "x=empty.py", code=2).stderr
    assert entries(organiser) == {}


ANN, BO = "out/Ann_01_assignsubmission_file", "out/Bo_02_assignsubmission_file_"


@pytest.mark.parametrize(
    ("files", "typed", "names"),
    [
        (["in/ann.zip", "in/bo.py"], None, ["ann", "bo"]),
        (["ann/uno.zip", "bo/UNO.zip"], None, ["ann", "bo"]),
        (["ann/bot.zip"], None, ["ann"]),
        (["ann/src/bot.py", "bo/src/bot.py"], None, ["ann", "bo"]),
        (["x/ann/uno.zip", "x/bo/uno.zip", "y/cy/uno.zip"], None, ["ann", "bo", "cy"]),
        (["ann/uno.zip", "bo/uno.zip", "cy/ann.zip"], None, ["ann", "bo", "cy"]),
        ([f"{ANN}/Bo_02.zip"], None, ["Ann_01"]),
        ([f"{ANN}/Bo_02_assignsubmission_file/bot.zip"], None, ["Ann_01"]),
        ([f"{ANN}/bot.zip", f"{ANN}/essay.pdf", f"{BO}/mine.py"], None, ["Ann_01", "Bo_02"]),
        ([f"{ANN}/bot.zip", f"{BO}/bot.py", f"{BO}/data.zip"], [ANN, BO], ["Ann_01", "Bo_02"]),
        ([f"{ANN}/bot.zip", f"{BO}/mine.py", "out/index.html"], ["out"], ["Ann_01", "Bo_02"]),
        (["ann/uno.zip", "bo/uno.zip"], ["random", "ann/uno.zip", "bo/uno.zip"], ["random", "ann", "bo"]),
    ],
)
def test_entries_are_named_by_what_tells_them_apart(organiser, files, typed, names):
    hand_in(organiser, *files)
    organiser("submit", *(typed or files), "--force")
    assert {name: entry.latest for name, entry in entries(organiser).items()} == dict.fromkeys(names, 1)


def test_entries_that_nothing_tells_apart_are_not_guessed_at(organiser):
    paths = hand_in(organiser, "in/uno.zip", "in/uno.py")
    assert 'the name "uno" is given twice' in organiser("submit", *paths, code=2).stderr
    assert entries(organiser) == {}


def write_roster(organiser, text):
    (organiser.folder / "class").mkdir(exist_ok=True)
    (organiser.folder / "class/roster.csv").write_text(text, encoding="utf-8")
    return "submit", "--roster", "class/roster.csv"


def test_a_roster_gives_every_entrant_a_row(organiser):
    hand_in(organiser, "class/in/1.zip", "class/in/bo.zip", unicodedata.normalize("NFD", "class/in/Zoë.zip"))
    rows = "in\\1.zip,Ann,red,007\nin/bo.zip,,,008\nin/Zoë.zip,Zoë,,009\nin/cy.zip,Cy,red,010\n,Di,,011"
    organiser(*write_roster(organiser, f"path,name,team,Number\n{rows}"), code=3)
    found = {name: (row["team"], row["Number"], row["reason"]) for name, row in organiser.grades().items()}
    assert found == {
        "a": ("", "", ""),
        "Ann": ("red", "007", ""),
        "bo": ("", "008", ""),
        "Zoë": ("", "009", ""),
        "Cy": ("red", "010", 'There is no file "in/cy.zip".'),
        "Di": ("", "011", "Nothing was handed in."),
    }


def test_a_roster_is_corrected_by_giving_it_again_and_outlives_a_plain_resubmission(organiser):
    hand_in(organiser, "ann.zip")
    organiser(*write_roster(organiser, "path,name,team,Number\nann.zip,Ann,red,7"))
    organiser(*write_roster(organiser, "path,name,team,Number\nann.zip,Ann,,007"))
    organiser("submit", "Ann=ann.zip")
    ann = entries(organiser)["Ann"]
    assert (ann.latest, ann.team, ann.columns) == (1, None, (("Number", "007"),))


@pytest.mark.parametrize(
    ("rows", "more", "message"),
    [
        ("ann.zip,Ann\nann.zip,ANN", [], "by class/roster.csv:2 and class/roster.csv:3"),
        ("elsewhere/ann.zip,Ann", [], "none of its paths exists"),
        ("ann.zip,Ann\nTotal", [], "roster.csv:3: There is no file"),
        ("ann.zip,Ann\nann.zip,a", [], "already has a bot named"),
        ("ann.zip,Ann", ["ann.zip"], "Give no bot or name"),
    ],
)
def test_a_mistake_in_a_roster_stores_nothing(organiser, rows, more, message):
    hand_in(organiser, "class/ann.zip")
    assert message in organiser(*write_roster(organiser, f"path,name\n{rows}"), *more, code=2).stderr
    assert entries(organiser) == {}


@pytest.fixture
def withdrawn(organiser):
    """Ann is withdrawn from an export of two, and has changed her files since."""
    hand_in(organiser, f"{ANN}/bot.zip", f"{BO}/bot.zip")
    organiser("submit", "out")
    organiser("withdraw", "Ann_01")
    hand_in(organiser, f"{ANN}/bot.zip", habit="bolder")
    organiser.checked.clear()


@pytest.mark.parametrize(
    "typed", [["out"], [ANN, BO], [f"{ANN}/bot.zip", f"{BO}/bot.zip"], ["--roster", "class/roster.csv"]]
)
def test_a_withdrawn_entry_stays_out_of_a_bulk_submission(organiser, withdrawn, typed):
    write_roster(organiser, f"path\n{ANN}\n{BO}")
    said = organiser("submit", *typed).stdout
    assert "Left out Ann_01: it is withdrawn." in said
    assert "2 entries: 1 unchanged, 1 left out as withdrawn." in said
    ann = entries(organiser)["Ann_01"]
    assert (ann.status, ann.latest, organiser.checked) == ("withdrawn", 1, [])


def test_a_withdrawn_entry_is_not_refused_for_having_no_file(organiser, withdrawn):
    roster = write_roster(organiser, f"path,name,Number\n,Ann_01,7\n{BO},,8")
    result = json.loads(organiser(*roster, "--json").stdout)
    ann = result["submissions"][0]
    assert (result["accepted"], ann["accepted"], ann["version"]) == (True, False, None)
    assert "withdrawn" in ann["reason"]
    assert organiser.grades()["Ann_01"]["Number"] == "7"


def test_an_export_of_one_names_nobody(organiser, withdrawn):
    shutil.rmtree(organiser.folder / BO)
    assert "Left out Ann_01" in organiser("submit", "out").stdout


@pytest.mark.parametrize("typed", [[ANN], [f"Ann_01={ANN}", BO], ["Ann_01@1", BO]])
def test_a_withdrawn_entry_returns_when_it_is_named(organiser, withdrawn, typed):
    assert "back in play" in organiser("submit", *typed).stdout
    assert entries(organiser)["Ann_01"].status == "active"


def test_an_entry_that_is_withdrawn_during_the_checks_stays_out(organiser, withdrawn, monkeypatch):
    def withdrawing(block):
        api.Ladder().withdraw("Bo_02")
        return stand_in(block)

    hand_in(organiser, f"{BO}/bot.zip", habit="bolder")
    monkeypatch.setattr("tests.organiser.stand_in", withdrawing)
    assert "2 left out" in organiser("submit", "out").stdout


def test_a_bot_that_has_left_the_ladder_file_can_be_submitted_with_others(organiser):
    organiser.ladder("abc")
    organiser.run()
    organiser.ladder("ab")
    organiser.run()
    assert "2 entries: 2 submitted." in organiser("submit", "c.py", "random").stdout


def test_listed_bots_are_taken_without_reading_all_entries_for_each(organiser, monkeypatch):
    def readings(bots):
        organiser.ladder(bots)
        calls, read_all = [], Entries.all
        with monkeypatch.context() as patch:
            patch.setattr(Entries, "all", lambda entries: calls.append(1) or read_all(entries))
            organiser("close")
        organiser("close", "--undo")
        return len(calls)

    readings("a")  # makes the store
    assert readings("ab") == readings("abcdefgh")
