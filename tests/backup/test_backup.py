"""A backup brings its ladder up elsewhere, with nothing lost or doubled."""

import json
import shutil
import stat
import tarfile
import time
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from arena.backup.restoring import restore_backup
from arena.backup.writing import write_backup
from arena.config.ladder import load_ladder
from arena.host.accounts import Accounts
from arena.host.database import HostDatabase
from arena.host.portal import Portal
from arena.host.tasks import TaskKind, Tasks, Verdict
from arena.store.store import Store, store_path
from tests.host.hosted import owner
from tests.ladder.live import LiveLadder, standings_of
from tests.organiser import EAGER, write_bots
from tests.store import sample

LADDER = Path("ladder.yaml")
SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def move(organiser, tmp_path_factory, monkeypatch):
    """Backs up, deletes the ladder's folder, and restores in a new one. Gives the notices."""

    def move(*arguments, name="backup.zip"):
        new = tmp_path_factory.mktemp("restored") / "deeper"
        new.mkdir()
        organiser("backup", new / name, *arguments)
        monkeypatch.chdir(new)
        shutil.rmtree(organiser.folder)
        organiser.folder = new
        return organiser("restore", name).stderr

    return move


def hand_in(account, content):
    portal = Portal(load_ladder(LADDER))
    with portal.begin_upload(account, TaskKind.SUBMISSION, "bot.py") as upload:
        upload.write(content)
        return portal.finish_upload(account, TaskKind.SUBMISSION, upload, time.time())["id"]


def invite(organiser):
    organiser.ladder(["ann", "bob"])
    organiser.run()
    with HostDatabase(LADDER) as database:
        account = Accounts(database).add("Otter")
        return account, Accounts(database).new_token(account)


def finish(task_id):
    with HostDatabase(LADDER) as database:
        Tasks(database).finish(Tasks(database).find(task_id), Verdict("it crashed"))


def waiting_uploads():
    with HostDatabase(LADDER) as database:
        tasks = Tasks(database)
        assert set(database.uploads.iterdir()) == set(map(tasks.file_of, tasks.open()))
        return {task.id: tasks.file_of(task).read_bytes() for task in tasks.open()}


@pytest.mark.parametrize(
    ("name", "mode"),
    [("b.zip", ""), ("spring.bak", ""), ("b.tar", "r:"), ("b.TAR.GZ", "r:gz"), ("b.tar.xz", "r:xz")],
)
def test_a_ladder_comes_back_from_the_format_that_the_name_promises(organiser, move, name, mode):
    write_bots(organiser.folder, "ann", habit="prints")
    organiser.ladder(["ann", "bob"])
    organiser.run()
    games, log = organiser.games(), organiser("logs", "ann").stdout
    move(name=name)

    with tarfile.open(name, mode) if mode else zipfile.ZipFile(name):
        pass
    assert [stat.S_IMODE(Path(each).stat().st_mode) for each in (name, ".arena")] == [0o600, 0o700]
    assert (organiser.games(), organiser("logs", "ann").stdout) == (games, log)
    assert organiser.run()["new_games"] == 0


def test_a_backup_from_the_middle_of_a_real_run_plays_on_to_the_same_games(arena, tmp_path, unbroken):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
    old = LiveLadder(tmp_path / "old")
    with old.held("--workers", 2) as run:
        saved = json.loads(arena("backup", "../mid.zip", "--json", cwd=old.folder).stdout)
        old.release()
        assert standings_of(run)[0] == unbroken[0]
    assert 0 < saved["games"] < len(unbroken[1])

    old.folder = tmp_path / "new"
    arena("restore", "../mid.zip", cwd=old.folder)
    assert json.loads(arena("verify", "--json", cwd=old.folder).stdout)["games"] == saved["games"]
    assert (old.finish("--workers", 2), old.games()) == unbroken


def test_tokens_verdicts_and_waiting_uploads_come_back(organiser, move):
    account, token = invite(organiser)
    done, waiting = hand_in(account, b"first"), hand_in(account, b"second")
    finish(done)
    move()

    portal = Portal(load_ladder(LADDER))
    assert portal.task(owner(portal.ladder.path, token), done)["reason"] == "it crashed"
    assert waiting_uploads() == {waiting: b"second"}


def test_a_verdict_and_a_receipt_that_come_during_the_backup_are_not_held_up_or_torn(
    organiser, move, monkeypatch
):
    account, _ = invite(organiser)
    first, later, copy = hand_in(account, b"first"), [], shutil.copyfile

    def copy_too_late(source, target):
        if source.stem == first:
            finish(first)
            later.append(hand_in(account, b"second"))
        return copy(source, target)

    monkeypatch.setattr(shutil, "copyfile", copy_too_late)
    assert move() == ""
    assert waiting_uploads() == {later[0]: b"second"}


def test_an_upload_that_was_deleted_by_hand_is_reported(organiser, move):
    task = hand_in(invite(organiser)[0], b"first")
    (store_path(LADDER, "host") / f"uploads/{task}.py").unlink()
    assert f"{task}.py has a receipt, but it had been deleted" in move()


