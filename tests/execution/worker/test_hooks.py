"""The SDK's hooks, batches and clock, in a real bot process."""

import os
import subprocess
import sys

import pytest

from arena.bots.examples import example_bots
from arena_sdk import Rules


def faults_of(result):
    return [fault for record in result.records for fault in record.faults]


def test_on_load_runs_once_and_each_game_is_started_and_ended_once(play):
    source = """
    class Hooked(Eager):
        @classmethod
        def on_load(cls): print("load")
        def on_start(self, start): self.seat = start.seat; print("start")
        def on_end(self, result): print("end", self.seat == result.seat, result.won)
    """
    result = play(source, "", games=10)
    lines = result.output[0].splitlines()
    wins = sum(record.seating[record.winner] == 0 for record in result.records)
    assert lines[0] == "load"
    assert sorted(lines[1:]) == ["end True False"] * (10 - wins) + ["end True True"] * wins + ["start"] * 10


def test_an_exception_in_play_many_costs_only_the_game_that_causes_it(play):
    source = """
    class Together(Eager):
        games = 0
        def on_start(self, start):
            Together.games += 1
            self.doomed = Together.games == 20
        @classmethod
        def play_many(cls, turns):
            if any(turn.bot.doomed for turn in turns):
                raise ValueError("doomed")
            return [turn.legal[0] for turn in turns]
    """
    (fault,) = faults_of(play(source, "", games=40))
    assert "ValueError: doomed" in fault.detail


def test_searcher_keeps_to_its_clock_with_many_tables_open(play):
    """It is told to search for ever, so only its look at the clock can save it."""
    source = (example_bots()["searcher"] / "bot.py").read_text()
    source += "\nclass Endless(Searcher, Eager):\n playouts = 10**9"
    rules = Rules.preset("party", hand_size=3, max_turns=12)
    result = play(source, "", "", games=24, rules=rules, move_time=0.004)
    assert faults_of(result) == []
    assert sum(record.decisions[record.seating.index(0)] for record in result.records) > 30


def test_a_slow_on_end_is_no_fault_where_one_table_would_give_none(play):
    """Two of them, or one beside a later turn's thinking, would be late."""
    source = """
    class Tidy(Eager):
        turns = ended = 0
        def on_end(self, result):
            Tidy.ended += 1
        def play(self, turn):
            self.turns += 1
            self.log(self.turns, Tidy.ended)
            Tidy.ended = 0
            return super().play(turn)
    """
    notes = [note.text.split() for record in play(source, "", games=150).records for note in record.notes]
    assert {(turn == "1", ended) for turn, ended in notes} == {(True, "0"), (True, "1"), (False, "0")}


def test_on_end_is_on_the_clock_of_the_turn_that_follows_it(play):
    source = """
    class Tidy(Eager):
        ended = False
        def on_end(self, result):
            time.sleep(0.05)
            Tidy.ended = True
        def play(self, turn):
            if Tidy.ended:
                self.log(turn.time_left)
            Tidy.ended = False
            return super().play(turn)
    """
    records = [record for record in play(source, "", games=8, move_time=10).records if record.notes]
    assert records
    for record in records:
        assert float(record.notes[0].text) <= 9.95
        assert record.slowest[record.notes[0].seat] >= 20_000


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells the wait for a CPU")
def test_time_left_stands_still_while_the_bot_waits_for_a_cpu(play):
    """The bot shares one core with three busy processes, so wall time would give it a quarter."""
    core = min(os.sched_getaffinity(0))
    source = f"""
    os.sched_setaffinity(0, [{core}])
    class Thinker(Eager):
        done = False
        def play(self, turn):
            if not self.done:
                began, self.done = time.process_time(), True
                while turn.time_left > 0.1:
                    pass
                self.log(time.process_time() - began)
            return super().play(turn)
    """
    spin = f"import os, time\nos.sched_setaffinity(0, [{core}])\nwhile time.process_time() < 20: pass"
    rivals = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(3)]
    try:
        result = play(source, "", games=2, move_time=0.3, time_bank=0)
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert faults_of(result) == []
    assert [float(note.text) > 0.15 for record in result.records for note in record.notes] == [True, True]
