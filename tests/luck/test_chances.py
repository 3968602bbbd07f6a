import numpy as np
import pytest

from arena.luck.chances import win_chances
from arena.record.packing import unpack_events
from arena_sdk import Rules
from arena_sdk.engine import log
from benchmarks._games import play
from benchmarks.chances import forecasts
from tests.record.variants import variant_games


def test_the_chances_add_up_to_one_under_every_variant_and_end_with_the_winner():
    for record, origin in variant_games():
        events, seats = unpack_events(record.events), len(record.seating)
        (chances,) = win_chances([events], origin.rules, seats)

        assert [sum(each) for each in chances.values()] == pytest.approx([1] * len(chances))
        if origin.rules.target is None and any(event & 0xFF == log.OUT for event in events):
            assert chances[max(chances)][record.winner] == 1


def test_a_seat_that_has_forfeited_has_no_chance():
    checked = 0
    for record, origin in variant_games():
        events = unpack_events(record.events)
        (chances,) = win_chances([events], origin.rules, len(record.seating))
        for left, event in enumerate(events):
            if event & 0xFF == log.FORFEIT:
                checked += 1
                assert {each[log.parts(event)[1]] for at, each in chances.items() if at >= left} == {0}
    assert checked


def test_games_that_are_judged_together_get_what_each_gets_alone():
    logs = [play(["random"] * 3, Rules(), "together", number).log for number in range(3)]
    for events, together in zip(logs, win_chances(logs, Rules(), 3), strict=True):
        assert [together] == win_chances([events], Rules(), 3)


def test_seats_win_about_as_often_as_they_are_said_to():
    logs = [play(["tactician"] * 2, Rules(), "calibration", number).log for number in range(300)]
    shown, won = np.array(list(forecasts(logs, Rules(), 2))).T

    for likely in (shown > 0.75, (shown > 0.55) & (shown < 0.75)):
        assert won[likely].mean() == pytest.approx(shown[likely].mean(), abs=0.06)
