"""Small runs of the simulations whose figures stand in docs/performance.md."""

import pytest

from benchmarks.continuous import coverage, misordered


@pytest.mark.slow
def test_continuous_misorders_fewer_pairs_than_a_round_robin():
    assert misordered("continuous", 60, [120_000]).mean() < misordered("round_robin", 60, [120_000]).mean()


@pytest.mark.parametrize(("seats", "luck"), [(2, False), (4, True)])
@pytest.mark.slow
def test_its_choice_of_matches_leaves_the_intervals_honest(seats, luck):
    assert 0.92 < coverage(30, seats, 100, luck=luck) < 0.98
