import io
import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from arena.config.settings import Settings
from arena.host.accounts import Accounts
from arena.host.database import HostDatabase
from arena.host.tasks import Task, TaskKind, Tasks, Verdict
from arena.sandbox import cleaning
from arena.stats.tally import Tally
from arena.store.store import store_path
from tests.names.contest import FIELD, interrupt, ladders, places_with, untimed
from tests.organiser import EAGER, write_bots
from tests.store.playing import games
from tests.store.sample import restore
from tests.web.ladders import Visitor

TELLS = EAGER.replace("return", "self.log('my secret plan')\n        return")
TRACES = ("Otter", "rettO", "Aardvark", "River Folk", "s1234567", "my secret plan")


def kept(contest, *words):
    return places_with(contest.folder / ".arena", *words or TRACES)


def rounds(standings, erased=""):
    """Each stage's matches and byes, and the order of those who stay."""
    groups = [group for stage in standings["stages"] for group in stage["groups"]]
    text = json.dumps([group["rounds"] for group in groups])
    orders = [[(place["bot"], place["detail"]) for place in group["places"]] for group in groups]
    stay = [[place for place in order if place[0] != erased] for order in orders]
    return json.loads(text.replace(erased, "(erased 1)") if erased else text), stay


def ranked(standings, erased=""):
    return [row["bot"] for row in standings["standings"] if row["rank"] and row["bot"] != erased]


@pytest.fixture
def played(contest):
    """Otter has something of everything, in two seasons."""
    contest.settings(format="swiss", seed="first")
    contest.enter("Heron", "Sloth", "Sea Lion")
    contest.enter("Otter", source=TELLS, options=["--team", "River Folk"])
    contest.run()
    contest("void", "Heron", "--reason", "OTTER (s1234567) of River Folk appealed, with Sea Lion")
    roster = contest.folder / "roster.csv"
    roster.write_text("name,path,Student\nOtter,gone.py,s1234567\nHeron,random,s7654321\n")
    contest("submit", "--roster", roster, "--force", code=3)
    roster.unlink()
    contest.run()
    contest.settings()
    contest("rename", "Otter", "Aardvark")
    contest.run()
    return contest


def test_no_byte_of_theirs_is_left_and_the_others_keep_their_games(played):
    played.final()
    played.final("top.yaml", "final.yaml")
    played("site", "site")
    before = played.games()
    assert all(kept(played, trace) for trace in TRACES)

    with closing(sqlite3.connect(store_path(played.folder / "ladder.yaml"))) as other_program:
        other_program.execute("SELECT * FROM ladder").fetchall()  # so the log is not removed on closing
        result = played.json("erase", "aardvark", "--yes")
        assert kept(played) == []

    theirs = [game for game in before if "Aardvark" in game["seats"]]
    assert result["ladders"][0] == {
        "ladder": "ladder.yaml",
        "versions": 1,
        "refusals": 1,
        "games": len(theirs),
    }
    assert [each["ladder"] for each in result["ladders"][1:]] == ["final.yaml", "top.yaml"]
    assert all(word in str(result["remarks"]) for word in ("Docker", "backups", "arena site"))
    reason = "(erased) ((erased)) of (erased) appealed, with Sea Lion"
    assert played.games() == [
        game | {"voided": game["voided"] and reason} for game in before if game not in theirs
    ]
    for ladder in ("ladder.yaml", "final.yaml", "top.yaml"):
        played("verify", "--ladder", ladder)
        assert played.run(ladder)["new_games"] == 0
    played("site", "site")
    assert places_with(played.folder, *TRACES) == []


@pytest.mark.parametrize("keys", ladders(quick=["knockout", "swiss, final table"])[3:])
@pytest.mark.parametrize("places", [[1], pytest.param([0, 2, 3, 4, 5], marks=pytest.mark.slow)], ids=str)
def test_a_decided_contest_is_neither_replayed_nor_reshuffled(contest, tmp_path, keys, places):
    contest.move_to(tmp_path / "whole")
    contest.settings(**keys)
    contest.enter(*FIELD)
    before = contest.run()
    for name in (ranked(before)[place] for place in places):
        contest.move_to(shutil.copytree(tmp_path / "whole", tmp_path / name))

        contest("erase", name, "--yes")

        for after in (contest.json("standings"), contest.run()):
            assert rounds(after) == rounds(before, name)
            assert ranked(after) == ranked(before, name)
        assert after["new_games"] == 0
        assert kept(contest, name, name[::-1]) == []
        contest("verify")


def test_a_final_stands_even_if_none_of_its_games_is_left(contest):
    contest.settings(format="knockout")
    contest.enter("Otter", "Heron")
    before = contest.run()

    contest("erase", "Otter", "--yes")

    assert rounds(contest.run()) == rounds(before, "Otter")
    assert "(erased 1)" in contest("standings").stdout
    contest.settings(format="knockout", seed="next")
    contest.enter("Sloth")
    contest.run()
    assert rounds(contest.json("standings", "--season", "1")) == rounds(before, "Otter")


