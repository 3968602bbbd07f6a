import time
from pathlib import Path

import pytest

from arena.config.settings import Settings
from arena.errors import MachineError
from arena.execution.worker import warm
from arena.record.checking import differences
from arena.record.packing import pack_events, unpack_events
from arena.sandbox.process.launcher import ProcessSandbox
from arena_sdk import Rules
from arena_sdk.engine import PRESETS
from tests.record.variants import origin_under

NAMED = "class Named(Eager):\n def on_start(self, start): print(os.getpid())"


def untimed(result):
    return [record._replace(thinking=(), slowest=()) for record in result.records]


def test_the_games_are_the_same_with_one_table_or_many_and_in_batches(play):
    together = """
    class Together(Eager):
        @classmethod
        def play_many(cls, turns):
            return [Eager.play(turn.bot, turn) for turn in turns]
    """
    games = untimed(play("", "", games=30))
    assert untimed(play("", "", games=30, tables=1)) == games
    assert untimed(play(together, "", games=30)) == games
    assert len({record.events for record in games}) == 30


@pytest.mark.parametrize("preset", PRESETS)
def test_a_bot_for_the_official_rules_plays_every_preset_with_no_fault(play, preset):
    result = play("", "", "", "", games=3, rules=Rules.preset(preset))
    assert [(record.played, record.faults) for record in result.records] == [(True, ())] * 3


def test_a_bot_stays_warm_and_two_seats_never_share_it(play):
    first, second = ([set(output.split()) for output in play(NAMED, NAMED).output] for _ in range(2))
    assert first[0] != first[1]
    assert first[0] | first[1] == second[0] | second[1]


def test_a_bot_that_died_while_idle_is_replaced_with_no_fault(play, tmp_path):
    source = f"""
    import threading
    def leave():
        while not Path({str(tmp_path / "leave")!r}).exists():
            time.sleep(0.01)
        Path({str(tmp_path / "leave")!r}).unlink()
        os._exit(0)
    threading.Thread(target=leave, daemon=True).start()
    """
    play(source, "")
    (tmp_path / "leave").touch()
    while (tmp_path / "leave").exists():
        time.sleep(0.01)
    assert untimed(play(source, "")) == untimed(play("", ""))


def test_a_bot_that_computes_while_idle_is_paused_until_it_plays_again(play, monkeypatch):
    monkeypatch.setattr(warm, "_CHECK_SECONDS", 0.2)
    source = (
        NAMED + "\nimport threading\nthreading.Thread(target=exec, args=['while 1: 1'], daemon=True).start()"
    )
    process = play(source, "", games=1).output[0].strip()
    deadline = time.monotonic() + 30
    while "(stopped)" not in Path(f"/proc/{process}/status").read_text():
        assert time.monotonic() < deadline
        play("", "", games=1)
    assert play(source, "", games=1).output[0].strip() == process
    monkeypatch.setattr(warm, "_CHECK_SECONDS", 0)
    play("", "", games=1)


def test_no_game_is_begun_once_the_blocks_time_is_up(play):
    assert len(play("", "", games=1000, block={"seconds": 0}).records) == 1


def test_under_debug_a_bot_may_take_any_time(play):
    source = "class Stopped(Eager):\n def on_start(self, start): time.sleep(1.2)"
    result = play(source, "", games=1, move_time=0.001, time_bank=0, block={"debug": True})
    assert result.records[0].faults == ()


def swap_first_cards(record):
    events = list(unpack_events(record.events))
    events[1], events[2] = events[2], events[1]
    return record._replace(events=pack_events(events))


@pytest.mark.parametrize(
    ("forge", "seed", "difference"),
    [
        (lambda record: record, "another", "does not match the seed and the rules"),
        (swap_first_cards, "s", "event 2 does not match"),
        (lambda record: record._replace(places=record.places[::-1]), "s", "its result"),
        (lambda record: record._replace(seating=(1, 0)), "s", "seats"),
        (lambda record: record._replace(events=pack_events(unpack_events(record.events)[:-9])), "s", "end"),
        (lambda record: record._replace(events=record.events[:20]), "s", "damaged"),
        (lambda record: record._replace(played=False), "s", "never played"),
    ],
)
def test_a_forged_record_is_found_out(play, forge, seed, difference):
    (record,) = play("", "", games=1).records
    assert difference in differences(forge(record), origin_under(Settings()), seed)


def test_an_idle_bot_that_cannot_be_paused_is_stopped(play, worker, monkeypatch):
    def refuse(sandbox):
        raise MachineError("Docker failed to pause: cgroups are not enabled")

    process = play(NAMED, "", games=1).output[0].strip()
    monkeypatch.setattr(ProcessSandbox, "pause", refuse)
    while worker.rest():
        pass

    assert not Path(f"/proc/{process}").exists()
    assert [record.faults for record in play(NAMED, "", games=1).records] == [()]
