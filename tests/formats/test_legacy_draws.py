"""What release 0.1.0 decided without play, for want of a bot, is not reopened."""

import json

import pytest

from arena.config.stages import Stage
from arena.formats.draw_state import readmitted
from tests.formats.event import Event, numbers


def left_under_the_release(event, name):
    """Its memory had the bot as absent, and none of the later keys."""
    event.plan()
    event.enter(name, benched=True)
    memory = json.loads(event.plan().memory)
    for stage in memory["stages"]:
        del stage["legacy_absent"]
        stage["fixtures"] = [{key: each[key] for key in ("matches", "bots")} for each in stage["fixtures"]]
    event.memory = json.dumps(memory)


@pytest.mark.parametrize("kind", ["knockout", "swiss", "round_robin"])
def test_its_matches_stay_unplayed_until_the_bot_is_readmitted(kind):
    event = Event(8, Stage(kind, 20), seats=4)
    left_under_the_release(event, "8")
    assert event.finish().finished
    assert not any(8 in numbers(key.lineup) for key in event.results)

    event.memory = readmitted(event.memory, "8")
    assert any(8 in numbers(match.key.lineup) for match in event.plan().matches)


def test_a_bracket_keeps_the_rounds_that_it_had():
    event = Event(8, Stage("knockout", 20), seats=4)
    left_under_the_release(event, "8")
    rounds = event.finish().stages[0].groups[0].rounds
    assert [each.name for each in rounds] == ["Semi-finals", "Round of 5", "Final"]
