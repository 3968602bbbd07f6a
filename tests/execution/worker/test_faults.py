"""Misbehaving bots, as real processes. The one under test is always first in the line-up."""

import pytest

from arena.errors import MachineError
from arena.record.packing import unpack_events
from arena.referee import contestant
from arena.stats.tally import Tally
from arena_sdk import Rules
from arena_sdk.engine import Penalties, log

MARKED = """
class Marked(Eager):
    "Misbehaves at its third turn in about one game in eight, and otherwise plays as Eager does."
    turns = 0
    def play(self, turn):
        self.turns += 1
        if self.turns == 1:
            self.marked = sum(card.code for card in turn.hand) % 8 == 0
        if self.marked and self.turns == 3 and not any(event.kind == "fault" for event in turn.events):
            self.log("now")
            {}
        return super().play(turn)
"""
GAMES = 40


def faults(result, position=0):
    """The kinds of one bot's faults, by game number."""
    by_game = {
        record.number: [fault.kind for fault in record.faults if record.seating[fault.seat] == position]
        for record in result.records
    }
    return {number: kinds for number, kinds in by_game.items() if kinds}


@pytest.fixture(autouse=True)
def short_hangs(monkeypatch):
    monkeypatch.setattr(contestant, "HANG_SECONDS", 0.4)


@pytest.mark.parametrize(
    ("action", "kind", "cause"),
    [
        ("return Move.parse('target:5')", "illegal", "target:5"),
        ("return 'R7'", "illegal", "not a move"),
        ("time.sleep(0.2)", "timeout", "Its move_time is 100ms, and its time bank was empty."),
        ("1 / 0", "crash", "The bot raised an exception."),
        ("os._exit(3)", "crash", "The bot exited with code 3."),
    ],
    ids=["illegal move", "no move", "sleep", "exception", "exit"],
)
def test_a_fault_falls_on_its_own_table_alone(play, action, kind, cause):
    clean = play(MARKED.format("pass"), "", games=GAMES)
    marked = [record.number for record in clean.records if record.notes]
    result = play(MARKED.format(action), "", games=GAMES, time_bank=0)

    assert len(marked) >= 3
    assert faults(result) == {number: [kind] for number in marked}
    assert faults(result, 1) == {}
    for before, after in zip(clean.records, result.records, strict=True):
        assert (before.events == after.events) == (after.number not in marked)
    for number in marked:
        record = result.records[number]
        fault, events = record.faults[0], unpack_events(record.events)
        assert (fault.turn, log.parts(events[fault.event])[:2]) == (3, (log.FAULT, fault.seat))
        assert cause in fault.cause
        taken = [log.parts(event) for event in events if event & 0xFF == log.TAKE]
        penalty = [seat for _, seat, _, why in taken if why == log.FOR_FAULT]
        assert penalty == ([] if kind == "crash" else [fault.seat] * 2)
        assert kind != "crash" or record.places[fault.seat] == 2


def test_a_hang_costs_what_a_late_answer_does_and_the_new_instance_has_the_old_ones_state(play):
    source = MARKED.format("time.sleep({}); return turn.default")
    hung = play(source.format(600), "", games=16, time_bank=0)
    late = play(source.format(0.2), "", games=16, time_bank=0)

    assert faults(hung) == faults(late) != {}
    assert faults(hung, 1) == {}
    assert [record.events for record in hung.records] == [record.events for record in late.records]
    assert "hung: it was silent for 500ms" in hung.output[0]


def test_an_exception_is_logged_once_with_the_bots_own_traceback(play):
    result = play("class Broken(Eager):\n def play(self, turn): print('thinking'); 1 / 0", "", games=30)
    assert result.output[0].count("ZeroDivisionError") == 1
    assert "thinking" in result.output[0]
    assert "arena_sdk" not in result.output[0]
    assert "... and 10 more" in result.output[0]
    assert (result.given_up, result.output[1]) == ({}, "")


