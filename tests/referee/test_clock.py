import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.referee.clock import Meter, share, time_to_count
from arena.referee.table_limit import TableLimit
from arena.sandbox.interface import CpuUsage

TICK = 0.01


def charged(seconds, running=0.0, waiting=0.0, cpus=1, readable=True):
    """A bot is silent for `seconds`, running on and waiting for so many CPUs all along."""
    now = 0.0
    meter = Meter(lambda: CpuUsage(now * running, now * waiting) if readable else None, cpus, TICK / 2)
    for _ in range(round(seconds / TICK)):
        now += TICK
        meter.add(TICK)
    return meter.charge(), meter.blind


def test_computing_on_a_quarter_of_a_cpu_is_charged_the_quarter_and_one_tick_at_most():
    assert 0.05 <= charged(0.2, running=0.25, waiting=0.75)[0] <= 0.05 + TICK


def test_sleeping_is_charged_in_full():
    assert charged(0.2) == (pytest.approx(0.2), False)


def test_waiting_behind_its_own_threads_gains_a_bot_nothing():
    assert charged(0.2, running=1, waiting=7)[0] == pytest.approx(0.2)


def test_a_bot_with_two_cpus_is_charged_once_for_both():
    assert charged(0.2, running=2, waiting=2, cpus=2)[0] == pytest.approx(0.2)


def test_the_charge_is_never_more_than_the_time_that_passed():
    assert charged(0.2, running=4)[0] == pytest.approx(0.2)


def test_where_the_accounts_cannot_be_read_it_is_wall_time_and_says_so():
    assert charged(0.2, waiting=1, readable=False) == (pytest.approx(0.2), True)


def test_a_quick_answer_reads_no_accounts():
    meter = Meter(lambda: pytest.fail("read"), 1, TICK / 2)
    meter.add(0.001)
    assert meter.charge() == 0.001


def test_an_answer_that_waited_for_a_stopped_referee_is_charged_one_tick():
    assert time_to_count(TICK, last_look=0, began=0, ended=5, heard=True) == TICK


def test_an_answer_that_waited_for_a_busy_referee_is_charged_nothing():
    assert time_to_count(TICK, last_look=0, began=5, ended=5, heard=True) == 0


def test_a_machine_that_slept_charges_a_silent_bot_three_ticks():
    assert time_to_count(TICK, last_look=0, began=0, ended=3600, heard=False) == 3 * TICK


def test_a_silent_bot_was_busy_while_the_referee_was():
    assert time_to_count(TICK, last_look=0, began=0.005, ended=0.015, heard=False) == 0.015


def test_time_is_shared_by_the_claims_or_equally():
    assert share(1000, [1, 3, 0], most=750) == [250, 750, 0]
    assert share(900, [0, 0, 0], most=750) == [300, 300, 300]


def test_what_no_turn_can_have_taken_falls_on_the_others():
    assert share(1000, [9, 0, 0], most=400) == [400, 300, 300]
    assert share(1000, [9, 1, 0], most=400) == [400, 400, 200]


@given(
    st.integers(0, 10**9), st.lists(st.integers(0, 2**64 - 1), min_size=1, max_size=20), st.integers(1, 10**9)
)
def test_no_claim_gains_or_costs_time(measured, claims, most):
    shares = share(measured, claims, most)
    assert measured - len(claims) <= sum(shares) <= measured
    assert max(shares) <= most or min(shares) >= most


@pytest.mark.parametrize(
    ("games", "seconds_a_turn", "decisions", "tables"),
    [(0, 1e-5, 20, 1), (2, 1e-5, 20, 9), (500, 0.004, 20, 12), (500, 0.09, 20, 1), (500, 1e-5, 5000, 10)],
    ids=["new", "little tried", "thinking", "slow", "long games"],
)
def test_tables_open_as_a_bot_proves_quick(games, seconds_a_turn, decisions, tables):
    limit = TableLimit()
    limit.answered(10, 10 * seconds_a_turn, 10 * seconds_a_turn)
    for _ in range(games):
        limit.finished(decisions)
    assert limit.tables == tables


@pytest.mark.parametrize(
    ("charged", "tables"), [(0.015, 401), (0.09, 1)], ids=["busy machine", "false claim"]
)
def test_a_slow_round_trip_does_not_keep_tables_shut_but_a_slow_bot_does(charged, tables):
    limit = TableLimit()
    limit.answered(1, charged, claimed=0.00001)
    for _ in range(100):
        limit.finished(20)
    assert limit.tables == tables


def test_after_a_slow_answer_even_the_first_wait_for_a_cpu_is_not_charged():
    waited = 0.0
    meter = Meter(lambda: CpuUsage(0.0, waited), 1, TICK / 2)
    meter.add(7 * TICK)
    meter.restart()
    waited += 3 * TICK
    meter.add(3 * TICK)
    assert meter.charge() == pytest.approx(0)
