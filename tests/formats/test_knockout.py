from dataclasses import replace

import pytest

from arena.config.stages import Stage
from arena.formats.draw_state import readmitted
from tests.formats.event import Event, numbers, order, tables, won

KNOCKOUT = Stage("knockout", 220)


def rounds(plan):
    return plan.stages[0].groups[0].rounds


def test_the_best_seeds_meet_last():
    plan = Event(8, KNOCKOUT).finish()
    assert [(each.name, [numbers(table.bots) for table in each.pairings]) for each in rounds(plan)] == [
        ("Quarter-finals", [[1, 8], [4, 5], [2, 7], [3, 6]]),
        ("Semi-finals", [[1, 4], [2, 3]]),
        ("Final", [[1, 2]]),
    ]
    assert [place.rank for place in plan.ranking] == [1, 2, 3, 3, 5, 5, 5, 5]


def test_an_underdog_takes_the_place_of_the_seed_that_it_beat():
    event = Event(8, KNOCKOUT)
    for match in event.plan().matches:
        event.results[match.key] = won(0, 220) if match.key.lineup[0].name == "1" else won(220, 0)
    assert tables(event.plan().matches) == [[2, 3], [4, 8]]


def test_the_best_seeds_have_the_byes():
    plan = Event(5, KNOCKOUT).plan()
    assert tables(plan.matches) == [[4, 5]]
    assert numbers(rounds(plan)[0].byes) == [1, 2, 3]


@pytest.mark.parametrize("seats", range(2, 11))
def test_any_field_ends_in_one_full_final_that_the_best_bot_wins(seats):
    for bots in (seats, seats + 1, 2 * seats - 1, 2 * seats, 3 * seats + 1, 37):
        plan = Event(bots, Stage("knockout", seats * (seats + 1) // 2), seats=seats).finish()
        (final,) = rounds(plan)[-1].pairings
        assert (len(final.bots), numbers(final.through)) == (seats, [1])
        assert sorted(order(plan)) == list(range(1, bots + 1))
        assert order(plan)[:seats] == numbers(final.bots)


def test_the_better_half_of_a_table_goes_on():
    event = Event(8, KNOCKOUT, seats=4)
    assert tables(event.play_round()) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    assert tables(event.play_round()) == [[1, 2, 3, 4]]


@pytest.mark.parametrize(
    ("tally", "winner", "remark", "within_noise"),
    [
        (won(70, 150), 2, "", False),
        (won(109, 111), 2, "", True),
        (replace(won(109, 111), luck=(-(10**9), 10**9)), 2, "", True),
        (replace(won(110, 110), ahead=((0, 110), (111, 0))), 2, "tied on wins: by places", True),
        (replace(won(110, 110), faults=((0, 1, 0), (0, 0, 0))), 2, "tied on wins: by fewer faults", True),
        (won(110, 110), 1, "tied on wins: by seed", True),
        (replace(won(0, 0), unplayed=220, walkovers=(0, 220), forfeits=(220, 0)), 2, "walkover", False),
    ],
)
def test_raw_wins_decide_then_places_faults_and_seed(tally, winner, remark, within_noise):
    event = Event(2, KNOCKOUT)
    event.results[event.plan().matches[0].key] = tally
    (final,) = rounds(event.plan())[0].pairings
    assert (numbers(final.through), final.remark, final.within_noise) == ([winner], remark, within_noise)


def test_team_mates_in_a_final_are_placed_by_seed():
    plan = Event(4, KNOCKOUT, teams={1: "red", 2: "red"}).finish()
    assert rounds(plan)[-1].pairings[0].remark == "by seed, since team-mates may not meet"
    assert order(plan)[:2] == [1, 2]


def test_bots_and_versions_are_fixed_at_the_draw():
    event = Event(4, KNOCKOUT)
    event.play_round()
    event.enter("1", version=2)
    event.enter("5")
    plan = event.plan()
    assert [match.key.lineup for match in plan.matches] == [(("1", 1), ("2", 1))]
    assert "do not play: 1@2, 5@1." in plan.notes[0]


def test_a_walkover_stands_until_the_bot_is_readmitted():
    event = Event(4, KNOCKOUT)
    event.plan()
    event.enter("1", benched=True)
    assert order(event.finish())[0] == 2
    event.enter("1")
    assert order(event.finish())[0] == 2
    event.memory = readmitted(event.memory, "1")
    assert order(event.finish())[0] == 1


def test_a_beaten_bot_is_out_while_the_rest_of_its_round_still_plays():
    event = Event(4, KNOCKOUT)
    event.play(next(match for match in event.plan().matches if numbers(match.key.lineup) == [1, 4]))
    assert [(int(place.bot.name), place.rank, place.detail) for place in event.plan().ranking][2:] == [
        (3, 1, "still in"),
        (4, 4, "out in the semi-finals"),
    ]


def test_a_bot_that_gives_up_while_ahead_does_not_go_through():
    event = Event(2, KNOCKOUT)
    (match,) = event.plan().matches
    event.results[match.key] = replace(won(200, 10), unplayed=10, forfeits=(10, 0), walkovers=(0, 10))
    assert order(event.plan()) == [2, 1]
