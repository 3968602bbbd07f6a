from collections import Counter
from dataclasses import replace
from itertools import combinations, islice

import pytest

from arena.errors import InputError, MachineError
from arena.execution.block import BlockResult
from arena.execution.dispatcher import BLOCK_SECONDS, Dispatcher
from arena.execution.pace import Pace
from arena.execution.pool.inline import InlinePool
from arena.execution.setbacks import TRIES
from tests.execution.simulated import SimulatedPool, job_of, record_of

THINKER = 0.4  # seconds a game, at 20 ms a decision


def dispatch(pool, *jobs, notify=lambda text: None, **options):
    dispatcher = Dispatcher(pool, notify, clock=pool.clock, **options)
    for job in jobs:
        dispatcher.add(job)
    return dispatcher


def numbers_played(dispatcher):
    return sorted(record.number for _, result in dispatcher.results() for record in result.records)


def round_robin(names, games):
    return [job_of(*pair, games=games) for pair in combinations(names, 2)]


def games_by_match(dispatcher):
    games = Counter()
    for job, result in dispatcher.results():
        games[job.names] += len(result.records)
    return games


@pytest.mark.parametrize("workers", [1, 2, 16])
@pytest.mark.parametrize(("games", "cost"), [(1, 1e-4), (33, 30.0), (200, THINKER), (12_345, 1e-4)])
def test_every_game_is_played_once(workers, games, cost):
    pool = SimulatedPool(workers, {"a": cost})
    assert numbers_played(dispatch(pool, job_of("a", "b", games=games))) == list(range(games))


def test_only_the_wanted_numbers_are_played():
    job = job_of("a", "b", games=3)
    job.want(range(90, 92))
    job.want(range(10, 12))
    assert numbers_played(dispatch(SimulatedPool(), job)) == [0, 1, 2, 10, 11, 90, 91]


@pytest.mark.parametrize(("workers", "games"), [(2, 200), (8, 1000), (64, 10_000)])
@pytest.mark.parametrize("costs", [{"a": THINKER, "b": THINKER}, {"a": THINKER}])
@pytest.mark.slow
def test_one_slow_match_keeps_all_workers_busy_to_its_end(workers, games, costs):
    pool = SimulatedPool(workers, costs)
    numbers_played(dispatch(pool, job_of("a", "b", games=games)))
    assert pool.efficiency > 0.9


def test_a_long_quick_match_is_cut_into_large_blocks_of_bounded_size():
    pool = SimulatedPool()
    numbers_played(dispatch(pool, job_of("a", "b", games=100_000)))
    assert pool.efficiency > 0.9
    assert max(len(block.numbers) for _, block in pool.sent) < 7000


def test_blocks_grow_where_a_game_is_slow_only_for_its_round_trips():
    def far_away(worker, block, result):
        records = result.records if pool.sent[1:] else result.records[:1]
        return replace(result, records=records, seconds=result.seconds + 2 * BLOCK_SECONDS)

    pool = SimulatedPool(workers=1, outcome=far_away)
    numbers_played(dispatch(pool, job_of("a", "b", games=1000)))
    assert len(pool.sent) < 10


def test_quick_matches_are_not_cut_small():
    pool = SimulatedPool()
    games_by_match(dispatch(pool, *round_robin("abcdefghij", 200)))
    assert len(pool.sent) == 45


def test_each_worker_has_its_next_block_while_a_result_is_handled():
    pool = SimulatedPool()
    results = list(islice(dispatch(pool, job_of("a", "b", games=100_000)).results(), 3))
    assert len(pool.sent) - len(results) == 2 * 2


def test_workers_take_matches_whose_bots_they_have_warm():
    pool = SimulatedPool(workers=4)
    groups = [round_robin([f"{group}{bot}" for bot in range(6)], 1000) for group in "ABCDEFGHIJKL"]
    games_by_match(dispatch(pool, *(job for jobs in zip(*groups, strict=True) for job in jobs)))
    assert pool.starts < 72 * 1.25


def test_a_new_bot_that_takes_very_long_holds_up_only_one_worker():
    pool = SimulatedPool(costs={"a": 3600})
    jobs = round_robin("abcde", 1000)
    dispatcher = dispatch(pool, *jobs)
    while any(job.left for job in jobs if job.bots.isdisjoint("ab")):
        dispatcher.step()
    assert pool.now < 60


