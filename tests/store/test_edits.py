"""Edits each column of each table in turn. `verify` reports it, and no command ends in a traceback."""

import io
import json
import shutil
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import cache

import pytest
import typer

from arena.cli.app import app
from arena.errors import ArenaError
from arena.store import migration
from arena.store.schema import FORMAT
from tests.store.make_sample import SAMPLES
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

COMMANDS = [
    "standings --csv -",
    "games --bot careless --lost",
    "games --fault --season 1",
    "games --highlights",
    "replay {game} --as careless",
    "logs careless",
    "export - --private",
    "report careless out",
    "site site",
    "run --dry-run",
    "submit --force late=random",
    "run",
    "void careless --reason power",
    "withdraw eager",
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
        "the wrong type": [b"\xff\x00" if types[column] == "TEXT" else "junk", 2**40],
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


def first_game(number):
    replays = map(json.loads, (SAMPLES / f"format-{number}" / "replays.jsonl").read_text().splitlines())
    return next(each["id"] for each in replays if each["played"] and "careless" in each["seats"])


def test_every_command_works_on_the_store_before_it_is_edited(organiser):
    restore(FORMAT, organiser.folder)
    for line in ["verify", *COMMANDS]:
        assert failure_of(line.format(game=first_game(FORMAT))) == ("", 0), line


@pytest.mark.parametrize("name", columns())
def test_an_edit_is_reported_and_no_command_fails_without_saying_why(organiser, name):
    game = first_game(FORMAT)
    for kind, statements in edits(restore(FORMAT, organiser.folder), *name.split(".")).items():
        make(restore(FORMAT, organiser.folder), statements)

        assert failure_of("verify")[1] == 3 or name in NO_RESULT_DEPENDS_ON, kind
        for line in COMMANDS:
            message, code = failure_of(line.format(game=game))
            assert not code or "is damaged" in message, (kind, line)
        for folder in ("out", "site"):
            shutil.rmtree(folder, ignore_errors=True)


@pytest.mark.parametrize("name", columns())
def test_an_edit_to_a_store_with_no_checksums_is_reported_where_that_is_possible(organiser, name):
    for kind, statements in edits(restore(1, organiser.folder), *name.split(".")).items():
        make(restore(1, organiser.folder), statements)

        assert failure_of("verify")[1] == 3 or name in UNSEALED_IN_FORMAT_1.split(), kind
        for line in ("standings", "run"):
            message, code = failure_of(line)
            assert not code or "is damaged" in message or name in UNSEALED_IN_FORMAT_1.split(), (kind, line)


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
def test_run_says_that_the_store_is_damaged(organiser, number, statement, words):
    by_hand(restore(number, organiser.folder), statement)

    assert words in organiser("verify", code=3).stdout
    assert "is damaged" in organiser("run", code=1).stderr
