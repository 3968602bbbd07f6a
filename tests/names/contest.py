"""An organiser whose games a real referee plays, so that they pass `verify` and seats can stay empty."""

import io
import json
import sqlite3
import zipfile
import zlib
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from tests.ladder.in_process import DirectWorker
from tests.organiser import EAGER, Organiser, write_ladder

FIELD = ("Otter", "Heron", "Sloth", "Badger", "Tapir", "Viper")
LADDERS = {
    "gauntlet": {"format": {"kind": "gauntlet", "against": ["Heron", "Otter"]}},
    "round robin": {},
    "continuous": {"format": {"kind": "continuous", "cap": 12}},
    "swiss": {"format": "swiss"},
    "knockout": {"format": "knockout"},
    "swiss of three": {"format": "swiss", "seats": 3},
    "groups, knockout": {
        "stages": [{"format": "round_robin", "groups": 2, "advance": 4}, {"format": "knockout"}]
    },
    "swiss, final table": {
        "stages": [{"format": "swiss", "advance": 4}, {"format": "round_robin"}],
        "seats": 3,
    },
}


def ladders(quick):
    """As parameters, of which all but these few are slow."""
    marks = {name: [] if name in quick else pytest.mark.slow for name in LADDERS}
    return [pytest.param(keys, id=name, marks=marks[name]) for name, keys in LADDERS.items()]


class Contest(Organiser):
    def __init__(self, folder, monkeypatch):
        super().__init__(folder, monkeypatch)
        self.worker = DirectWorker()

    def move_to(self, folder):
        folder.mkdir(exist_ok=True)
        self._monkeypatch.chdir(folder)
        self.folder = folder

    def settings(self, bots=(), **keys):
        write_ladder(self.folder, bots, **{"games": 3, "rules": {"hand_size": 2}, **keys})

    def enter(self, *names, source=EAGER, options=()):
        """Each with code of its own. No file is left that would have its name."""
        files = [self.folder / f"upload{at}.py" for at in range(len(names))]
        for name, file in zip(names, files, strict=True):
            file.write_text(f"# {name[::-1]}\n{source}")
        done = self("submit", "--force", *options, *map("{}={}".format, names, files))
        for file in files:
            file.unlink()
        return done

    def final(self, file="final.yaml", source="ladder.yaml", top=6):
        keys = "format: knockout\ngames: 3\nsandbox: process\nrules: {hand_size: 2}\n"
        (self.folder / file).write_text(f"bots: [{{from: {source}, top: {top}}}]\n{keys}")
        return self.run(file)

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)

    def _play(self, block):
        if self._pending and self.played >= self._pending[0]:
            action, self._pending = self._pending[1], None
            action()
        result = self.worker.play(replace(block, seconds=600))
        self.played += len(result.records)
        # Each bot prints its first line.
        lines = (package.files().get("bot.py", b"").decode().partition("\n")[0] for package in block.lineup)
        return replace(result, output=tuple(lines))


def interrupt(*_):
    raise KeyboardInterrupt


def untimed(value):
    """JSON without what differs from run to run."""
    if isinstance(value, dict):
        return {key: untimed(each) for key, each in value.items() if "tim" not in key and key != "submitted"}
    return list(map(untimed, value)) if isinstance(value, list) else value


def places_with(folder, *words):
    """The files under it that have one of the words, in their name, their bytes or what they pack."""
    wanted = [word.lower().encode() for word in words]
    files = [file for file in folder.rglob("*") if file.is_file()]
    raw = {file: bytes(file.relative_to(folder)) + file.read_bytes() for file in files}
    return sorted(
        file.name
        for file in files
        if any(word in part.lower() for part in (raw[file], *_unpacked(file)) for word in wanted)
    )


def _unpacked(file):
    if file.suffix != ".sqlite":
        return
    with closing(sqlite3.connect(file)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = [row for (table,) in tables for row in connection.execute(f"SELECT * FROM {table}")]
    for blob in (value for row in rows for value in row if isinstance(value, bytes)):
        with suppress(zlib.error):
            yield zlib.decompress(blob)
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(blob)) as archive:
            yield from map(archive.read, archive.namelist())
