"""The costs of habits, on simulated games."""

from random import Random

import pytest

from arena.matches.review.costs import Costs, Gain
from arena.referee.review.habits import Habit

HABITS = list(Habit)[:8]


def simulate(seed, games, worth, reruns=2):
    """A long game shows all habits, and a short one only the first. Only long games gain from a rerun."""
    rng, costs = Random(seed), Costs(str(seed), reruns)
    for number in range(games):
        assert number < costs.horizon
        long = rng.random() < 0.5
        shown = HABITS if long else HABITS[:1]
        gains = {}
        for habit, weight in costs.choose(number, shown).items():
            better = 0.2 + 2 * worth.get(habit, 0) * long
            gains[habit] = Gain(weight * rng.choices((1, -1, 0), (better, 0.2, 0.8 - better))[0], 0.0)
        costs.add(shown, gains)
    return costs


def test_drawing_lots_among_a_games_habits_leaves_their_costs_as_they_are():
    estimates = simulate(1, 3050, {HABITS[0]: 0.25, HABITS[5]: 0.12}).estimates()
    assert list(estimates)[:2] == [HABITS[0], HABITS[5]]
    assert estimates[HABITS[0]].value == pytest.approx(0.25, abs=0.03)
    assert estimates[HABITS[5]].covers(0.12)


def test_habits_that_prove_cheap_are_no_longer_played_again():
    costs = simulate(2, 1500, {HABITS[3]: 0.3})
    measured = [habit for habit in HABITS if costs.games_for(habit) == 1500]
    assert HABITS[3] in measured
    assert len(measured) <= 4
    assert set(costs.choose(1500, HABITS)) <= set(measured)


def test_a_game_needs_few_sandboxes_and_no_rerun_counts_more_than_twice():
    costs = Costs("s", 4)
    assert costs.choose(0, HABITS[:3]) == dict.fromkeys(HABITS[:3], 1)
    assert list(costs.choose(0, HABITS[:6]).values()) == [1.5] * 4
    assert list(costs.choose(0, list(Habit)[:10]).values()) == [2] * 5


def test_a_habit_that_never_changed_a_result_is_not_known_to_cost_exactly_nothing():
    costs = Costs("s", 4)
    for number in range(250):
        costs.add(HABITS[:1] if number == 220 else (), {})
    (cost,) = costs.estimates().values()
    assert cost.low < -0.01 < cost.value < 0.01 < cost.high
    assert costs.games_for(HABITS[0]) == 250


@pytest.mark.slow
def test_among_harmless_habits_the_dearest_is_rarely_called_costly():
    wrong = [
        any(not cost.covers(0) for cost in simulate(seed, 1000, {}).estimates().values())
        for seed in range(100)
    ]
    assert sum(wrong) <= 5