def test_a_walkover_that_the_erased_bot_had_won_stands(contest):
    contest.settings(format="knockout")
    contest.enter(*FIELD[:4])
    contest.after_games(0, interrupt)
    contest("run", code=130)
    contest("withdraw", "Otter")
    before = contest.run()
    assert rounds(before)[0][0][0]["matches"][0]["remark"] == "walkover"

    contest("erase", "Badger", "--yes")

    assert rounds(contest.run()) == rounds(before, "Badger")


@pytest.mark.parametrize("keys", ladders(quick=["continuous", "swiss of three"])[1:])
def test_a_run_goes_on_without_them_and_writes_nothing_of_theirs(contest, keys):
    contest.settings(**keys)
    contest.enter(*FIELD)
    contest.after_games(6, lambda: contest("erase", "Otter", "--yes"))

    result = contest.run()

    assert set(ranked(result)) == set(FIELD[1:])
    assert all(stage["finished"] for stage in result["stages"])
    assert kept(contest) == []
    contest("verify")
    assert contest.run()["new_games"] == 0


def test_the_others_play_out_a_match_with_its_seat_empty_and_every_output_works(contest):
    contest.settings(format="knockout", seats=4)
    contest.enter(*FIELD[:2], options=["--team", "River Folk"])
    contest.enter(*FIELD[2:], "Stoat", "Shrew")
    contest.after_games(0, lambda: [contest("erase", name, "--yes") for name in FIELD[:2]])

    result = contest.run()

    assert [len(each["matches"]) for each in rounds(result)[0][0]] == [2, 1]
    empty = [game for game in contest.games() if {"(erased 1)", "(erased 2)"} & set(game["seats"])]
    assert [game["played"] for game in empty] == [True] * 6
    contest("void", "Sloth", "--reason", "again")
    for line in [
        "run --dry-run",
        "run",
        "verify",
        "games",
        "report Sloth out",
        "site a",
        "site b --pseudonyms",
    ]:
        contest(*line.split())
    contest("export", "games.jsonl")
    contest("verify", "--from", "games.jsonl", "--seed", "7")
    pages = [
        Visitor(contest.folder / "ladder.yaml").get(path) for path in ("/stages", f"/games/{empty[0]['id']}")
    ]
    assert all("(erased" in page and "/bots/%28erased" not in page for page in pages)
    assert places_with(contest.folder, *TRACES, "Heron") == []


def test_in_a_league_the_figures_are_those_after_a_withdrawal(contest):
    contest.settings()
    contest.enter(*FIELD[:4])
    contest.run()
    contest("withdraw", "Otter")
    withdrawn = contest.json("standings")

    contest("erase", "Otter", "--yes")

    assert contest.json("standings") == withdrawn | {"absent": []}
    assert "Submitted Otter as version 1" in contest.enter("Otter").stdout
    assert contest.run()["new_games"] == 9


def test_what_others_share_stays_and_is_reported(contest):
    contest.settings()
    contest("submit", "--force", "Otter=random", "Heron=random", "--team", "Otter fans")

    said = contest("erase", "Otter", "--yes").stdout

    assert "The same code stays, as a submission of Heron" in said
    assert "The name stays in the team or roster cells of Heron" in said
    assert contest.grades()["Heron"]["team"] == "Otter fans"
    contest("verify")


def test_it_asks_first_and_changes_nothing_without_a_yes(contest, monkeypatch):
    contest.settings()
    contest.enter("Otter", "Heron")
    contest.run()
    files = {file: file.read_bytes() for file in contest.folder.rglob("*") if file.is_file()}
    reading, writing = os.pipe()
    monkeypatch.setattr("arena.cli.commands.erase._PIPE_SECONDS", 0)

    with os.fdopen(reading) as silent, os.fdopen(writing, "w"):
        for stdin in (io.StringIO(""), io.StringIO("n\n"), io.StringIO("\n"), silent):
            monkeypatch.setattr("sys.stdin", stdin)
            said = contest("erase", "Otter", code=2).stderr
            assert all(part in said for part in ("1 version", "3 games", "nothing was erased"))
    assert "Did you mean" in contest("erase", "Oter", "--yes", code=2).stderr
    assert {file: file.read_bytes() for file in contest.folder.rglob("*") if file.is_file()} == files

    monkeypatch.setattr("sys.stdin", io.StringIO("Y\r\n"))
    contest("erase", "Otter")
    assert kept(contest) == []


