import pytest

from arena.cli.progress import ProgressLine
from arena.execution.dispatcher import PlayStatus
from arena.report.progress import describe_status, rough_time


@pytest.mark.parametrize(
    ("status", "line"),
    [
        (PlayStatus(0, 3000, 0.0, None, None), "Starting 3,000 games"),
        (PlayStatus(1500, 4500, 2250.0, 2.0, None), "1,500 of 6,000 games, 2,250 games/s, 2 s left"),
        (
            PlayStatus(9, 991, 0.25, 3964.0, "Sloth"),
            "9 of 1,000 games, 0.25 games/s, 1 h 6 min left, most of it for Sloth",
        ),
    ],
)
def test_the_line_has_the_rate_the_time_left_and_a_bot_that_dominates_it(status, line):
    assert describe_status(status) == line


@pytest.mark.parametrize(
    ("seconds", "words"), [(0.1, "1 s"), (99, "99 s"), (100, "2 min"), (3599, "1 h"), (4e5, "5 days")]
)
def test_times_are_rounded_as_people_would(seconds, words):
    assert rough_time(seconds) == words


def test_a_day_long_run_writes_few_lines_to_a_log_and_no_control_characters(capsys):
    now = 0
    with ProgressLine(clock=lambda: now) as progress:
        for now in range(0, 86_400, 5):
            progress.show(f"{now} \x1b[2J")
    lines = capsys.readouterr().err.splitlines()
    assert lines[0] == "5 \\x1b[2J"
    assert 250 < len(lines) < 300
