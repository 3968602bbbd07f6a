"""`arena check` and `arena match --debug`, with real bots."""

import re
import shlex

import pytest

BOT = """\
import time
from arena_sdk import Bot, Move

class Mine(Bot):
    asked = 0

    def play(self, turn):
        self.asked += 1
        if self.asked == 2:
            {second_turn}
        return turn.plays[0] if turn.plays else turn.default
"""
PROCESS = ("--sandbox", "process")


@pytest.fixture
def bot(tmp_path):
    def write(second_turn):
        (tmp_path / "mine.py").write_text(BOT.format(second_turn=second_turn))
        return "mine.py"

    return write


def test_a_sound_bot_passes_under_its_ladder_and_sees_its_slowest_turn(arena, bot, tmp_path):
    (tmp_path / "ladder.yaml").write_text(
        "{sandbox: process, seats: 3, limits: {move_time: 30s, memory: 1GiB}}"
    )
    done = arena("check", bot("hoard = b'x' * 2**27; time.sleep(2)"))
    assert "seats: 3; sandbox: process" in done.stderr
    assert "mine passes: no fault in 1 game" in done.stdout
    assert re.search(r"move_time is 30s.*\n +[\d,]{3,} ms  game 0, turn 2:", done.stdout)
    assert int(re.search(r"Memory: (\d+) MiB at its peak, and the limit is 1GiB", done.stdout)[1]) > 128
    assert not (tmp_path / ".arena").exists()


def test_an_illegal_move_comes_with_its_rule_its_position_and_a_way_to_play_it_again(arena, bot):
    mine = bot("print('HAND', *sorted(turn.hand)); return Move.parse('challenge')")
    report = arena("check", mine, *PROCESS, code=3).stdout
    assert "Fault (illegal): challenge is not legal: on its turn a seat must play a playable card" in report
    assert "first in game 0 at its turn 2" in report
    again = arena(*shlex.split(report.rpartition(": arena ")[2]))
    assert re.search("hand +(.*)", report)[1] == re.search("HAND (.*)", again.stdout)[1]


def test_an_exception_comes_with_its_traceback(arena, bot):
    report = arena("check", bot("{}['gone']"), *PROCESS, code=3).stdout
    assert report.count("KeyError: 'gone'") == report.count('bot.py", line 10, in play') == 1


def test_a_bot_that_cannot_start_shows_why(arena, tmp_path):
    (tmp_path / "mine.py").write_text("import no_such_module\n" + BOT.format(second_turn="pass"))
    assert "No module named 'no_such_module'" in arena("check", "mine.py", *PROCESS, code=3).stdout


def test_files_that_are_no_bot_fail_and_a_wrong_path_is_bad_input(arena, bot):
    assert "bot.py:10: syntax error" in arena("check", bot("def"), code=3).stdout
    assert 'no bot "absent.py"' in arena("check", "absent.py", code=2).stderr


def test_a_game_goes_on_after_a_breakpoint_far_past_every_limit(arena, bot):
    arguments = ("--debug", "--games", 1, "--json", "--limits", "{move_time: 10ms, time_bank: 0}")
    typed = "p len(turn.counts) * 1111\ntime.sleep(1.5)\ncontinue\n"
    printed = arena("match", bot("breakpoint()"), "random", *arguments, stdin=typed).stdout
    assert "(Pdb) 2222" in printed
    assert printed.count('"faults": {"illegal": 0, "timeout": 0, "crash": 0}') == 2


def test_quitting_the_debugger_ends_the_match(arena, bot):
    done = arena("match", bot("breakpoint()"), "random", "--debug", stdin="quit\n", code=130)
    assert done.stdout.count("(Pdb)") == 1


def test_debugging_never_overrides_a_wish_for_docker(arena):
    assert (
        "outside Docker"
        in arena("match", "random", "random", "--debug", "--sandbox", "docker", code=2).stderr
    )
