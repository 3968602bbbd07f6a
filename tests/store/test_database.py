import signal
import subprocess
import sys

import pytest

from arena.errors import ArenaError, MachineError
from arena.store import schema
from arena.store.store import Store, store_path
from tests.store.playing import fill, games, recount
from tests.store.sample import by_hand

PAGE = 8192


@pytest.fixture
def file(ladder):
    with Store.for_writing(ladder) as store:
        fill(store, "ab", 60)
    return store_path(ladder)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def overwrite(file, start, data):
    whole = file.read_bytes()
    file.write_bytes(whole[:start] + data + whole[start + len(data) :])


@pytest.mark.parametrize("opening", [Store.for_reading, Store.for_writing])
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: by_hand(file, "PRAGMA user_version = 99"), "a newer version of arena"),
        (lambda file: by_hand(file, "PRAGMA application_id = 1"), "not an arena store"),
        (lambda file: file.write_bytes(b""), "is damaged"),
        (lambda file: file.write_text("some text, " * 100), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[: -2 * PAGE]), "is damaged"),
        (lambda file: overwrite(file, file.stat().st_size - PAGE, b"\xff" * PAGE), "is damaged"),
    ],
    ids=["newer", "foreign", "empty", "text", "cut short", "a page overwritten"],
)
def test_a_store_that_cannot_be_used_is_named_and_left_untouched(ladder, file, opening, spoil, words):
    spoil(file)
    before = contents(file.parent)
    with pytest.raises(ArenaError, match=f"{file.name}.* {words}.*was not changed"):
        opening(ladder)
    assert contents(file.parent) == before


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE matches SET tally = x'0100'",
        "UPDATE matches SET key = '7'",
        "UPDATE seasons SET settings = '['",
        "UPDATE entries SET status = 'odd'",
        "UPDATE records SET figures = x'02'",
        "DROP TABLE games",
    ],
)
def test_a_value_that_cannot_be_read_is_called_damage(ladder, file, statement):
    by_hand(file, statement)
    with pytest.raises(ArenaError, match="is damaged"), Store.for_reading(ladder) as store:
        read_all(store)


def read_all(store):
    return (
        store.entries.all(),
        store.seasons.all(),
        [recount(store, each) for each in store.matches.all()],
    )


def test_reading_creates_and_changes_nothing(ladder, file):
    before = contents(file.parent)
    for each in (ladder, ladder.with_name("other.yaml")):
        with Store.for_reading(each) as store:
            read_all(store)
    assert contents(file.parent) == before


def test_only_its_owner_can_read_the_seed(file):
    assert not (file.stat().st_mode | file.parent.stat().st_mode) & 0o077


def test_an_older_format_is_read_as_it_lies_and_upgraded_by_a_writer(ladder, file, monkeypatch):
    monkeypatch.setattr(
        schema, "STEPS", (*schema.STEPS, "ALTER TABLE entries ADD motto TEXT DEFAULT 'upgraded'")
    )
    monkeypatch.setattr(schema, "FORMAT", schema.FORMAT + 1)
    before = contents(file.parent)
    for opening, untouched in ((Store.for_reading, True), (Store.for_writing, False)):
        with opening(ladder) as store:
            assert store._database.value("SELECT motto FROM entries") == "upgraded"
        assert (contents(file.parent) == before) == untouched


def test_a_full_disk_loses_only_the_block_that_did_not_fit(ladder, file):
    more = games(range(60, 200))
    with Store.for_writing(ladder) as store:
        store._database.write("PRAGMA max_page_count = 1")
        with pytest.raises(MachineError, match="Free some space"):
            store.games.add(*store.matches.all(), more)
    with Store.for_writing(ladder) as store:
        (match,) = store.matches.all()
        assert recount(store, match) == (match.stored, match.tally)
        assert (match.tally.games, store.games.add(match, more).tally.games) == (60, 200)


WRITER = """
import itertools, pathlib, sys
from arena.store.store import Store
with Store.for_writing(pathlib.Path(sys.argv[1])) as store:
    (match,) = store.matches.all()
    (block,) = store.games.batches(match)
    for start in itertools.count(60, 60):
        match = store.games.add(match, [game._replace(number=start + game.number) for game in block])
        print(len(match.stored), flush=True)
"""


def test_a_writer_that_is_killed_loses_nothing_that_it_had_stored(ladder, file):
    with subprocess.Popen([sys.executable, "-c", WRITER, ladder], stdout=subprocess.PIPE) as writer:
        promised = [int(writer.stdout.readline()) for _ in range(10)][-1]
        writer.send_signal(signal.SIGKILL)
    for opening in (Store.for_reading, Store.for_writing):
        with opening(ladder) as store:
            (match,) = store.matches.all()
            assert match.tally.games >= promised
            assert recount(store, match) == (match.stored, match.tally)
