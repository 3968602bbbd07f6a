"""A run's cost follows its job, and it notices when its ladder file no longer describes it."""

import gc
import weakref

from arena.execution import dispatcher
from arena.execution.job import Job
from arena.store.entries import Entries
from tests.organiser import write_bots


def test_a_match_gets_its_job_only_shortly_before_it_is_played(organiser, monkeypatch):
    jobs, made, init = [], [], Job.__init__
    monkeypatch.setattr("arena.ladder.schedule.CANDIDATES", 5)
    monkeypatch.setattr(dispatcher, "CANDIDATES", 5)
    monkeypatch.setattr(Job, "__init__", lambda *args: jobs.append(init(*args)))
    organiser.ladder("abcdefghij", games=2)
    organiser.after_games(20, lambda: made.append(len(jobs)))

    assert organiser.run()["new_games"] == 90
    assert made[0] <= 10 + 2 * 5
    assert len(jobs) == 45


def test_a_run_lets_go_of_the_files_of_a_version_that_no_longer_plays(organiser, monkeypatch):
    loaded, alive, package = [], [], Entries.package

    def watched(entries, name, version=None):
        loaded.append(((name, version), weakref.ref(found := package(entries, name, version))))
        return found

    def count():
        organiser.blocks.clear()
        gc.collect()
        alive.extend(bot for bot, reference in loaded if reference())

    def resubmit():
        write_bots(organiser.folder, "c", habit="new")
        organiser("submit", "c.py", "--force")
        organiser.after_games(organiser.played + 160, count)

    write_bots(organiser.folder, "c")
    organiser.ladder("ab", format={"kind": "continuous", "cap": 200})
    organiser("submit", "c.py", "--force")
    monkeypatch.setattr(Entries, "package", watched)
    organiser.after_games(40, resubmit)
    organiser.run()

    assert ("c", 1) in dict(loaded)
    assert sorted(alive) == [("a", 1), ("b", 1), ("c", 2)]


def test_a_bot_that_is_submitted_under_new_limits_does_not_play_under_the_old(organiser):
    def raise_memory_and_submit():
        organiser.ladder("ab", games=40, limits={"memory": "1GiB"})
        organiser("submit", "big.py", "--force")

    write_bots(organiser.folder, "big")
    organiser.ladder("ab", games=40)
    organiser.after_games(8, raise_memory_and_submit)
    first = organiser.run()

    assert "bots that are submitted from now on wait. Stop it and start it again" in first["notices"]
    assert first["new_games"] == 40
    assert organiser.run()["new_games"] == 120
