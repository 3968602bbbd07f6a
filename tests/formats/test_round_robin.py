from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from arena.config.bots import ListedBot
from arena.config.stages import Stage
from tests.formats.event import Event, gauntlet, numbers, tables


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (30, 2), (6, 3), (10, 4), (12, 10)])
def test_every_combination_plays_once(bots, seats):
    matches = Event(bots, Stage(), seats=seats).plan().matches
    assert tables(matches) == list(map(list, combinations(range(1, bots + 1), seats)))
    assert {match.games for match in matches} == {1000}


@pytest.mark.parametrize(("bots", "seats"), [(30, 4), (13, 3), (17, 6), (14, 10)])
def test_a_balanced_design_has_equal_games_and_all_but_equal_meetings(bots, seats):
    games, meetings = Counter(), Counter()
    for key, count in Event(bots, Stage(games=1), seats=seats).plan().matches:
        assert len(set(key.lineup)) == seats
        games.update(key.lineup * count)
        meetings.update(list(combinations(key.lineup, 2)) * count)
    assert len(games) == bots
    assert len(set(games.values())) == 1
    assert len(meetings) == bots * (bots - 1) // 2
    assert max(meetings.values()) - min(meetings.values()) <= 2


def test_a_design_keeps_team_mates_apart():
    matches = Event(16, Stage(), seats=4, teams={bot: str(bot % 8) for bot in range(17)}).plan().matches
    assert {len({bot % 8 for bot in table}) for table in tables(matches)} == {4}


@pytest.mark.parametrize(("bots", "seats"), [(5, 2), (10, 4), (14, 4)])
@pytest.mark.parametrize("newcomer", [("99", 1), ("3", 2)])
def test_a_new_bot_or_version_adds_only_its_own_matches(bots, seats, newcomer):
    event = Event(bots, Stage(games=2), seats=seats)
    event.finish()
    event.enter(*newcomer)
    matches = event.plan().matches
    assert all(newcomer in match.key.lineup for match in matches)
    assert {bot.name for match in matches for bot in match.key.lineup} == {bot.name for bot in event.entrants}


def test_a_withdrawal_from_a_design_plays_nothing_again():
    event = Event(14, Stage(games=2), seats=4)
    event.finish()
    event.withdraw("3")
    assert event.plan().finished


def test_raising_games_asks_for_the_difference():
    event = Event(3, Stage(games=10))
    event.finish()
    event.ladder = replace(event.ladder, stages=(Stage(games=25),))
    assert event.plan().expected_games == 3 * 15


def test_a_gauntlets_opponent_takes_all_other_seats():
    plan = Event(4, gauntlet("1", "2"), seats=3).plan()
    assert tables(plan.matches) == [[1, 1, 3], [1, 1, 4], [2, 2, 3], [2, 2, 4]]


def test_an_opponent_of_a_later_gauntlet_sits_out_the_stage_before():
    bots = (ListedBot("1", "1", reference=True),)
    event = Event(4, Stage(games=9, advance=2), gauntlet("1", games=9), bots=bots)
    assert tables(event.play_round()) == [[2, 3], [2, 4], [3, 4]]
    assert tables(event.play_round()) == [[1, 2], [1, 3]]
    assert numbers(place.bot for place in event.plan().ranking) == [2, 3, 4]