def test_a_listed_bot_must_leave_the_ladder_file_first(contest):
    write_bots(contest.folder, *FIELD[:3])
    contest.settings(FIELD[:3])
    contest.run()
    with HostDatabase(contest.folder / "ladder.yaml") as host:
        tasks = Tasks(host)
        tasks.add(task := Task("a1", Accounts(host).add("Tapir").id, TaskKind.PRACTICE, 0))
        results = [{"opponent": name, "problems": [], "replays": [{"id": name[0]}]} for name in FIELD[:2]]
        replays = {name[0]: {"seats": ["your bot", name]} for name in FIELD[:2]}
        tasks.finish(task, Verdict(results=results, replays=replays))
        contest("rename", "Otter", "Aardvark")
        assert (tasks.results(task)[0]["opponent"], tasks.replay(task, "O")["seats"][1]) == ("Aardvark",) * 2

        assert "ladder.yaml:1" in contest("erase", "Aardvark", "--yes", code=2).stderr
        contest.settings(FIELD[1:3])
        contest("erase", "Aardvark", "--yes")

        assert (tasks.results(task), tasks.replay_ids(task)) == (results[1:], {"H"})
    assert kept(contest) == []


def invite(contest, name):
    """With a verdict, and an upload that waits."""
    with HostDatabase(contest.folder / "ladder.yaml") as host:
        accounts, tasks = Accounts(host), Tasks(host)
        account = accounts.add(name)
        accounts.describe(account, None, (("Student", f"{name}'s number"),))
        done, waiting = (
            Task(f"{account.id}{at}", account.id, TaskKind.SUBMISSION, 0, "bot.py") for at in "ab"
        )
        for task in (done, waiting):
            tasks.add(task)
            tasks.file_of(task).write_text(f"# by {name}")
        tasks.finish(done, Verdict("refused", log=f"{name} printed this"))


def test_an_invited_entrant_with_no_bot_is_erased_from_the_host(contest):
    contest.settings()
    contest.enter("Heron")
    invite(contest, "Otter")
    invite(contest, "Heron")

    assert contest.json("erase", "otter", "--yes")["account"]

    assert kept(contest) == []
    assert {"host.sqlite", "2b.py"} < set(kept(contest, "Heron"))


STEPS = [
    "arena.host.tasks.Tasks.forget_opponent",
    "arena.store.erasing.Eraser.reword",
    "arena.host.tasks.Tasks.sweep",
    "arena.api.names.compact",
    "arena.store.erasing.Unfinished.end",
]


def test_an_interrupted_erasure_is_completed_by_repeating_it(contest, monkeypatch, tmp_path):
    contest.move_to(tmp_path / "whole")
    contest.settings()
    contest.enter(*FIELD[:3])
    contest.run()
    contest.final()
    invite(contest, "Otter")
    for at, step in enumerate(STEPS):
        contest.move_to(shutil.copytree(tmp_path / "whole", tmp_path / str(at)))
        with monkeypatch.context() as patch:
            patch.setattr(step, interrupt)
            contest("erase", "Otter", "--yes", code=130)

        contest("erase", "Otter", "--yes")

        assert kept(contest) == [], step
        assert "no bot on this ladder" in contest("erase", "Otter", "--yes", code=2).stderr


def test_it_does_not_claim_success_while_a_reader_keeps_the_old_bytes(contest, monkeypatch):
    contest.settings()
    contest.enter("Otter", "Heron")
    monkeypatch.setattr("arena.store.erasing.PATIENCE", 0)
    with closing(sqlite3.connect(store_path(contest.folder / "ladder.yaml"))) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entries").fetchall()
        assert "still holds erased data" in contest("erase", "Otter", "--yes", code=1).stderr
        reader.rollback()

        assert "has been completed" in contest("erase", "Otter", "--yes").stdout
        assert kept(contest) == []


def test_a_store_of_format_1_can_be_erased_from(organiser, no_docker):
    restore(1, organiser.folder)
    others = [game for game in organiser.games() if "careless" not in game["seats"]]

    organiser("erase", "careless", "--yes")

    assert untimed(organiser.games()) == untimed(others)
    assert places_with(organiser.folder / ".arena", "careless") == []
    organiser("verify")
    assert organiser.run()["new_games"] == 0


def test_reordered_totals_are_those_of_the_same_games_with_the_line_up_reordered():
    records, order = games(range(6), Settings(seats=3), faulty=[0]), [2, 0, 1]
    moved = [each._replace(seating=tuple(map(order.index, each.seating))) for each in records]
    assert Tally.of(records, 3).reordered(order) == Tally.of(moved, 3) != Tally.of(records, 3)


@pytest.mark.docker
@pytest.mark.slow
def test_their_images_go_and_no_others(arena, tmp_path):
    def images():
        with cleaning.connect() as api:
            return {tag for image in api.images("uno-arena") for tag in image["RepoTags"] if ":bot-" in tag}

    (tmp_path / "ladder.yaml").write_text("sandbox: docker")
    built = []
    for name in FIELD[:2]:
        (tmp_path / "upload.py").write_text(f"# {name} {os.urandom(8).hex()}\n{EAGER}")
        before = images()
        arena("submit", f"{name}=upload.py")
        built.append(images() - before)

    for at, name in enumerate(FIELD[:2]):
        assert all(images() & each for each in built[at:])
        assert json.loads(arena("erase", name, "--json", stdin="y\n").stdout)["images"] == 1
        assert built[at] - images()
