from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from arena.config.stages import Stage
from tests.formats.event import Event, by_chance, in_turn, numbers, order, tables

SWISS = Stage("swiss", 30)


def rounds(plan):
    return plan.stages[0].groups[0].rounds


def test_the_upper_half_meets_the_lower_and_then_winners_meet():
    event = Event(8, SWISS)
    assert tables(event.play_round()) == [[1, 5], [2, 6], [3, 7], [4, 8]]
    assert tables(event.play_round()) == [[1, 2], [3, 4], [5, 6], [7, 8]]
    plan = event.finish()
    assert len(rounds(plan)) == 3
    assert (order(plan)[0], order(plan)[-1]) == (1, 8)
    assert plan.ranking[0].detail.startswith("3 points")


@pytest.mark.parametrize(
    ("bots", "length"), [(4, 3), (5, 3), (6, 3), (7, 4), (8, 4), (9, 5), (10, 7), (12, 8), (16, 8), (33, 9)]
)
@pytest.mark.parametrize("games", range(1, 9))
def test_no_two_bots_meet_twice(bots, length, games):
    event = Event(bots, Stage("swiss", games, rounds=length), winner=by_chance)
    event.finish()
    assert len({key.lineup for key in event.results}) == length * (bots // 2)


def test_larger_tables_repeat_few_meetings():
    event = Event(32, Stage("swiss", 5), seats=4, winner=by_chance)
    event.finish()
    meetings = Counter(pair for key in event.results for pair in combinations(key.lineup, 2))
    assert len(meetings) >= 0.95 * meetings.total()


@pytest.mark.parametrize(("bots", "seats", "length"), [(5, 2, 5), (7, 2, 6), (6, 4, 3), (11, 3, 5)])
def test_byes_go_to_the_last_and_to_nobody_twice(bots, seats, length):
    plan = Event(bots, replace(SWISS, rounds=length), seats=seats).finish()
    byes = [bot for each in rounds(plan) for bot in numbers(each.byes)]
    assert byes[0] == bots
    assert len(byes) == len(set(byes)) == length * (bots % seats)


def test_a_bye_is_a_point_and_level_wins_are_half():
    plan = Event(3, replace(SWISS, rounds=1), winner=in_turn).finish()
    assert [(place.bot.name, place.merit) for place in plan.ranking] == [("3", 1), ("1", 0.5), ("2", 0.5)]


@pytest.mark.parametrize(
    ("details", "remarks"),
    [
        ({}, {""}),
        ({"winner": in_turn}, {"tied"}),
        ({"teams": dict.fromkeys([1, 2, 3], "red")}, {"", "tied, since team-mates may not meet"}),
    ],
)
def test_a_table_shows_a_winner_only_if_it_got_the_point(details, remarks):
    plan = Event(4, replace(SWISS, rounds=1), **details).finish()
    shown = rounds(plan)[0].pairings
    winners = {bot for table in shown for bot in table.through}
    assert winners == {place.bot for place in plan.ranking if place.merit == 1}
    assert {table.remark for table in shown} == remarks


def test_a_bot_scores_the_share_of_its_table_that_it_beat():
    plan = Event(4, replace(SWISS, rounds=1), seats=4).finish()
    assert [place.merit for place in plan.ranking] == pytest.approx([1, 2 / 3, 1 / 3, 0])


def test_equal_points_go_by_the_opponents_points():
    plan = Event(16, Stage("swiss", 5), winner=by_chance).finish()
    merits = [(place.merit, float(place.detail.split()[-1])) for place in plan.ranking]
    assert merits == sorted(merits, reverse=True)
    assert len(set(merits)) > len({points for points, _ in merits})


def test_further_rounds_follow_those_played():
    event = Event(8, SWISS)
    before = rounds(event.finish())
    event.ladder = replace(event.ladder, stages=(replace(SWISS, rounds=4),))
    assert rounds(event.finish())[:-1] == before


def test_a_bot_that_leaves_in_mid_round_changes_no_round_that_was_drawn():
    event = Event(8, Stage("swiss", 20, rounds=4))
    event.play_round()
    event.withdraw("8")
    second = event.plan().matches
    event.play(second[0])
    event.withdraw(second[-1].key.lineup[0].name)
    plan = event.finish()
    drawn = [[numbers(pairing.bots) for pairing in each.pairings] for each in plan.stages[0].groups[0].rounds]

    assert sorted(map(sorted, drawn[1])) == tables(second)
    assert [sum(map(len, each)) for each in drawn] == [8, 6, 6, 6]
    assert not any(8 in bots for each in drawn[1:] for bots in each)