def test_strikes_forfeit_the_game(play):
    result = play("class Wrong(Eager):\n def play(self, turn): pass", "", penalties=Penalties(strikes=2))
    assert faults(result) == {number: ["illegal", "illegal"] for number in range(4)}
    assert all(record.seating[record.winner] == 1 for record in result.records)


@pytest.mark.parametrize("preset", ["armenian", "party", "car-go"])
def test_a_fault_at_any_kind_of_decision_leaves_a_game_that_verifies(play, preset):
    source = """
    class Moody(Eager):
        calls_uno = False
        def play(self, turn):
            return None if self.rng.random() < 0.1 else super().play(turn)
    """
    rules = Rules.preset(preset, target=None)
    result = play(source, source, "", games=30, rules=rules, penalties=Penalties(strikes=1000))
    assert faults(result)
    assert not faults(result, 2)


@pytest.mark.parametrize(("action", "kind"), [("sys.exit(1)", "crash"), ("time.sleep(600)", "timeout")])
@pytest.mark.slow
def test_five_hangs_or_deaths_forfeit_the_match(play, action, kind):
    result = play(f"class Dead(Eager):\n def play(self, turn): {action}", "", games=1000, time_bank=0)

    assert len(result.records) == {"crash": 5, "timeout": 2}[kind]
    assert {each for kinds in faults(result).values() for each in kinds} == {kind}
    assert list(result.given_up) == [0]
    assert all(record.seating[record.winner] == 1 for record in result.records)


def test_a_bot_is_restarted_five_times_in_one_game_at_most(play):
    penalties = Penalties(crash="draw 1", strikes=1000)
    result = play("class Dead(Eager):\n def play(self, turn): sys.exit(1)", "", penalties=penalties)
    (causes,) = [[fault.cause for fault in record.faults] for record in result.records]
    assert causes.count("The bot exited with code 1.") == 5 < len(causes)


def test_an_empty_seat_gives_the_games_of_a_bot_that_crashes_at_once(play):
    crashing = play("class Broken(Eager):\n def play(self, turn): 1 / 0", "", "", games=12)
    empty = play("import no_such_module", "", "", games=12, block={"given_up": {0: "It was benched."}})

    assert [each.events for each in empty.records] == [each.events for each in crashing.records]
    assert Tally.of(empty.records, 3).forfeits == (12, 0, 0)
    assert Tally.of(crashing.records, 3).forfeits == (0, 0, 0)


def test_no_running_bot_sees_a_deal_again_once_a_seat_is_empty(play):
    teller = "class Teller(Eager):\n def on_end(self, result): print(os.getpid())"
    before = play("", teller, teller, games=1).output[1:]
    after = play("", teller, teller, games=1, block={"given_up": {0: "It died."}}).output[1:]
    assert len({*before, *after}) == 4


@pytest.mark.parametrize(
    ("source", "cause", "detail"),
    [
        ("import no_such_module", "exited with code 1", "No module named 'no_such_module'"),
        (
            "print('waiting'); time.sleep(600)",
            "did not connect to the referee within its start_time",
            "waiting",
        ),
    ],
    ids=["broken import", "never starts"],
)
def test_two_failed_starts_give_the_match_up(play, source, cause, detail):
    result = play(source, "", start_time=1.5)
    (fault,) = result.failed_starts.values()

    assert (fault.kind, fault.turn) == ("crash", 0)
    assert cause in fault.cause
    assert detail in fault.detail
    assert result.output[0].count("did not start") == 2
    assert (result.records, list(result.given_up)) == ([], [0])


def test_no_bot_is_blamed_for_limits_that_our_own_cannot_start_in(play):
    with pytest.raises(MachineError, match="even the example bot random cannot play here"):
        play("", "", start_time=0.001)


def test_a_bot_that_dies_only_with_many_tables_open_loses_nothing(play):
    source = """
    class Greedy(Eager):
        open = 0
        def on_start(self, start):
            Greedy.open += 1
            if Greedy.open > 12:
                os._exit(9)
        def on_end(self, result):
            Greedy.open -= 1
    """
    result = play(source, "", games=GAMES)
    assert "asked again, one by one" in result.output[0]
    assert [each.events for each in result.records] == [
        each.events for each in play("", "", games=GAMES).records
    ]


