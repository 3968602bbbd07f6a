"""Edits each column of each table in turn. `verify` reports it, and no command ends in a traceback."""

import io
import shutil
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import cache
from pathlib import Path

import pytest
import typer

from arena.cli.app import app
from arena.config.ladder import load_ladder
from arena.config.settings import Settings
from arena.errors import ArenaError
from arena.store import migration
from arena.store.database import DamagedStore
from arena.store.schema import FORMAT
from arena.store.seals import SEALED
from arena.store.store import Store, store_path
from tests.organiser import Organiser
from tests.store.playing import SEED, fill
from tests.store.sample import by_hand, restore

NO_RESULT_DEPENDS_ON = set()
"""The columns in which `verify` may miss an edit. Today it misses none."""

UNSEALED_IN_FORMAT_1 = """
    ladder.secret ladder.season ladder.closed seasons.theme seasons.began seasons.memory
    entries.id entries.team entries.status entries.reason entries.listed entries.columns entries.origin
    versions.submitted refusals.name refusals.reason refusals.digest refusals.submitted refusals.*
    matches.seconds matches.wall_clock matches.failures matches.given_up matches.voided
"""
"""Format 1 has no checksums of its tables, and nothing can work these out again. `*` is a deleted row."""

AS_FORMAT_1 = (
    "DROP TABLE seals",
    "ALTER TABLE entries DROP COLUMN version",
    "ALTER TABLE entries DROP COLUMN shown",
    "ALTER TABLE entries DROP COLUMN student",
    "ALTER TABLE versions DROP COLUMN late",
    "ALTER TABLE versions DROP COLUMN after_results",
    "ALTER TABLE ladder DROP COLUMN revision",
    "ALTER TABLE seasons DROP COLUMN loosened",
    "ALTER TABLE seasons DROP COLUMN close_calls",
    "ALTER TABLE seasons DROP COLUMN disclosed",
    "PRAGMA user_version = 1",
)

COMMANDS = [
    "standings --csv -",
    "games --bot ann --lost",
    "games --fault --voided",
    "games --highlights",
    "replay {game} --as ann",
    "logs ann",
    "export - --private",
    "report ann out",
    "site site",
    "run --dry-run",
    "submit --force late=random",
    "run",
    "void ann --reason power",
    "withdraw bob",
    "close",
]


def columns():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as store:
        migration.fill(store)
        tables = store.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return [
            f"{table}.{column}"
            for (table,) in tables
            for column in ("*", *(row[1] for row in store.execute(f"PRAGMA table_info({table})")))
        ]


def edits(file, table, column):
    """For each kind of edit, the statements that would make it, of which a constraint may refuse some."""
    described = by_hand(file, f"PRAGMA table_info({table})")
    types = {name: kind for _, name, kind, *_ in described}
    keys = ", ".join(name for _, name, *_, in_key in described if in_key) or "rowid"
    rows = by_hand(file, f"SELECT {keys} FROM {table}") if types else []
    where = f"WHERE ({keys}) = ({', '.join('?' * (keys.count(',') + 1))})"
    if column == "*" and rows:
        return {f"delete row {row}": [(f"DELETE FROM {table} {where}", *row)] for row in (rows[0], rows[-1])}
    if column not in types:
        return {}
    held = [value for (value,) in by_hand(file, f"SELECT DISTINCT {column} FROM {table}")]
    values = {
        "a plausible value": [*held, *(nearby(value, types[column]) for value in held)],
        "the wrong type": [b"\xff\x00" if types[column] == "TEXT" else "junk", 2**40],  # an id takes no text
    }
    statement = f"UPDATE {table} SET {column} = ? {where} AND {column} IS NOT ? RETURNING 1"
    return {
        kind: [(statement, value, *row, value) for value in each for row in rows[::-1]]
        for kind, each in values.items()
    }


def nearby(value, kind):
    if value is None:
        return "1" if kind == "TEXT" else 1
    if isinstance(value, bytes):
        return value[:-1] + bytes([value[-1] ^ 1])
    return value + "1" if isinstance(value, str) else value + 1


def make(file, statements):
    for statement, *values in statements:
        with suppress(sqlite3.IntegrityError):
            if by_hand(file, statement, *values) or statement.startswith("DELETE"):
                return
    pytest.fail(f"the sample has no row for {statements[:1]}")


@cache
def command():
    """Built once, since that takes longer than most of these commands."""
    return typer.main.get_command(app)


