import json

import pytest

from tests.execution.dask_cluster import Cluster

QUICK = ("--sandbox", "process", "--seed", "1", "--json")


def without_times(done):
    result = json.loads(done.stdout)
    return result | {"standings": [row | {"mean_time": 0, "worst_time": 0} for row in result["standings"]]}


@pytest.mark.slow
def test_tactician_is_stronger_than_random_here_and_in_the_same_games_on_a_cluster(arena, tmp_path):
    command = ("compare", "tactician", "random", "--limits", "{time_bank: 60s}", *QUICK)
    here = without_times(arena(*command, "--workers", "1"))
    with Cluster(tmp_path) as cluster:
        cluster.add_worker()
        cluster.await_workers()
        assert without_times(arena(*command, "--cluster", cluster.address)) == here

    first, second = here["standings"]
    assert (here["verdict"], first["bot"]) == ("stronger", "tactician")
    assert first["luck"] == -second["luck"] != 0


def test_a_broken_import_gives_its_traceback_and_no_verdict(arena, tmp_path):
    (tmp_path / "old.py").write_text(
        "import no_such_module\nfrom arena_sdk import Bot\n\nclass Old(Bot):\n    def play(self, turn): ...\n"
    )
    done = arena("compare", "random", "old.py", "--workers", "1", *QUICK, code=2)

    assert json.loads(done.stdout)["verdict"] == "undecided"
    assert "No module named 'no_such_module'" in done.stderr
