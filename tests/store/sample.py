"""The sample stores, set up for a test. See make_sample.py."""

import shutil
import sqlite3
from contextlib import closing

from arena.store.store import store_path
from tests.store.make_sample import SAMPLES


def restore(number, folder):
    """Puts the sample of this format in the folder, in place of any store there. Returns its store's file."""
    store = store_path(folder / "ladder.yaml")
    shutil.rmtree(store.parent, ignore_errors=True)
    shutil.copytree(SAMPLES / f"format-{number}", folder, dirs_exist_ok=True)
    store.parent.mkdir()
    return (folder / store.name).rename(store)


def by_hand(file, statement, *values):
    """Runs SQL as another program would, which knows nothing of the checksums."""
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        return connection.execute(statement, values).fetchall()
