"""Files that a bot has had before are that version again, so that no rating can be rolled twice."""

import json
import sqlite3
import tarfile
from contextlib import closing

import pytest

from arena.bots.package import Package
from arena.store.store import Store
from benchmarks._class import zipped
from tests.organiser import write_bots
from tests.store.sample import restore


def version_of(result, name):
    return next(row["version"] for row in result["standings"] if row["bot"] == name)


def submit(organiser, *arguments, code=0):
    (row,) = json.loads(organiser("submit", *arguments, "--json", code=code).stdout)["submissions"]
    return row["version"], row["new"]


@pytest.fixture
def first(organiser):
    """Otter has played as `old.py`, and then as `new.py`. It gives the result of the first run."""
    organiser.ladder("a")
    write_bots(organiser.folder, "old", habit="prints")
    write_bots(organiser.folder, "new")
    organiser("submit", "Otter=old.py")
    result = organiser.run()
    organiser("submit", "Otter=new.py")
    organiser.run()
    return result


@pytest.mark.parametrize("given", ["Otter=Otter@1", "otter@1", "Otter=old.py", "Otter=a.zip", "Otter=a.tgz"])
def test_an_earlier_version_returns_with_its_games_however_it_is_packed(organiser, first, given):
    source = organiser.folder / "old.py"
    (organiser.folder / "a.zip").write_bytes(zipped({"x/Bot.py": source.read_text(), "x/.DS_Store": ""}))
    with tarfile.open(organiser.folder / "a.tgz", "w:gz") as archive:
        archive.add(source, "bot.py")
    said = organiser("submit", given).stdout
    assert said.startswith("Otter has the files of its version 1, which plays again")
    assert said.endswith("Next: arena run\n")
    again = organiser.run()
    assert (version_of(again, "Otter"), again["new_games"]) == (1, 0)


def test_versions_can_be_switched_back_and_forth_and_new_files_still_count_on(organiser, first):
    write_bots(organiser.folder, "third")
    given = ["old.py", "old.py", "new.py", "old.py", "third.py"]
    assert [submit(organiser, f"Otter={each}") for each in given] == [
        *((number, False) for number in (1, 1, 2, 1)),
        (3, True),
    ]
    assert version_of(organiser.run(), "Otter") == 3


def test_a_bots_name_means_the_version_that_plays(organiser, first):
    organiser("submit", "Otter@1")
    assert "Otter is unchanged: still version 1." in organiser("submit", "Otter=old.py").stdout
    assert "thinking" in organiser("logs", "Otter").stdout
    organiser("match", "Otter", "random", "--ladder", "ladder.yaml", "--games", 1)
    assert organiser.blocks[-1].lineup[0].files()["bot.py"].startswith(b"# old")
    write_bots(organiser.folder, "bad", habit="crash")
    assert "its version 1 still plays" in organiser("submit", "Otter=bad.py", code=3).stdout


def test_withdrawing_first_gives_no_fresh_version(organiser, first):
    organiser("withdraw", "Otter")
    assert submit(organiser, "Otter=old.py") == (1, False)
    assert organiser.run()["new_games"] == 0


def test_a_benched_version_returns_with_its_forfeits(organiser):
    organiser.ladder("a")
    write_bots(organiser.folder, "bad", habit="never starts")
    write_bots(organiser.folder, "good")
    organiser("submit", "Otter=bad.py", "--force")
    assert "Otter is benched" in organiser.run()["notices"]
    organiser("submit", "Otter=good.py")
    assert submit(organiser, "Otter@1", code=3) == (2, False)
    assert submit(organiser, "Otter@1", "--force") == (1, False)
    row = next(row for row in organiser.run()["standings"] if row["bot"] == "Otter")
    assert (row["version"], row["forfeits"]) == (1, 10)


def test_a_returning_version_is_checked_with_the_pins_that_it_plays_with(organiser, first):
    write_bots(organiser.folder, "pinned")
    files = {"bot.py": (organiser.folder / "pinned.py").read_bytes()}
    with Store.for_writing(organiser.folder / "ladder.yaml") as store:
        store.entries.submit("Otter", Package.of(files, "numpy==1.26.0"))
    organiser("submit", "Otter@1")
    organiser("submit", "Otter=pinned.py")
    assert organiser.checked[-1].lineup[0].pins() == "numpy==1.26.0"


def test_a_store_of_format_1_that_has_the_same_files_twice_keeps_to_the_later_version(organiser):
    store = restore(1, organiser.folder)
    copy = """INSERT INTO versions (name, number, digest, submitted, package)
              SELECT 'eager', ?, digest, submitted, package FROM versions WHERE name = ?"""
    with closing(sqlite3.connect(store)) as database, database:
        database.executemany(f"{copy} AND number = 1", [(2, "careless"), (3, "eager")])
    before = organiser("standings", "--json").stdout
    assert [submit(organiser, f"eager@{number}", "--force")[0] for number in (1, 2, 1)] == [3, 2, 3]
    assert organiser("standings", "--json").stdout == before


@pytest.fixture
def reverted(organiser):
    """The listed bot `a` has played two versions, and has its first files again."""
    organiser.ladder("ab")
    organiser.run()
    write_bots(organiser.folder, "a", habit="bolder")
    organiser.run()
    write_bots(organiser.folder, "a")


def test_a_listed_bot_returns_to_its_earlier_version(organiser, reverted):
    assert organiser.run("--dry-run")["games"] == 0
    again = organiser.run()
    assert (version_of(again, "a"), again["new_games"]) == (1, 0)
    assert "a has the files of its version 1, which plays again." in again["notices"]
    assert "version" not in organiser.run()["notices"]


def test_closing_keeps_the_earlier_version(organiser, reverted):
    organiser("close")
    assert "has changed" not in organiser.run()["notices"]
    write_bots(organiser.folder, "a", habit="bolder")
    result = organiser.run()
    assert "so version 1 still plays" in result["notices"]
    assert version_of(result, "a") == 1


def test_a_final_takes_the_version_that_plays_and_knows_it_again(organiser, first):
    def finalist(seed):
        final = f"bots: [{{from: ladder.yaml, top: 2}}]\ngames: 10\nsandbox: process\nseed: {seed}"
        (organiser.folder / "final.yaml").write_text(final)
        return version_of(organiser.run("final.yaml"), "Otter")

    assert finalist("one") == 1
    organiser("submit", "Otter@1")
    assert finalist("two") == 2
    assert any(each.files()["bot.py"].startswith(b"# old") for each in organiser.blocks[-1].lineup)
    organiser("submit", "Otter@2")
    assert [finalist("three"), finalist("three")] == [1, 1]
