import pytest
from scipy.stats import binomtest

from arena.stats.rates import HeadToHead, head_to_head, luck_in_wins, win_rate, within_noise
from arena.stats.tally import Tally


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (7, 20), (0, 500), (1480, 2000)])
def test_win_rates_agree_with_scipy(wins, games):
    rate = win_rate(wins, games)
    assert (rate.low, rate.high) == pytest.approx(binomtest(wins, games).proportion_ci(method="wilson"))


def test_no_games_have_no_rate():
    assert win_rate(0, 0) is None


def test_a_narrow_win_is_within_noise():
    assert within_noise(520, 480)
    assert within_noise(0, 0)
    assert not within_noise(540, 460)


def test_head_to_head_leaves_out_games_that_a_third_bot_won():
    matches = [("abc", Tally.of_places([[1, 2, 3], [2, 3, 1], [3, 1, 2]], times=[5, 3, 2]))]

    assert head_to_head(matches)["a", "b"] == HeadToHead(games=10, wins=5, losses=2)
    assert head_to_head(matches, places=True)["b", "a"] == HeadToHead(games=10, wins=2, losses=8)


def test_a_bot_does_not_meet_itself_nor_another_twice_in_one_game():
    tally = Tally.of_places([[1, 2, 3], [3, 1, 2], [2, 3, 1]], times=[4, 3, 3])
    assert head_to_head([("abb", tally)]) == {
        ("a", "b"): HeadToHead(10, 4, 3),
        ("b", "a"): HeadToHead(10, 3, 4),
    }


def test_luck_is_the_wins_that_the_cards_explain():
    cards = [[5000, -5000], [-5000, 5000]]
    luck = luck_in_wins([("ab", Tally.of_places([[1, 2], [2, 1]], cards, times=[5100, 4900]))])
    assert luck == pytest.approx({"a": 100, "b": -100}, abs=0.1)
