"""Leaving a match helps neither the bot that leaves nor its rivals."""

from dataclasses import replace

import pytest

from arena.stats.rates import head_to_head
from arena.stats.ratings import fit
from arena.stats.tally import Tally


def won(*wins):
    places = [[2 - (at == winner) for at in range(len(wins))] for winner in range(len(wins))]
    return Tally.of_places(places, times=wins)


def quit_after(wins, losses, forfeits):
    return replace(won(wins, losses), unplayed=forfeits, forfeits=(forfeits, 0), walkovers=(0, forfeits))


@pytest.mark.parametrize("forfeits", [1, 1960])
def test_a_bot_that_quits_while_ahead_ranks_last_and_no_rival_moves(forfeits):
    others = [("ab", won(1100, 900)), ("bc", won(1500, 500))]
    stayed = fit([*others, ("qb", won(24, 16))])
    left = fit([*others, ("qb", quit_after(24, 16, forfeits))])

    assert stayed.best_first("abcq") == list("qabc")
    assert left.best_first("abcq") == list("abcq")
    assert [left.get(bot) for bot in "abc"] == [stayed.get(bot) for bot in "abc"]
    assert left.apart("q", "c")


def test_its_rating_and_its_rate_are_those_of_losing_the_games_that_it_left():
    matches = [("qb", quit_after(24, 16, 1960))]
    left, lost = fit(matches, anchor="b"), fit([("qb", won(24, 1976))], anchor="b")

    assert left.get("q").value == pytest.approx(lost.get("q").value, abs=5)
    assert head_to_head(matches)["q", "b"].rate.value == 24 / 2000
    assert head_to_head(matches)["b", "q"].rate.value == 16 / 40


def test_those_who_share_a_table_with_an_empty_seat_gain_nothing_on_those_who_met_the_bot():
    empty = replace(won(1500, 1500, 0), forfeits=(0, 0, 3000))
    ratings = fit([("abq", empty), ("cdq", won(1000, 1000, 1000)), ("abc", won(1000, 1000, 1000))])

    assert ratings.gap("a", "d").value == pytest.approx(0, abs=1)
    assert ratings.best_first("abcdq")[-1] == "q"


def test_a_bot_that_never_took_its_seat_has_no_rating():
    ratings = fit([("abq", replace(won(60, 40, 0), forfeits=(0, 0, 100)))])

    assert ratings.get("q") is None
    assert ratings.get("a").value == pytest.approx(-ratings.get("b").value)
