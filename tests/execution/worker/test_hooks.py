"""The SDK's hooks, batches and clock, in a real bot process."""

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
