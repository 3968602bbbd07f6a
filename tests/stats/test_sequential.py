import numpy as np
import pytest

from arena.matches.compare.question import Question
from arena.stats.sequential import Evidence
from arena.stats.tally import Tally
from benchmarks._simulated import race, simulate
from benchmarks.verdicts import looks, outcomes


def after(wins, losses):
    return Evidence.of(Tally.of_places([[1, 2], [2, 1]], times=[wins, losses]))


@pytest.mark.parametrize(
    ("wins", "losses", "verdict", "no_worse"),
    [
        (0, 0, "undecided", None),
        (1, 0, "undecided", None),
        (200, 0, "stronger", True),
        (0, 200, "weaker", False),
        (5120, 4880, "undecided", True),
        (5000, 5000, "undecided", None),
        (15_000, 15_000, "equal", True),
        (497_000, 503_000, "weaker", True),
    ],
)
def test_verdicts(wins, losses, verdict, no_worse):
    assert after(wins, losses).verdict(0.01) == verdict
    assert after(wins, losses).no_worse(0.01) is no_worse


@pytest.mark.parametrize(
    ("wins", "losses", "prior", "errors"), [(5200, 4800, 400, 0.045), (130, 70, 20, 0.005)]
)
def test_the_interval_ends_where_the_mixed_likelihood_ratio_reaches_its_bound(wins, losses, prior, errors):
    evidence = after(wins, losses)
    distance = evidence.total - evidence.games * evidence.edge.low
    bets = np.linspace(-2, 2, 20_001)
    logs = bets * distance - bets**2 * evidence.variance / 2
    assert np.average(np.exp(logs), weights=np.exp(-(bets**2) * prior / 2)) == pytest.approx(1 / errors)


def test_the_interval_holds_only_edges_that_are_possible():
    assert vars(after(1, 0).edge) == {"value": 0.5, "low": -0.5, "high": 0.5}
    assert vars(Evidence.of(Tally.of_places([[2, 1, 2, 2]]), old=[1, 2, 3]).edge) == {
        "value": -0.25,
        "low": -0.25,
        "high": 0.75,
    }


def test_equal_bots_are_seldom_told_apart():
    assert outcomes(100, edge=0, margin=0.02, luck=True).verdicts["equal"] >= 95


def test_a_stronger_bot_is_found_sooner_with_luck_taken_out():
    plain, adjusted = (outcomes(30, edge=0.03, margin=0.01, luck=luck) for luck in (False, True))
    assert plain.verdicts == adjusted.verdicts == {"stronger": 30}
    assert adjusted.median_games < plain.median_games


@pytest.mark.parametrize("luck", [False, True])
def test_the_simulation_weighs_the_games_as_the_command_does(luck):
    places, cards = race(np.random.default_rng(0), [30, 0], 5000)
    *_, simulated = looks([(places[:2000], cards[:2000] * luck), (places[2000:], cards[2000:] * luck)])
    assert vars(simulated) == pytest.approx(
        vars(Evidence.of(Tally.of_places(places, cards * luck))), rel=1e-4
    )


def test_other_bots_at_the_table_are_only_scenery():
    tally = Tally.of_places(2 - np.eye(4), times=[150, 50, 700, 100])
    assert Evidence.of(tally, old=[1]).edge.value == pytest.approx(0.05)
    assert Evidence.of(tally, old=[1, 2, 3]).edge.value == pytest.approx(0.15 - 0.25)


def test_the_guess_of_games_is_when_the_verdict_comes_if_nothing_changes():
    half = Question().games_needed(after(500, 500), 1000) // 2

    assert after(half - 5, half - 5).verdict(0.01) == "undecided"
    assert after(half + 5, half + 5).verdict(0.01) == "equal"
    assert Question(most_games=9000).games_needed(after(500, 500), 1000) == 9000


def test_the_variance_is_that_of_the_total():
    rng = np.random.default_rng(0)
    runs = [Evidence.of(simulate(rng, [20, 0, 0, 50], 200)) for _ in range(600)]
    assert np.var([run.total for run in runs]) == pytest.approx(
        np.mean([run.variance for run in runs]), rel=0.15
    )
