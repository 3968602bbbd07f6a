"""`arena run --cluster`, on a real Dask cluster."""

import json
import signal
import socket
from contextlib import closing

import pytest
from distributed import Client

from arena.bots.package import Package
from arena.bots.sources import find_bot, load_package
from arena.config.settings import Settings
from arena.errors import InputError, MachineError
from arena.execution.block import Block
from arena.execution.pool import open_pool
from arena.execution.pool.scheduler import Scheduler
from tests.execution.dask_cluster import Cluster, tls_settings
from tests.ladder.live import LiveLadder, children, is_running, standings_of, wait_for

# Loaded into a Dask worker, this has the scheduler run its first block a second time.
TWICE = """
import pathlib
import distributed
from arena.execution.pool import cluster_task

once, mark = cluster_task.play, pathlib.Path("played twice")

def play(*arguments):
    result = once(*arguments)
    if not mark.exists():
        mark.touch()
        raise distributed.Reschedule
    return result

def dask_setup(worker):
    cluster_task.play = play
"""
OTHER_PYTHON = """
import sysconfig
sysconfig.get_python_version = lambda: "3.9"
"""


def descendants(pid):
    return [each for child in children(pid) for each in (child, *descendants(child))]


@pytest.mark.slow
def test_the_games_equal_a_local_runs_though_a_worker_is_killed(tmp_path, unbroken):
    ladder = LiveLadder(tmp_path)
    with Cluster(tmp_path) as cluster:
        workers = [cluster.add_worker(), cluster.add_worker()]
        cluster.await_workers()
        with ladder.held("--cluster", cluster.address) as run:
            bot = ladder.held_bots()[0]
            next(worker for worker in workers if bot in descendants(worker.pid)).kill()
            wait_for(lambda: not is_running(bot))
            ladder.release()
            standings, notices = standings_of(run)
        assert not any(descendants(worker.pid) for worker in workers if worker.poll() is None)
    assert "did not finish its block" in notices
    assert "Traceback" not in notices
    assert (standings, ladder.games()) == unbroken


def test_a_block_for_a_worker_that_has_just_left_is_the_machines_failure(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.execution.pool.cluster._REFRESH_SECONDS", 600)
    random = load_package(find_bot("random").path)
    with Cluster(tmp_path) as cluster:
        worker = cluster.add_worker()
        cluster.await_workers()
        with open_pool(None, cluster.address, print) as pool, Client(cluster.address) as dask:
            worker.kill()
            wait_for(lambda: not dask.nthreads())
            pool.send(pool.workers()[0], 1, Block((random, random), Settings(), "process", "7", "", range(1)))
            (reply,) = pool.receive(1)
            assert isinstance(reply.outcome, MachineError)
            assert "it left the cluster" in str(reply.outcome)
            assert pool.workers() == []


@pytest.mark.slow
def test_the_games_equal_a_local_runs_over_tls_though_a_block_runs_twice(tmp_path, unbroken, arena):
    ladder, tls = LiveLadder(tmp_path), tls_settings(tmp_path)
    with Cluster(tmp_path, tls) as cluster:
        cluster.add_worker("--preload", TWICE)
        cluster.add_worker()
        cluster.await_workers()
        assert cluster.address.startswith("tls://")
        assert (ladder.finish("--cluster", cluster.address, env=tls), ladder.games()) == unbroken
        options = "--cluster", cluster.address, "--sandbox", "process", "--max-games", 10, "--json"
        assert json.loads(arena("compare", "a.py", "b.py", *options, env=tls).stdout)["games"] == 10
        with pytest.raises(InputError, match="a tls:// address needs a certificate"):
            open_pool(None, cluster.address, print)
    assert (tmp_path / "cluster" / "played twice").exists()


def test_a_cluster_with_no_fit_worker_gets_a_clear_message(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.execution.pool.cluster._FIRST_WORKER_SECONDS", 0)
    older = tmp_path / "uno_arena-0.0.1.dist-info"
    older.mkdir()
    (older / "METADATA").write_text("Name: uno-arena\nVersion: 0.0.1\n")
    notices = []
    with Cluster(tmp_path) as cluster:
        with pytest.raises(MachineError, match=f"has no workers. Start one .* dask worker {cluster.address}"):
            open_pool(None, cluster.address, notices.append)
        cluster.add_worker(env={"PYTHONPATH": str(tmp_path)})
        cluster.add_worker("--preload", OTHER_PYTHON)
        cluster.await_workers()
        with pytest.raises(MachineError, match="has no workers of this version"):
            open_pool(None, cluster.address, notices.append)
    other_python, older_arena = sorted(notice.partition(" is left out: ")[2] for notice in notices)
    assert other_python.startswith("it has Python 3.9, and this machine has 3.")
    assert older_arena.startswith("it has uno-arena 0.0.1, and this machine has")


@pytest.mark.slow
def test_a_worker_holds_only_the_bots_that_it_used_last(tmp_path, monkeypatch):
    random = load_package(find_bot("random").path)
    versions = [Package.of({**random.files(), "version": b"%d" % number}) for number in range(4)]
    monkeypatch.setattr("arena.execution.pool.cluster._MOST_HELD_BYTES", 2 * len(versions[0].archive) + 10)
    with Cluster(tmp_path) as cluster:
        cluster.add_worker()
        cluster.await_workers()
        with open_pool(None, cluster.address, print) as pool, Client(cluster.address) as dask:
            for ticket, version in enumerate([*versions, versions[0]]):
                block = Block((random, version), Settings(), "process", "seed", "", range(1))
                pool.send(pool.workers()[0], ticket, block)
                (reply,) = wait_for(lambda: pool.receive(1))
                assert reply.outcome.records[0].played
            wait_for(lambda: sum(key.startswith("Package") for key in dask.who_has()) == 2)


@pytest.mark.parametrize("harm", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_scheduler_that_stops_answering_gets_a_clear_message(tmp_path, monkeypatch, harm):
    with Cluster(tmp_path) as cluster, closing(Scheduler(cluster.address)) as scheduler:
        assert scheduler.threads() == {}
        monkeypatch.setattr("arena.execution.pool.scheduler._ANSWER_SECONDS", 0.5)
        cluster.scheduler.send_signal(harm)
        with pytest.raises(MachineError, match="has stopped answering"):
            wait_for(scheduler.threads)
        cluster.scheduler.kill()


@pytest.mark.parametrize("listening", [False, True])
def test_a_scheduler_that_does_not_answer_gets_a_clear_message(monkeypatch, listening):
    monkeypatch.setattr("arena.execution.pool.scheduler._CONNECT_SECONDS", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(MachineError, match=f"no Dask scheduler answers at tcp://{address}"):
            open_pool(None, address, print)


@pytest.mark.parametrize("address", ["", "8786", "127.0.0.1", "http://127.0.0.1:8787", "127.0.0.1:99999"])
def test_what_is_no_address_is_refused_with_an_example(address):
    with pytest.raises(InputError, match="Write tcp://HOST:8786"):
        open_pool(None, address, print)


def test_workers_and_cluster_do_not_go_together():
    with pytest.raises(InputError, match="Leave it out for a cluster"):
        open_pool(2, "no address", print)