def test_time_spent_waiting_for_submissions_does_not_lower_the_rate():
    pool = SimulatedPool()
    dispatcher = dispatch(pool, job_of("a", "b", games=9000))
    numbers_played(dispatcher)
    rate = dispatcher.status().rate
    dispatcher.step(3600)
    assert dispatcher.status().rate == rate > 0


def test_a_slow_bot_holds_up_no_other_match():
    pool = SimulatedPool(costs={"slow": 10.0})
    jobs = round_robin(["slow", "a", "b", "c"], 10_000)
    dispatcher = dispatch(pool, *jobs)
    while any(job.left for job in jobs if "slow" not in job.names):
        dispatcher.step()
    assert pool.now < 60
    status = dispatcher.status()
    assert status.dominant == "slow"
    assert status.seconds_left == pytest.approx(30_000 * 10.0 / 2, rel=0.5)


def test_short_games_against_a_crashing_rival_do_not_hide_how_slow_a_bot_is():
    pace, long = Pace(), job_of("slow", "a", games=100)
    pace.add(["slow", "a"], [6e6, 1e3], seconds=6.0, games=1)
    pace.add(["slow", "crashing"], [8e6, 1e3], seconds=8.0, games=200)
    assert pace.workload([long]) == (pytest.approx(600), "slow")


def test_nobody_dominates_among_equals():
    dispatcher = dispatch(SimulatedPool(costs={"a": THINKER, "b": 1.2 * THINKER}), job_of("a", "b", games=99))
    next(dispatcher.results())
    assert dispatcher.status().dominant is None


@pytest.mark.parametrize(
    ("seconds", "costs"), [(8, {}), (20, {}), (60, {"a": 0.01}), (600, {"a": THINKER, "b": 0.05})]
)
def test_a_run_that_is_stopped_in_time_has_near_equal_games_in_each_match(seconds, costs):
    pool = SimulatedPool(costs=costs)
    games = games_by_match(dispatch(pool, *round_robin("abcde", 10**7), seconds=seconds, evenly=True))
    assert len(games) == 10
    assert min(games.values()) > 0.95 * max(games.values())
    assert seconds <= pool.now - 1 < seconds + 1
    assert pool.efficiency > (0.2 if seconds < 10 else 0.6)


def test_an_even_run_first_brings_up_the_matches_that_are_behind():
    ahead, behind = job_of("a", "b", games=10**7), job_of("a", "c", games=10**7)
    ahead.done = 20_000
    games_by_match(dispatch(SimulatedPool(), ahead, behind, seconds=15, evenly=True))
    assert behind.done == pytest.approx(ahead.done, rel=0.02)


def test_a_game_that_far_outlasts_the_deadline_is_not_waited_for():
    pool = SimulatedPool(costs={"a": 3600})
    assert numbers_played(dispatch(pool, job_of("a", "b", games=10), seconds=5)) == []
    assert pool.now < 20


def test_records_come_in_scheduled_order():
    results = dispatch(SimulatedPool(workers=3, costs={"a": 0.01}), job_of("a", "b", games=5000)).results()
    assert [record.number for _, result in results for record in result.records] == list(range(5000))


@pytest.mark.parametrize(("workers", "cost"), [(1, 1e-4), (2, 2 * BLOCK_SECONDS), (7, 0.01), (16, 0.7)])
def test_a_bot_gives_up_at_the_same_game_however_the_match_is_cut(workers, cost):
    def dying(worker, block, result):
        numbers = () if block.given_up else {3, 4, 5, 6, *range(30, 35), *range(70, 99)} & {*block.numbers}
        records = [record._replace(played=not block.walkover) for record in result.records]
        return replace(result, records=records, losses={number: {1: ["died"]} for number in numbers})

    pool = SimulatedPool(workers, {"b": cost}, dying)
    results = [result for _, result in dispatch(pool, job_of("a", "b", games=200)).results()]
    assert [record.played for result in results for record in result.records] == [True] * 35 + [False] * 165
    assert [list(result.given_up) for result in results if result.given_up] == [[1]]


