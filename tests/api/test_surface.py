"""The public API is a promise: a name is added here on purpose, and never taken away."""

import inspect

import pytest
from typer.main import get_command

from arena import api
from arena.cli.app import app

STANDINGS = "games standings to_dict"
PUBLIC = {
    "BotRow": "bot version rank tied_with_above rating rating_low rating_high games wins win_rate faults",
    "GameRow": "id seats places winner turns faults highlight",
    "HabitRow": "habit description decision played instead cost cost_low cost_high turns_a_game",
    "SubmissionRow": "bot accepted version new reason late student unused",
    "CheckResult": "bot passed games problems warnings to_dict",
    "CompareResult": f"verdict edge edge_low edge_high passed seed {STANDINGS}",
    "DryRunResult": "games seconds to_dict",
    "GamesResult": "total games to_dict",
    "MatchResult": f"seed {STANDINGS}",
    "ReviewResult": "habits games seed to_dict",
    "RunResult": f"new_games finished {STANDINGS}",
    "StandingsResult": STANDINGS,
    "SubmitResult": "accepted submissions export skipped to_dict",
    "TuneResult": "best improved verdict edge edge_low edge_high games seed to_dict",
    "Score": "win_rate standard_error games faults failure",
    "Evaluator": "evaluate close",
    "VerifyResult": "passed games differences to_dict",
    "WithdrawResult": "bot changed to_dict",
    "Progress": "message notice done total",
    "Ladder": "path submit withdraw run standings games verify",
}
ERRORS = ("ArenaError", "InputError", "MachineError", "CheckFailed")
FUNCTIONS = ("match", "compare", "review", "tune", "check")
ONLY_IN_THE_CLI = {
    "standings": {"head_to_head", "markdown"},
    "submit": {"to", "practice", "no_wait"},
    "verify": {"from", "seed"},
}


def test_the_public_names():
    assert sorted(api.__all__) == sorted([*PUBLIC, *ERRORS, *FUNCTIONS])


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_members(name):
    members = {*dir(getattr(api, name)), *getattr(getattr(api, name), "__dataclass_fields__", ())}
    assert {member for member in members if not member.startswith("_")} == set(PUBLIC[name].split())


@pytest.mark.parametrize("name", [*FUNCTIONS, *PUBLIC["Ladder"].split()[1:]])
def test_the_keywords_are_the_flags(name):
    parameters = inspect.signature(
        getattr(api if name in FUNCTIONS else api.Ladder, name)
    ).parameters.values()
    keywords = {each.name.rstrip("_") for each in parameters if each.kind is each.KEYWORD_ONLY}
    options = (option for each in get_command(app).commands[name].params for option in each.opts)
    flags = {option[2:].replace("-", "_") for option in options if option.startswith("--")}
    flags -= {"json", *ONLY_IN_THE_CLI.get(name, ()), *["ladder"] * (name not in FUNCTIONS)}
    assert keywords - {"progress"} == flags


def test_a_row_is_still_made_from_the_fields_of_its_first_release():
    row = api.SubmissionRow("Otter", True, 1, True, "")
    assert (row.late, row.student, row.unused) == (False, None, ())
