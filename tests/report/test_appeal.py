import csv
import json

import pytest

from arena.record.game import Fault, Note
from arena.record.identity import Version
from tests.store.playing import SEED, enter, fill, games


@pytest.fixture(autouse=True)
def _league(store):
    """Both bots have notes, tracebacks, logs, source and a student number, each marked as theirs."""
    for name in ("ann", "bob"):
        enter(store, name, f"source of {name}")
        store.logs.append(Version(name), f"log of {name}\n")
        store.entries.set_columns(name, {"Number": f"number of {name}"})
        store.entries.refuse(name, f"a syntax error\nrefusal of {name}", "feed")
    match = fill(store, ["ann", "bob"], 0)
    store.games.add(match, signed_by_their_bots(games(range(25), key=match.key.text, faulty=[0, 1])))
    fill(store, ["ann", "cy"], 10)


def signed_by_their_bots(records):
    def owner(record, remark):
        return ("ann", "bob")[record.seating[remark.seat]]

    return [
        record._replace(
            faults=tuple(Fault(*each[:-1], f"traceback of {owner(record, each)}") for each in record.faults),
            notes=tuple(Note(*each[:-1], f"note of {owner(record, each)}") for each in record.notes),
        )
        for record in records
    ]


def report(organiser, name):
    organiser("report", name, f"reports/{name}")
    folder = organiser.folder / "reports" / name
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_text("utf-8-sig") for path in files}


@pytest.mark.parametrize(("name", "rival"), [("ann", "bob"), ("bob", "ann")])
def test_a_report_holds_all_of_the_entrants_own_and_nothing_of_a_rivals(organiser, name, rival):
    everything = "".join(report(organiser, name).values())

    for kind in ("log", "note", "traceback", "number", "refusal"):
        assert f"{kind} of {name}" in everything
    for kind in ("log", "note", "traceback", "number", "refusal", "source"):
        assert f"{kind} of {rival}" not in everything
    assert SEED not in everything


def test_it_gives_the_submissions_the_limits_and_the_results_by_opponent(organiser, store):
    files, (version,) = report(organiser, "ann"), store.entries.find("ann").versions
    summary = json.loads(files["report.json"])

    assert {each["opponent"]: each["games"] for each in summary["opponents"]} == {"bob": 25, "cy": 10}
    for fact in (version.digest, summary["versions"][0]["submitted"], "move_time 100ms", "| cy | 10 |"):
        assert fact in files["README.md"]
    assert "- Status: active\n" in files["README.md"]


def test_each_fault_comes_with_a_replay_that_opens_and_verifies(organiser):
    files = report(organiser, "ann")
    faults = list(csv.DictReader(files["faults.csv"].splitlines()))
    replays, last = "reports/ann/replays.jsonl", faults[-1]["game"]

    assert [fault["bot"] for fault in faults] == ["ann"] * 25
    assert {fault["game"] for fault in faults} <= {
        json.loads(line)["id"] for line in files["replays.jsonl"].splitlines()
    }
    assert "traceback of ann" in files[f"replays/{faults[0]['game']}.html"]
    assert "traceback of ann" in organiser("replay", last, "--from", replays).stdout
    organiser("verify", "--from", replays, "--seed", SEED)


def test_a_refused_entrant_gets_the_whole_reason(organiser, store):
    store.entries.refuse("di", "no Bot class\n  it has: <b>Robot</b>")
    files = report(organiser, "di")

    assert set(files) == {"README.md", "report.json"}
    assert "    no Bot class\n      it has: <b>Robot</b>" in files["README.md"]


def test_one_entrants_report_never_lands_among_anothers(organiser):
    before = report(organiser, "ann")["README.md"]

    assert "not an empty folder" in organiser("report", "bob", "reports/ann", code=2).stderr
    assert (organiser.folder / "reports/ann/README.md").read_text() == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nobody out", "no bot on"),
        ("ann ladder.yaml/out", "cannot be written"),
        ("ann .arena/x", "to a ladder"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(organiser, arguments, words):
    assert words in organiser("report", *arguments.split(), code=2).stderr
    assert {path.name for path in organiser.folder.iterdir()} == {".arena", "ladder.yaml"}
