"""Real runs that are harmed in the middle end with the games and standings of an unbroken one."""

import os
import resource
import signal
import sys
import tempfile

import pytest

from arena.sandbox.docker.daemon import connect
from arena.sandbox.run import RUN_LABEL
from tests.ladder.live import GAMES, PATIENT, LiveLadder, children, is_running, standings_of, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the processes are found in /proc")

CLEAN_UP_SECONDS = 10


def test_kill_9_ctrl_c_a_full_disk_and_a_killed_worker_one_after_another(tmp_path, unbroken):
    ladder = LiveLadder(tmp_path)

    with ladder.held("--workers", 1) as run:
        left = [*children(run.pid), *ladder.held_bots()]
        run.kill()
        wait_for(lambda: not any(map(is_running, left)), CLEAN_UP_SECONDS)

    with ladder.held("--workers", 1) as run:
        left = [*children(run.pid), *ladder.held_bots()]
        run.send_signal(signal.SIGINT)
        out, notices = run.communicate()
        assert (run.returncode, out) == (130, "")
        assert "`arena run` continues from here" in notices
        assert "Traceback" not in notices
        assert not any(map(is_running, left))

    with ladder.held("--workers", 1) as run:
        resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (0, 0))
        ladder.release()
        notices = run.communicate()[1]
        assert run.returncode == 1
        assert "The disk is full or failing" in notices.splitlines()[-1]
        assert "Traceback" not in notices

    with ladder.held("--workers", 1) as run:
        os.kill(*children(run.pid), signal.SIGKILL)
        wait_for(lambda: not is_running(ladder.held_bots()[0]))
        ladder.release()
        standings, notices = standings_of(run)
        assert "played again: a worker process was killed by signal 9" in notices

    assert (standings, ladder.games()) == unbroken


@pytest.mark.docker
@pytest.mark.slow
def test_docker_one_worker_and_one_table_give_the_same_games(tmp_path, unbroken):
    ladder = LiveLadder(tmp_path, sandbox="docker", limits=PATIENT | {"tables": 1})
    assert (ladder.finish("--workers", 1), ladder.games()) == unbroken


@pytest.mark.docker
@pytest.mark.slow
def test_a_long_match_outlives_its_containers_and_they_do_not_outlive_kill_9(tmp_path, unbroken):
    ladder = LiveLadder(tmp_path, bots="ab", sandbox="docker", games=10**8)
    with tempfile.TemporaryDirectory(dir="/tmp") as own, connect() as docker:

        def containers():
            found = docker.containers(all=True, filters={"label": RUN_LABEL})
            return [each["Id"] for each in found if each["Labels"][RUN_LABEL].startswith(own)]

        with ladder.running("--workers", 1, env={"TMPDIR": own}) as run:
            wait_for(lambda: ladder.stored() >= GAMES)
            docker.kill(victim := containers()[0])
            wait_for(lambda: victim not in (now := containers()) and len(now) == 2)
            before = ladder.stored()
            wait_for(lambda: ladder.stored() > before)
            run.kill()
            wait_for(lambda: not containers(), CLEAN_UP_SECONDS)

    games = ladder.games()
    assert not any(faults for _, _, faults, _ in games.values())
    shared = games.keys() & unbroken[1].keys()
    assert len(shared) == GAMES
    assert all(games[key] == unbroken[1][key] for key in shared)
