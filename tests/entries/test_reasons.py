"""The teacher and the student are told why a bot was refused. The public is told nothing that it wrote."""

import csv
import io
import json

import pytest

from arena.entries.reasons import hint, real_reason
from arena.execution.fault_notices import excerpt
from tests.organiser import EAGER

LADDER = """
format: {kind: gauntlet, against: [random]}
games: 2
sandbox: process
limits: {move_time: 200ms, time_bank: 0s}
"""
NO_START = "The bot did not start: it exited with code 1. "
CLASS = {
    "asks": (
        "input('Level? ')\n" + EAGER,
        f"{NO_START}EOFError: EOF when reading a line. "
        "Hint: nobody can type an answer for a bot. Remove the call to input().",
    ),
    "missing": (
        "import no_such_module\n" + EAGER,
        f"{NO_START}ModuleNotFoundError: No module named 'no_such_module'. Hint: if no_such_module is from a "
        "package, add that package to requirements.txt, beside bot.py. "
        "If it is your own file, hand it in too.",
    ),
    "backslash": (
        "open('data\\\\w.txt')\n" + EAGER,
        f"{NO_START}FileNotFoundError: [Errno 2] No such file or directory: 'data\\\\w.txt'. "
        "Hint: bots run on Linux, where a path has / and not \\ between its parts.",
    ),
    "raises": (
        EAGER.replace("return", "raise ValueError('own\\nwords\\x1b[2J') #"),
        "Fault (crash): The bot raised an exception. ValueError: own words\\x1b[2J",
    ),
}
TRACEBACK = 'noise\nTraceback (most recent call last):\n  File "bot.py", line 1\n    run()\n'


def test_the_summary_and_the_grades_have_each_exception_and_the_public_has_none(arena, tmp_path):
    (tmp_path / "ladder.yaml").write_text(LADDER)
    for name, (source, _) in CLASS.items():
        (tmp_path / f"{name}.py").write_text(source)

    summary = arena("submit", *(f"{name}.py" for name in CLASS), code=3).stdout.partition("4 refused:")[2]
    grades = csv.DictReader(io.StringIO(arena("standings", "--csv", "-").stdout.lstrip("\ufeff")))
    arena("site", "site")

    reasons = {name: reason for name, (_, reason) in CLASS.items()}
    assert {row["name"]: row["reason"] for row in grades} == reasons
    assert all(f"{name}: {reason}" in " ".join(summary.split()) for name, reason in reasons.items())
    public = json.dumps(json.loads(arena("standings", "--json").stdout))
    public += "".join(page.read_text() for page in (tmp_path / "site").rglob("*.html"))
    assert "exited with code 1" in public
    assert not any(word in public for word in ("EOFError", "no_such_module", "w.txt", "ValueError", "Hint"))


@pytest.mark.slow
def test_the_grades_say_what_a_benched_bot_raised(arena, tmp_path):
    (tmp_path / "ladder.yaml").write_text(LADDER + "bots: [./missing.py]")
    (tmp_path / "missing.py").write_text(CLASS["missing"][0])
    public = arena("run", "--json", "--workers", 1).stdout

    assert f"{NO_START}ModuleNotFoundError" in arena("standings", "--csv", "-").stdout
    assert ("benched" in public, "no_such_module" in public) == (True, False)


@pytest.mark.parametrize(
    ("headline", "output", "added"),
    [
        ("The bot did not start.", "Loading\nbot.py has no Bot class.", " bot.py has no Bot class."),
        ("The bot did not start.", '  File "bot.py", line 1\n    def\nSyntaxError: x', " SyntaxError: x"),
        ("The bot did not start.", "", ""),
        ("The bot could not be built.", "requirements.txt: no\nwheel.", " requirements.txt: no wheel."),
        ("Fault (timeout): The bot took 2s.", "thinking...", ""),
        ("Fault (crash): It raised.", TRACEBACK + "KeyError: 7\n  Hint: forged", " KeyError: 7 Hint: forged"),
    ],
)
def test_only_what_explains_a_failure_is_quoted(headline, output, added):
    second = "\nFault (illegal): no." + excerpt(TRACEBACK + "Another")
    assert real_reason(headline + excerpt(output) + second) == headline + added


def test_a_long_exception_is_cut():
    reason = real_reason("Fault (crash): x" + excerpt(TRACEBACK + "KeyError: " + ("y" * 900 + "\n") * 9))
    assert reason.startswith("Fault (crash): x KeyError: yyy")
    assert len(reason) < 630


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ("ModuleNotFoundError: No module named 'helper'", "your file is lib/Helper.py."),
        ("ModuleNotFoundError: No module named 'winsound'", "winsound exists only on Windows"),
        (r"FileNotFoundError: [Errno 2] No such file or directory: 'C:\\w.txt'", "that path is on your own"),
        (
            "FileNotFoundError: [Errno 2] No such file or directory: 'weights.txt'",
            "Your file is Weights.txt.",
        ),
        ("OSError: [Errno 30] Read-only file system: 'log.txt'", "only in /tmp"),
    ],
)
def test_a_certain_cause_gets_a_hint(error, advice):
    assert advice in hint(TRACEBACK + error, ["bot.py", "lib/Helper.py", "Weights.txt"])


@pytest.mark.parametrize(
    "error",
    [
        "EOFError: Ran out of input",
        "ModuleNotFoundError: No module named 'numpy._core'",
        "FileNotFoundError: [Errno 2] No such file or directory: 'other.txt'",
    ],
)
def test_an_uncertain_cause_gets_none(error):
    assert hint(TRACEBACK + error, ["bot.py"]) == ""