def test_results_that_wait_for_an_earlier_block_are_kept_when_the_time_is_up():
    def stuck(worker, block, result):
        return MachineError("not this one") if block.numbers[0] == 0 else result

    dispatcher = dispatch(SimulatedPool(outcome=stuck), job_of("a", "b", games=10**6), seconds=3)
    assert numbers_played(dispatcher) == []
    assert sum(len(result.records) for _, result in dispatcher.leftovers()) == dispatcher.status().done > 0


def outage_until(moment):
    def outcome(worker, block, result):
        down = block.lineup[0].digest == "a" and pool.now < moment
        return BlockResult([], 0.0, ("", ""), outages={0: "the index answers 503"}) if down else result

    pool = SimulatedPool(outcome=outcome)
    return pool


def test_an_outage_holds_up_only_its_bot_and_then_ends_the_run():
    jobs, notices = round_robin("abcd", 50_000), []
    with pytest.raises(MachineError, match="no bot is to blame: the index answers 503"):
        games_by_match(dispatch(outage_until(10**9), *jobs, notify=notices.append))
    assert [job.done for job in jobs] == [0, 0, 0, 50_000, 50_000, 50_000]
    assert notices == ["a cannot be built now, so its games wait: the index answers 503"]


def test_a_league_waits_an_outage_out():
    pool = outage_until(3600)
    dispatcher = dispatch(pool, job_of("a", "b", games=100))
    dispatcher.patient = True
    assert numbers_played(dispatcher) == list(range(100))
    assert len(pool.sent) < 300


def test_a_block_that_the_machine_failed_is_played_again_with_one_notice():
    failures = [MachineError("Docker stumbled")] * 3
    pool = SimulatedPool(outcome=lambda worker, block, result: failures.pop() if failures else result)
    notices = []
    assert numbers_played(dispatch(pool, job_of("a", "b", games=9000), notify=notices.append)) == list(
        range(9000)
    )
    assert notices == ["Some games will be played again: Docker stumbled"]


@pytest.mark.parametrize(("bots", "cost", "games"), [("ab", THINKER, 300), ("abcd", 60.0, 5)])
def test_one_broken_worker_does_not_stop_the_others(bots, cost, games):
    def on_one(worker, block, result):
        return MachineError("no Docker here") if worker == "worker 1" else result

    pool = SimulatedPool(costs=dict.fromkeys(bots, cost), outcome=on_one)
    played = games_by_match(dispatch(pool, *round_robin(bots, games)))
    assert played == dict.fromkeys(combinations(bots, 2), games)


@pytest.mark.parametrize("workers", [1, 2, 64])
def test_a_match_that_fails_on_every_worker_ends_the_run(workers):
    def poisoned(worker, block, result):
        return MachineError("out of memory") if block.match_key == "a+b" else result

    with pytest.raises(MachineError, match="out of memory"):
        games_by_match(dispatch(SimulatedPool(workers, outcome=poisoned), *round_robin("abcd", 5000)))


@pytest.mark.parametrize(("workers", "bots"), [(1, "ab"), (2, "abcdefghijklmnop"), (64, "ab")])
def test_a_machine_that_keeps_failing_ends_the_run_after_some_patience(workers, bots):
    pool = SimulatedPool(workers, {"a": 0.0}, outcome=lambda *_: MachineError("Docker is gone"))
    with pytest.raises(MachineError, match=f"failed {TRIES} times.*Docker is gone"):
        games_by_match(dispatch(pool, *round_robin(bots, 1000)))
    assert 3 < pool.now < 60


def test_any_other_error_ends_the_run_at_once():
    pool = SimulatedPool(outcome=lambda *_: InputError("no such runtime"))
    with pytest.raises(InputError):
        numbers_played(dispatch(pool, job_of("a", "b", games=10)))
    assert len(pool.sent) == 1


def test_the_inline_pool_plays_in_this_process():
    def play(block):
        return BlockResult([record_of(number, [0, 0]) for number in block.numbers[:7]], 0.01, ("", ""))

    dispatcher = Dispatcher(InlinePool(play), print)
    dispatcher.add(job_of("a", "b", games=50))
    assert numbers_played(dispatcher) == list(range(50))
