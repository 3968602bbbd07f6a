"""What holds whatever the format."""

from dataclasses import replace
from random import Random

import pytest

from arena.config.stages import Stage
from arena.errors import ArenaError
from tests.formats.event import Event, by_chance, gauntlet, numbers

FORMATS = {
    "round_robin": [Stage(games=6)],
    "gauntlet": [gauntlet("1", "2", games=6)],
    "swiss": [Stage("swiss", 6)],
    "knockout": [Stage("knockout", 6)],
    "continuous": [Stage("continuous", 6, cap=30)],
    "stages": [Stage(games=6, groups=2, advance=5), Stage("swiss", 6, advance=4), Stage("knockout", 6)],
}
every_format = pytest.mark.parametrize("stages", FORMATS.values(), ids=FORMATS)
every_size = pytest.mark.parametrize(("bots", "seats"), [(5, 2), (7, 3), (9, 4), (11, 10)])


@every_format
@every_size
def test_stopping_anywhere_and_results_in_any_order_change_nothing(stages, bots, seats):
    unbroken, broken = (Event(bots, *stages, seats=seats, winner=by_chance) for _ in range(2))
    end, chance = unbroken.finish(), Random(0)
    while matches := broken.plan().matches:
        for match in chance.sample(matches, 1 + len(matches) // 3):
            broken.play(match, at_most=chance.randint(1, 8))
        broken.results = dict(chance.sample(list(broken.results.items()), len(broken.results)))
    assert broken.results == unbroken.results != {}
    assert (broken.plan().stages, broken.plan().ranking) == (end.stages, end.ranking)
    assert end.finished
    assert end.expected_games == 0


@every_format
@every_size
def test_the_games_to_come_are_foreseen(stages, bots, seats):
    event = Event(bots, *stages, seats=seats)
    expected = event.plan().expected_games
    event.finish()
    played = sum(tally.games for tally in event.results.values())
    assert played == pytest.approx(expected, rel=0.1 if stages[0].kind == "continuous" else 0)
    assert {len(key.lineup) for key in event.results} == {seats}


@every_format
@pytest.mark.parametrize("seats", [2, 3])
def test_team_mates_never_share_a_table(stages, seats):
    teams = {1: "red", 2: "blue", 3: "RED", 4: "blue", 9: "red"}
    event = Event(9, *stages, seats=seats, teams=teams)
    assert event.finish().finished
    assert event.results
    for key in event.results:
        seated = [teams[bot].lower() for bot in set(numbers(key.lineup)) if bot in teams]
        assert len(seated) == len(set(seated))


@every_format
@pytest.mark.parametrize("how", ["withdrawn", "benched"])
def test_a_bot_that_leaves_plays_no_more_and_holds_nobody_up(stages, how):
    event = Event(8, *stages)
    event.play(event.plan().matches[0])
    before = event.games()["3", 1]
    event.withdraw("3") if how == "withdrawn" else event.enter("3", benched=True)
    assert event.finish().finished
    assert event.games()["3", 1] == before


@every_format
def test_a_finished_event_does_not_start_again_when_a_team_mate_leaves(stages):
    event = Event(8, *stages, teams={1: "red", 5: "red", 8: "red"})
    event.finish()
    event.withdraw("8")
    assert stages[0].kind == "continuous" or not event.plan().matches


@every_format
def test_too_few_bots_are_explained(stages):
    plan = Event(2, *stages, seats=3).plan()
    assert (plan.matches, plan.finished) == ((), False)
    assert "arena submit" in plan.notes[0]


def test_one_team_alone_plays_only_if_the_ladder_says_so():
    event = Event(2, Stage(), teams={1: "red", 2: "red"})
    assert "teammates_meet" in event.plan().notes[0]
    event.ladder = replace(event.ladder, teammates_meet=True)
    assert len(event.plan().matches) == 1


@pytest.mark.parametrize(
    ("memory", "reason"),
    [
        ("{", "damaged"),
        ('{"format_version": 1, "stages": [{}]}', "damaged"),
        ('{"format_version": 2}', "newer"),
    ],
)
def test_a_stored_draw_that_cannot_be_read_is_not_made_anew(memory, reason):
    event = Event(2, Stage())
    event.memory = memory
    with pytest.raises(ArenaError, match=reason):
        event.plan()