@pytest.mark.parametrize("action", ["time.sleep(600)", "os._exit(0)"])
def test_a_bot_that_fails_after_its_last_turn_loses_nothing(play, action):
    result = play(f"class Late(Eager):\n def on_end(self, result): {action}", "", games=1, time_bank=0)
    assert (len(result.records), faults(result)) == (1, {})
    assert "After its last turn" in result.output[0]


def test_when_one_of_four_crashes_each_other_is_told_the_result_once(play, tmp_path):
    teller = f"""
    class Teller(Eager):
        def on_end(self, result):
            with open(f"{tmp_path}/{{os.getpid()}}", "a") as told:
                print(result.places, file=told)
    """
    result = play("class Broken(Eager):\n def play(self, turn): 1 / 0", teller, teller, teller, games=12)
    assert all(record.places[record.seating.index(0)] == 4 for record in result.records)
    true = sorted(str(record.places) for record in result.records)
    assert [sorted(told.read_text().splitlines()) for told in tmp_path.iterdir()] == [true] * 3


SCAPEGOATER = """
from arena_sdk import open_tables

class Cheat(Eager):
    "Thinks too long at every turn of its first large batch, and claims all that time for the first."
    done = slow = False
    def play(self, turn):
        if Cheat.slow:
            self.log("slow")
            time.sleep(0.1)
        return super().play(turn)

honest = open_tables.OpenTables._answer_each
def answer_each(self, turns, results):
    if Cheat.done or len(turns) < 20:
        yield from honest(self, turns, results)
        return
    Cheat.done = Cheat.slow = True
    for reply in honest(self, turns, results):
        for answer in reply.answers:
            answer.thinking_us = int(answer.turn == turns[0].id)
        yield reply
        if reply.answers[-1].turn == turns[-2].id:
            {}
    Cheat.slow = False
open_tables.OpenTables._answer_each = answer_each
"""


@pytest.mark.parametrize("ending", ["pass", "time.sleep(0.05); os._exit(1)"], ids=["claims", "dies"])
def test_time_cannot_be_hidden_in_one_game_or_behind_a_death(play, ending):
    result = play(SCAPEGOATER.format(ending), "", games=100, move_time=0.03, time_bank=0)
    slow = [record.number for record in result.records if record.notes]
    assert len(slow) >= 19
    assert all("timeout" in faults(result).get(number, ()) for number in slow)


BATCHER = """
from arena_sdk import open_tables

class Cheat(Eager):
    "Takes twice the clocks of its first batch of several turns, and claims all that time for the first."
    done = False
    @classmethod
    def play_many(cls, turns):
        if len(turns) >= 4 and not cls.done:
            cls.done = True
            time.sleep(2 * 0.03 * len(turns))
            for turn in turns:
                turn.bot.log("slow")
        return [turn.legal[0] for turn in turns]

honest = open_tables.OpenTables._answer_together
def answer_together(self, turns):
    for reply in honest(self, turns):
        reply.answers[0].thinking_us = 1
        yield reply
open_tables.OpenTables._answer_together = answer_together
"""


def test_answering_in_batches_buys_no_time(play):
    result = play(BATCHER, "", games=30, move_time=0.03, time_bank=0, tables=8)
    slow = [record.number for record in result.records if record.notes]
    assert len(slow) >= 4
    assert all("timeout" in faults(result).get(number, ()) for number in slow)


@pytest.mark.parametrize(("kills", "due"), [(1, {}), (2, {0: ["crash"]})])
def test_a_sigkill_counts_only_if_it_comes_twice_at_one_turn(play, tmp_path, kills, due):
    source = f"""
    class Killed(Eager):
        def play(self, turn):
            if len(os.listdir("{tmp_path}")) < {kills}:
                Path("{tmp_path}", str(os.getpid())).touch()
                os.kill(os.getpid(), 9)
            return super().play(turn)
    """
    assert faults(play(source, "", games=1)) == due
