"""Ten times the matches may cost twelve times as much. Work is counted, not timed."""

import re

import pytest

from arena.config.ladder import load_ladder
from arena.record.identity import MatchKey
from arena.store.database import Database
from arena.store.store import Store
from arena.web.pseudonyms import Pseudonyms
from arena.web.site import site_files
from tests.store.playing import OFFICIAL, SEED, enter, games
from tests.web.ladders import empty_ladder

GAMES = games(range(2), faulty=[0]) + games([2])


def gauntlet(folder, names):
    """A name that comes again is a new version."""
    folder.mkdir()
    ladder = empty_ladder(folder, "format: {kind: gauntlet, against: [random]}\ngames: 3")
    with Store.for_writing(ladder) as store, store.transaction():
        season, opponent = store.seasons.begin(OFFICIAL, SEED), enter(store, "random")
        for at, name in enumerate(names):
            store.games.add(store.matches.begin(season, MatchKey((enter(store, name, at), opponent))), GAMES)
    return ladder


def site_of(path, *, pseudonyms=False):
    with Store.for_reading(path) as store:
        ladder = load_ladder(path)
        return dict(site_files(ladder, store, naming=Pseudonyms(ladder, store) if pseudonyms else None))


@pytest.mark.parametrize("name", ["bot{}", "bot"], ids=["bots", "versions"])
@pytest.mark.slow
def test_the_rows_read_and_the_bytes_written_grow_in_step_with_the_matches(tmp_path, monkeypatch, name):
    ladders = [gauntlet(tmp_path / str(count), map(name.format, range(count))) for count in (12, 120)]
    read, rows = [], Database.rows

    def counted(*arguments):
        read.extend(found := rows(*arguments))
        return found

    def cost(ladder):
        read.clear()
        written = sum(len(text) for file, text in site_of(ladder).items() if file.endswith(".html"))
        return written, len(read)

    monkeypatch.setattr(Database, "rows", counted)
    for few, many in zip(*map(cost, ladders), strict=True):
        assert many <= 12 * few


@pytest.mark.parametrize("pseudonyms", [False, True])
def test_an_old_version_lists_its_neighbours_and_leads_to_them_all(tmp_path, pseudonyms):
    site = site_of(gauntlet(tmp_path / "ladder", ["bot"] * 12), pseudonyms=pseudonyms)
    (old,) = (text for file, text in site.items() if file.endswith("-v2.html"))
    full = site[re.search(r'href="([^"]+)">See all its versions', old)[1]]

    assert re.findall(r"Version (\d+)", old) == ["12", "6", "5", "4", "3", "2", "1"]
    assert len(re.findall(r"Version \d+", full)) == 12