def failure_of(line):
    """The message and the exit code. Any failure that would reach a user as a traceback is raised."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        try:
            command().main(line.split(), "arena", standalone_mode=False)
        except ArenaError as error:
            return str(error), error.exit_code
    return "", 0


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A ladder of a few short games, with a row in every table. Returns its folder and a game's id."""
    ladder = tmp_path_factory.mktemp("original") / "ladder.yaml"
    ladder.write_text(f"seed: {SEED}\nsandbox: process\ngames: 2\nrules: {{max_turns: 8}}\n")
    settings = load_ladder(ladder).settings
    with Store.for_writing(ladder) as store:
        store.seasons.begin(Settings(), SEED)
        store.matches.void(fill(store, ["ann", "bob"], 2, settings, faulty=["ann"]), "a power cut")
        match = fill(store, ["ann", "bob"], 2, settings)
        store.entries.refuse("late", "no bot.py")
    with pytest.MonkeyPatch.context() as monkeypatch:
        Organiser(ladder.parent, monkeypatch).run()
    return ladder.parent, f"{match.tag}-1"


def copy_of(folder, *, sealed):
    for name in (".arena", "out", "site"):
        shutil.rmtree(name, ignore_errors=True)
    shutil.copytree(folder, ".", dirs_exist_ok=True)
    file = store_path(Path("ladder.yaml"))
    for statement in () if sealed else AS_FORMAT_1:
        by_hand(file, statement)
    return file


def opens():
    with suppress(DamagedStore), Store.for_reading(Path("ladder.yaml")):
        return True
    return False


@pytest.mark.parametrize("sealed", [True, False], ids=["today", "format 1"])
def test_every_command_works_on_the_store_before_it_is_edited(organiser, original, sealed):
    folder, game = original
    copy_of(folder, sealed=sealed)
    for line in ["verify", *COMMANDS]:
        assert failure_of(line.format(game=game)) == ("", 0), line


def test_every_command_refuses_a_store_that_does_not_open(organiser, original):
    folder, game = original
    by_hand(copy_of(folder, sealed=True), "UPDATE entries SET team = 'red'")
    for line in COMMANDS:
        assert "is damaged" in organiser(*line.format(game=game).split(), code=1).stderr, line


@pytest.mark.parametrize("name", columns())
def test_an_edit_is_reported_and_no_command_fails_without_saying_why(organiser, original, name):
    folder, game = original
    for kind, statements in edits(copy_of(folder, sealed=True), *name.split(".")).items():
        make(copy_of(folder, sealed=True), statements)

        assert failure_of("verify")[1] == 3 or name in NO_RESULT_DEPENDS_ON, kind
        for line in COMMANDS if opens() else ["run"]:
            message, code = failure_of(line.format(game=game))
            assert not code or "is damaged" in message, (kind, line)


@pytest.mark.parametrize("name", [name for name in columns() if name.partition(".")[0] in SEALED])
@pytest.mark.slow
def test_an_edit_to_a_store_with_no_checksums_is_reported_where_that_is_possible(organiser, original, name):
    folder, _ = original
    for kind, statements in edits(copy_of(folder, sealed=False), *name.split(".")).items():
        make(copy_of(folder, sealed=False), statements)
        excused = name in UNSEALED_IN_FORMAT_1.split() and (kind != "the wrong type" or name == "entries.id")

        assert failure_of("verify")[1] == 3 or excused, kind
        for line in ("standings", "run") if opens() else ():
            message, code = failure_of(line)
            assert not code or "is damaged" in message or excused, (kind, line)


def test_a_later_commit_does_not_make_an_edit_good(organiser, store):
    store.entries.refuse("Otter", "no bot.py")
    by_hand(store._database.path, "UPDATE entries SET team = 'red'")
    store.entries.set_team("Otter", "blue")
    (organiser.folder / "ladder.yaml").write_text("")

    assert 'the table "entries": it does not match its checksum' in organiser("verify", code=3).stdout


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("DELETE FROM matches WHERE id = 3", "the matches: one is missing, which leaves 2 games over"),
        ("DELETE FROM versions WHERE name = 'eager'", "eager: one of its versions is missing"),
        ("UPDATE seasons SET memory = 'junk'", "season 2: its draw cannot be read"),
    ],
)
@pytest.mark.slow
def test_run_says_that_the_store_is_damaged(organiser, number, statement, words):
    by_hand(restore(number, organiser.folder), statement)

    assert words in organiser("verify", code=3).stdout
    assert "is damaged" in organiser("run", code=1).stderr
