"""However a command ends, the store is whole in one file, or the next command says what is missing."""

import shlex
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from arena.errors import InputError
from arena.store import migration, schema
from arena.store.store import Store, store_path
from tests.store.playing import fill
from tests.store.sample import by_hand, restore

WRITER = """
import pathlib, sys
from arena.store.store import Store
with Store.for_writing(pathlib.Path(sys.argv[1])) as store:
    store.entries.refuse("Otter", "no bot.py")
    print(flush=True)
    sys.stdin.read()
"""


def write_and_be_killed(ladder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WRITER, ladder], **pipes) as writer:
        writer.stdout.readline()
        writer.kill()


@contextmanager
def long_read(ladder):
    """It keeps a writer's changes out of the main file."""
    with Store.for_reading(ladder) as reader, reader.snapshot():
        reader.entries.all()
        yield


def names(ladder):
    with Store.for_reading(ladder) as store:
        return [entry.name for entry in store.entries.all()]


def names_in_the_main_file(ladder):
    copy = ladder.parent / "elsewhere" / ladder.name
    store_path(copy).parent.mkdir(parents=True, exist_ok=True)
    # Closing the file in this process would drop SQLite's locks on it.
    subprocess.run(["cp", store_path(ladder), store_path(copy)], check=True)
    return names(copy)


def files(ladder):
    return {path.name for path in store_path(ladder).parent.glob("*.sqlite*")}


def follow_advice(message):
    moves = [shlex.split(line)[1:] for line in message.splitlines() if line.startswith("  mv ")]
    for old, new in moves:
        shutil.move(old, new)
    return len(moves)


@pytest.fixture
def parted(ladder):
    """A ladder that was renamed with its main file, while its last change was only in the log."""
    with Store.for_writing(ladder):
        pass
    with closing(sqlite3.connect(f"{store_path(ladder).as_uri()}?mode=ro", uri=True)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM ladder")
        write_and_be_killed(ladder)
    renamed = ladder.with_name("spring.yaml")
    store_path(ladder).rename(store_path(renamed))
    return renamed


def test_the_main_file_of_a_killed_writer_has_its_last_change(ladder):
    write_and_be_killed(ladder)
    assert names_in_the_main_file(ladder) == ["Otter"]


def test_the_next_reader_clears_up_after_a_killed_writer(ladder):
    write_and_be_killed(ladder)
    assert (names(ladder), files(ladder)) == (["Otter"], {"ladder.yaml.sqlite"})


def test_a_reader_that_is_the_last_to_close_leaves_one_file(ladder):
    writer = Store.for_writing(ladder)
    with long_read(ladder), writer:
        writer.entries.refuse("Otter", "no bot.py")
    assert (files(ladder), names_in_the_main_file(ladder)) == ({"ladder.yaml.sqlite"}, ["Otter"])


def test_a_waiting_writer_catches_up_at_its_next_look(ladder, store, monkeypatch):
    monkeypatch.setattr("arena.store.database._CHECKPOINT_SHARE", float("inf"))
    with closing(sqlite3.connect(store_path(ladder))) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM ladder")
        store.entries.refuse("Otter", "no bot.py")
    assert names_in_the_main_file(ladder) == []
    store.entries.all()
    assert names_in_the_main_file(ladder) == ["Otter"]


@pytest.mark.parametrize("opening", [Store.for_reading, Store.for_verifying, Store.for_writing])
def test_a_log_that_was_left_behind_is_named(parted, opening):
    with pytest.raises(InputError, match=r"ladder\.yaml\.sqlite-wal holds the latest changes") as refused:
        opening(parted)
    follow_advice(str(refused.value))
    assert names(parted) == ["Otter"]


def test_no_new_store_is_made_under_the_log_of_another(ladder, parted):
    with pytest.raises(InputError, match="delete the log too"):
        Store.for_writing(ladder)
    assert not store_path(ladder).exists()


@pytest.mark.parametrize(
    "command", ["run", "standings", "verify", "games", "export -", "submit random", "close"]
)
def test_a_renamed_ladder_names_the_store_beside_it(organiser, command):
    store = restore(schema.FORMAT, organiser.folder)
    store.with_suffix(".logs").mkdir()
    renamed = (organiser.folder / "ladder.yaml").rename("my league.yaml")
    said = organiser(*command.split(), "--ladder", renamed, code=2).stderr

    assert "whose ladder file is gone: .arena/ladder.yaml.sqlite" in said
    assert not store_path(renamed).exists()
    assert (follow_advice(said), "careless" in names(renamed)) == (2, True)


def test_ladders_may_share_a_folder(ladder, store):
    fill(store, "ab", 1)
    other = ladder.with_name("final.yaml")
    for each in (ladder, other):
        each.write_text("")
    with Store.for_writing(other) as second:
        assert second.entries.all() == []


def test_an_older_store_is_read_without_a_copy(ladder):
    file = restore(1, ladder.parent)
    with Store.for_reading(ladder) as store:
        assert {entry.earlier for entry in store.entries.all()} == {None}
        assert store._database.rows("PRAGMA database_list")[0][2] == str(file)
    assert by_hand(file, "PRAGMA user_version") == [(1,)]


def test_two_writers_that_find_an_older_store_migrate_it_once(ladder, monkeypatch):
    restore(1, ladder.parent)
    both_have_looked, looked, format_of = threading.Barrier(2), set(), migration.format_of

    def wait_after_first_look(connection):
        found = format_of(connection)
        if not connection.in_transaction and connection not in looked:
            looked.add(connection)
            both_have_looked.wait(60)
        return found

    def enter(name):
        with Store.for_writing(ladder) as store:
            store.entries.refuse(name, "no bot.py")

    monkeypatch.setattr(migration, "format_of", wait_after_first_look)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(enter, ["Otter", "Heron"]))
    assert (len(looked), {"Otter", "Heron"} <= set(names(ladder))) == (2, True)


def test_a_store_is_not_upgraded_under_a_run_of_an_older_release(ladder):
    file = restore(1, ladder.parent)
    with Store.for_reading(ladder) as older, older.running.lock(), pytest.raises(InputError, match="older"):
        Store.for_writing(ladder)
    assert by_hand(file, "PRAGMA user_version") == [(1,)]