def test_a_store_of_format_1_stays_as_it_is(organiser, move):
    store = sample.restore(1, organiser.folder)
    before = store.read_bytes()
    organiser("backup", "first.zip")
    assert (store.read_bytes(), list(store.parent.iterdir())) == (before, [store])
    move()
    assert sample.by_hand(store_path(LADDER), "PRAGMA user_version") == [(1,)]
    organiser("verify")


def test_a_ladder_that_was_never_run_keeps_its_name(organiser, move):
    organiser.ladder(["ann", "bob"])
    LADDER.rename("cup.yml")
    move("--ladder", "cup.yml")
    assert organiser.run("cup.yml")["new_games"] == 10


def test_a_broken_ladder_file_is_saved_with_the_bots_that_it_names(organiser, move):
    organiser.ladder(["ann", "bob the bot"])
    organiser.run()
    sound = LADDER.read_text()
    LADDER.write_text(sound + "rules: {oops\n")

    assert "ladder.yaml was broken" in move()
    assert LADDER.read_text().endswith("{oops\n")
    LADDER.write_text(sound)
    assert organiser.run()["new_games"] == 0


def test_bots_from_outside_the_folder_play_on_as_the_same_versions(organiser, move):
    home = organiser.folder
    for folder in ("contest", "bots/cy/.git"):
        (home / folder).mkdir(parents=True)
    write_bots(home / "bots", "ann", "bob")
    (home / "bots/cy/bot.py").write_text(f"# cy: \n{EAGER}")
    (home / "bots/cy/.git/config").touch()
    text = f"# Ours\nbots:\n- ../bots/ann.py\n- Bo={home}/bots/bob.py\n- {{bot: '..\\bots\\cy'}}\n"
    (home / "contest/ladder.yaml").write_text(text := text + "games: 4\nsandbox: process\n")
    organiser.run("contest/ladder.yaml")

    assert "../bots/ann.py is ./outside/" in move("--ladder", "contest/ladder.yaml")
    assert organiser.run()["new_games"] == 0
    assert (Path("ladder.yaml.original").read_text(), LADDER.read_text()[:6]) == (text, "# Ours")
    assert list(organiser.folder.parent.iterdir()) == [organiser.folder]
    assert not list(organiser.folder.rglob(".git"))


@pytest.mark.parametrize("final", ["final.yaml", "finals/final.yaml"])
@pytest.mark.parametrize("played", [False, True])
def test_a_final_brings_its_league(organiser, move, final, played):
    organiser.ladder(["ann", "bob", "cy"])
    organiser.run()
    Path("finals").mkdir()
    league = "../" * final.count("/") + "ladder.yaml"
    Path(final).write_text(f"bots: [{{from: {league}, top: 2}}]\ngames: 4\nsandbox: process\n")
    if played:
        organiser.run(final)
    move("--ladder", final)

    result = organiser.run("final.yaml")
    assert (result["new_games"], "best first" in result["notices"]) == (4 * (not played), not played)
    (league,) = organiser.folder.rglob("ladder.yaml")
    assert organiser.run(league)["new_games"] == 0


def test_memory_does_not_grow_with_the_store(organiser):
    organiser.ladder(["ann", "bob"])
    organiser.run()
    sample.by_hand(store_path(LADDER), "CREATE TABLE padding AS SELECT zeroblob(40000000)")
    Path("new").mkdir()
    tracemalloc.start()
    try:
        write_backup(LADDER, Path("backup.zip"))
        restore_backup(Path("backup.zip"), Path("new"))
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("backup.7z", "not a .7z file"),
        ("ladder.yaml", "not an earlier backup"),
        ("ann.py", "not an earlier backup"),
        ("nowhere/backup.zip", "there is no folder nowhere"),
        (".arena/backup.zip", "beside the store"),
        ("cy/backup.zip", "part of the bot"),
        (".", "not a file's name"),
    ],
)
def test_a_bad_place_is_refused(organiser, name, reason):
    write_bots(organiser.folder, "ann")
    Path("cy").mkdir()
    LADDER.write_text("bots: [ann.py, cy]")
    with Store.for_writing(LADDER):
        pass
    before = sorted(organiser.folder.rglob("*"))
    assert reason in organiser("backup", name, code=2).stderr
    assert sorted(organiser.folder.rglob("*")) == before


def test_a_damaged_store_does_not_replace_the_last_good_backup(organiser):
    organiser.ladder(["ann", "bob"])
    organiser.run()
    organiser("backup", "backup.zip")
    organiser("backup", "backup.zip")
    good = Path("backup.zip").read_bytes()
    sample.by_hand(store_path(LADDER), "DELETE FROM games WHERE number = 3")

    said = organiser("backup", "backup.zip", code=1).stderr
    assert said.startswith("error: .arena/ladder.yaml.sqlite is damaged")
    assert "`arena restore FILE`" in said
    assert Path("backup.zip").read_bytes() == good


def test_the_sample_of_format_1_restores(organiser):
    """It was written by `arena backup`, and is never remade."""
    organiser("restore", SAMPLES / "format-1.zip")
    assert json.loads(organiser("verify", "--json").stdout)["games"] == 10
    assert list(waiting_uploads().values()) == [EAGER.encode()]
    assert owner(LADDER, "arena_sample").name == "Otter"
    assert organiser.run()["new_games"] == 0
