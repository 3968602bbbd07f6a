"""Which network measures the luck of a ladder's games."""

import pytest

from arena.config.ladder import LUCK_NETWORKS, load_ladder
from arena.errors import InputError
from arena.ladder.fixtures import Fixtures
from arena.luck.values import NEWEST_NETWORK
from arena.record.identity import MatchKey
from arena.store.store import Store

TWO_STAGES = "stages: [{advance: 2}, {format: round_robin}]"


def networks(folder, text):
    (folder / "ladder.yaml").write_text(text)
    ladder = load_ladder(folder / "ladder.yaml")
    with Store.for_reading(ladder.path) as store:
        fixtures = Fixtures(ladder, store, None)
        jobs = [fixtures.job(MatchKey((), stage), 1, "process", "") for stage in range(len(ladder.stages))]
    return [job.template.luck_network or NEWEST_NETWORK for job in jobs]


@pytest.mark.parametrize(
    ("text", "by_stage"),
    [
        ("format: round_robin", [NEWEST_NETWORK]),
        ("format: continuous", [1]),
        (TWO_STAGES, [1, NEWEST_NETWORK]),
        ("format: continuous\nluck_network: 2", [2]),
        (f"{TWO_STAGES}\nluck_network: 1", [1, 1]),
    ],
)
def test_ratings_that_decide_later_matches_keep_the_first_network_unless_told(tmp_path, text, by_stage):
    assert networks(tmp_path, text) == by_stage


def test_a_ladder_can_name_every_network_and_no_other(tmp_path):
    assert LUCK_NETWORKS == NEWEST_NETWORK
    with pytest.raises(InputError, match=r"ladder\.yaml:1: .*luck_network"):
        networks(tmp_path, f"luck_network: {NEWEST_NETWORK + 1}")
