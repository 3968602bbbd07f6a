from math import log

import numpy as np
import pytest

from arena.stats.betting import Bets
from arena.stats.paired import PairedEvidence
from benchmarks.paired_verdicts import CASES, Case, outcomes

TWO_SEATS = PairedEvidence(-0.5, 0.5)


def after(gained, lost, even):
    return TWO_SEATS.plus([0.5] * gained + [-0.5] * lost + [0.0] * even)


@pytest.mark.parametrize(
    ("gained", "lost", "even", "verdict", "no_worse"),
    [
        (0, 0, 0, "undecided", None),
        (1, 0, 0, "undecided", None),
        (0, 0, 200, "undecided", None),
        (0, 0, 300, "equal", True),
        (12, 0, 0, "stronger", True),
        (0, 12, 0, "weaker", False),
        (0, 12, 5000, "weaker", True),
        (30, 30, 500, "undecided", None),
        (200, 200, 5000, "equal", True),
    ],
)
def test_verdicts(gained, lost, even, verdict, no_worse):
    assert after(gained, lost, even).verdict(0.01) == verdict
    assert after(gained, lost, even).no_worse(0.01) is no_worse


def test_fair_bets_keep_their_capital_on_average():
    stakes = {0.9: 0.25, 0.3: 0.75}
    pairs = [({-1: 2}, 0.8**2), ({-1: 1, 4: 1}, 2 * 0.8 * 0.2), ({4: 2}, 0.2**2)]  # two values of mean zero
    for side in (Bets.on_above, Bets.on_below):
        capitals = (chance * np.exp(side(Bets(counts, -2, 4, stakes), 0)) for counts, chance in pairs)
        assert sum(capitals) == pytest.approx(1)


def test_deals_that_never_differ_leave_room_for_a_rare_difference():
    """A bot that throws a share p of the deals goes unnoticed with a chance of (1 - p) ** deals."""
    for deals in (50, 300, 5000):
        hidden = 2 * -after(0, 0, deals).edge.low
        assert log(1 / 400) < deals * log(1 - hidden) < log(1 / 40)


def test_the_interval_ends_where_the_verdicts_change():
    evidence = after(40, 25, 300)
    edge = evidence.edge

    assert edge.value == pytest.approx(0.5 * 15 / 365)
    assert (evidence.is_above(edge.low - 1e-6), evidence.is_above(edge.low + 1e-6)) == (True, False)
    assert (evidence.is_below(edge.high + 1e-6), evidence.is_below(edge.high - 1e-6)) == (True, False)


def test_the_interval_holds_only_edges_that_are_possible():
    edge = PairedEvidence(-0.25, 0.75).plus([-0.25], luck=[3.0]).edge
    assert (edge.value, edge.low) == (-0.25, -0.25)
    assert edge.high <= 0.75
    assert after(50, 50, 0).verdict(0.5) == "equal"


def test_luck_narrows_the_interval_only_where_it_explains_the_results():
    rng = np.random.default_rng(0)
    luck = rng.uniform(-0.5, 0.5, size=(40, 100))
    values = np.where(rng.uniform(-0.5, 0.5, size=luck.shape) < luck, 0.5, -0.5)
    widths = []
    for measured in (luck, 0 * luck, rng.permutation(luck)):
        evidence = TWO_SEATS
        for part in zip(values, measured, strict=True):
            evidence = evidence.plus(*part)
        widths.append(evidence.edge.high - evidence.edge.low)

    assert widths[0] == pytest.approx(widths[1] * (2 / 3) ** 0.5, rel=0.05)
    assert widths[2] == pytest.approx(widths[1], rel=0.05)


def test_the_guess_of_deals_is_near_when_the_interval_gets_that_narrow():
    for gained, even in ((0, 100), (3, 94), (20, 60)):
        times = round(after(gained, gained, even).times_needed(0.01))
        assert after(times * gained, times * gained, times * even).edge.high == pytest.approx(0.01, rel=0.3)


def test_a_bot_that_throws_one_game_in_25_is_not_called_equal():
    assert outcomes(Case(0.04, 0.0, 1.0, 0.01), 100)[0] == {"weaker": 100}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=str)
def test_at_most_one_verdict_in_twenty_is_wrong(case):
    verdicts, _ = outcomes(case, 200)
    assert sum(count for verdict, count in verdicts.items() if case.is_wrong(verdict)) <= 10
    assert not verdicts["undecided"]
