from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import combinations

import pytest

from arena.config.stages import Stage
from tests.formats.event import NOW, Event, by_chance, in_turn, numbers, order

LEAGUE = Stage("continuous", 10, cap=200)


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (3, 2), (7, 2), (7, 4), (12, 5)])
def test_play_ends_when_no_table_can_be_filled_below_the_cap(bots, seats):
    event = Event(bots, replace(LEAGUE, cap=205), seats=seats, winner=by_chance)
    event.finish()
    games = sorted(event.games().values())
    assert games[seats - 1 :] == [205] * (bots - seats + 1)
    assert games[0] > 0.75 * 205


def test_close_neighbours_meet_most():
    def far_apart_but_for_2_and_3(key, number):
        bots = numbers(key.lineup)
        return in_turn(key, number) if bots == [2, 3] else int(number % (2 + 2 * (bots[1] - bots[0])) == 0)

    event = Event(6, Stage("continuous", 100), winner=far_apart_but_for_2_and_3)
    for _ in range(20):
        event.play_round()
    games = Counter()
    for key, tally in event.results.items():
        games[tuple(numbers(key.lineup))] += tally.games
    (first, most), (_, second) = games.most_common(2)
    assert first == (2, 3)
    assert most > 2 * second
    assert len(games) == 15


@pytest.mark.parametrize("seats", [2, 4])
def test_seven_bots_and_a_late_entrant_nobody_starves(seats):
    event = Event(7, replace(LEAGUE, cap=10_000), seats=seats, winner=by_chance)
    for _ in range(6):
        event.play_round()
    event.play(event.plan().matches[0], at_most=3)
    event.enter("8")
    for _ in range(25):
        assert {bot for match in event.play_round() for bot in numbers(match.key.lineup)} == set(range(1, 9))
    assert min(event.games().values()) > max(event.games().values()) / 2
    assert len({pair for key in event.results for pair in combinations(key.lineup, 2)}) == 28


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("newcomer", [("9", 1), ("2", 2)])
def test_a_newcomer_gets_its_games_when_all_others_are_at_the_cap(seats, newcomer):
    event = Event(5, LEAGUE, seats=seats)
    event.finish()
    event.enter(*newcomer)
    event.finish()
    assert event.games()[newcomer] == 200


@pytest.mark.parametrize("seats", [2, 3])
def test_a_slow_bot_holds_nobody_up_and_gets_its_games_later(seats):
    event = Event(6, LEAGUE, seats=seats, winner=by_chance)

    def play(match, at_most=None):
        event.play(match, at_most)
        tally = event.results[match.key]
        thinking = tuple(tally.games * (40_000_000 if bot.name == "6" else 1000) for bot in match.key.lineup)
        event.results[match.key] = replace(tally, thinking=thinking)

    for match in event.plan().matches:
        play(match, at_most=1 if 6 in numbers(match.key.lineup) else None)
    while quick := [match for match in event.plan().matches if 6 not in numbers(match.key.lineup)]:
        play(quick[0])
    assert event.games()["6", 1] <= 3
    assert sorted(event.games().values())[-3:] == [200] * 3
    while matches := event.plan().matches:
        play(matches[0])
    assert event.games()["6", 1] == 200


def test_it_idles_until_its_date_and_plays_nothing_after():
    event = Event(3, replace(LEAGUE, until=NOW + timedelta(days=1)))
    assert event.finish().idle_until == NOW + timedelta(days=1)
    event.enter("4")
    assert event.plan().matches
    event.now += timedelta(days=1)
    plan = event.plan()
    assert (plan.matches, plan.idle_until, plan.finished) == ((), None, True)
    assert "Play ended at 2031-01-02" in plan.notes[0]


def test_the_next_stage_waits_for_the_date_and_takes_the_latest_versions():
    event = Event(3, replace(LEAGUE, advance=2, until=NOW + timedelta(days=1)), Stage("knockout", 9))
    assert not event.finish().finished
    event.enter("2", version=2)
    event.finish()
    event.now += timedelta(days=2)
    assert [match.key.lineup for match in event.plan().matches] == [(("1", 1), ("2", 2))]
    assert order(event.finish()) == [1, 2, 3]
