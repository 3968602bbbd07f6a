import re

import pytest

from arena.config.ladder import load_ladder
from arena.config.settings import Settings
from arena.errors import InputError
from arena.record.identity import Version
from arena.store.store import Store
from arena.web.folder import MANIFEST, write_folder
from arena.web.links import FileLinks
from arena.web.site import site_files
from arena_sdk import Rules
from tests.organiser import Organiser
from tests.store.playing import SEED, fill
from tests.web.ladders import empty_ladder


def built(ladder):
    with Store.for_reading(ladder) as store:
        return dict(site_files(load_ladder(ladder), store))


@pytest.fixture(scope="module")
def site(ladder):
    return built(ladder)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != MANIFEST}


def test_every_link_leads_to_a_file_and_every_file_is_linked(site):
    pages = "".join(text for name, text in site.items() if name.endswith(".html"))
    assert set(re.findall(r'(?:href|src)="([^"#]+)', pages)) == set(site)


def test_it_holds_nothing_private(site):
    assert [name for name, text in site.items() if "private-" in text or SEED in text] == []


def test_it_tells_neither_who_was_refused_nor_why(site):
    assert not re.search("tardy|refused|bot\\.py", "".join([*site, *site.values()]))


def test_an_earlier_season_has_only_its_own_bots_and_games(tmp_path, monkeypatch):
    with Store.for_writing(empty_ladder(tmp_path)) as store:
        old = fill(store, ["ann", "bob"], 12, faulty=["ann"])
        new = fill(store, ["ann", "newcomer"], 5, Settings(Rules.preset("party")))
    organiser = Organiser(tmp_path, monkeypatch)
    organiser("site", "site", "--season", 1)
    site = contents(tmp_path / "site")
    pages = "".join(text for name, text in site.items() if name.endswith(".html"))

    assert all(fact in site["index.html"] for fact in ("season 1", "12 games", "Official rules"))
    assert set(re.findall(r'(?:href|src)="([^"#]+)', pages)) == set(site)
    assert old.tag in pages
    assert not re.search(f"newcomer|{new.tag}", pages)
    assert "no season 3" in organiser("site", "site", "--season", 3, code=2).stderr
    assert contents(tmp_path / "site") == site


def test_it_has_the_replays_worth_seeing_and_no_more(site):
    assert 3 < sum(name.startswith("game-") for name in site) < 30
    assert sum(text.count("#fault=") for name, text in site.items() if name.startswith("bot-")) == 3


def test_a_ladder_that_has_not_run_has_a_site(tmp_path):
    assert "No games yet" in built(empty_ladder(tmp_path, "bots: [random]"))["index.html"]


def test_a_final_that_has_not_run_asks_for_no_submission(tmp_path):
    page = built(empty_ladder(tmp_path, "bots: [{from: league.yaml, top: 8}]"))["index.html"]
    assert "takes the top 8 of league.yaml" in page
    assert "arena submit" not in page


@pytest.mark.parametrize(("folder", "warned"), [(".", True), ("site", False)])
def test_a_site_around_the_store_comes_with_a_warning(tmp_path, monkeypatch, folder, warned):
    empty_ladder(tmp_path, "bots: [random]")
    assert ("Do not publish" in Organiser(tmp_path, monkeypatch)("site", folder).stderr) == warned


def test_names_that_a_file_system_confuses_get_plain_files_of_their_own():
    names = ["Ann", "ann", "a/n", "a n", "..", "\u00c4", "\u00d6", "x" * 100]
    files = {FileLinks(()).bot(Version(name)) for name in names}
    assert len(files) == len(names)
    assert all(re.fullmatch(r"[a-z0-9-]{1,60}\.html", name) for name in files)


def test_a_new_site_replaces_the_old_one_and_leaves_other_files(tmp_path):
    write_folder(tmp_path, [("index.html", "old"), ("game-1.html", "old")])
    (tmp_path / "CNAME").write_text("mine")
    write_folder(tmp_path, [("index.html", "new")])
    assert contents(tmp_path) == {"index.html": "new", "CNAME": "mine"}


def test_a_file_that_is_not_ours_stops_it(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match=r"index\.html was not written by `arena site`"):
        write_folder(tmp_path, [("games.html", "new"), ("index.html", "new")])
    assert contents(tmp_path) == {"index.html": "mine"}


def test_a_failure_halfway_leaves_the_old_site(tmp_path):
    def failing():
        yield "index.html", "new"
        raise KeyboardInterrupt

    write_folder(tmp_path, [("index.html", "old")])
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, failing())
    assert contents(tmp_path) == {"index.html": "old"}


def test_an_edited_list_of_files_reaches_nothing_outside(tmp_path):
    (tmp_path / "outside").write_text("mine")
    write_folder(tmp_path / "site", [])
    (tmp_path / "site" / MANIFEST).write_text(f"../outside\r\n{tmp_path / 'outside'}\r\n")
    write_folder(tmp_path / "site", [])
    assert (tmp_path / "outside").read_text() == "mine"


@pytest.mark.parametrize("name", ["file", "file/site"])
def test_a_file_is_no_folder(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="a file is in the way"):
        write_folder(tmp_path / name, [])
