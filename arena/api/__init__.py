"""The public Python API: each function does what the command of the same name does. See docs/api.md.

Only the names in `__all__` are public. The modules below also hold the CLI's other use cases. They import
what is heavy only once their pool is open, so that the workers start meanwhile.
"""

from arena.api.checking import check
from arena.api.comparing import compare
from arena.api.ladder import Ladder
from arena.api.matches import match
from arena.api.progress import Progress
from arena.api.results import (
    CheckResult,
    CompareResult,
    DryRunResult,
    GamesResult,
    MatchResult,
    RunResult,
    StandingsResult,
    SubmitResult,
    VerifyResult,
    WithdrawResult,
)
from arena.api.reviewing import HabitRow, ReviewResult, review
from arena.api.rows import BotRow, GameRow, SubmissionRow
from arena.api.tuning.evaluator import Evaluator
from arena.api.tuning.results import Score, TuneResult
from arena.api.tuning.tune import tune
from arena.errors import ArenaError, CheckFailed, InputError, MachineError

__all__ = [
    "ArenaError",
    "BotRow",
    "CheckFailed",
    "CheckResult",
    "CompareResult",
    "DryRunResult",
    "Evaluator",
    "GameRow",
    "GamesResult",
    "HabitRow",
    "InputError",
    "Ladder",
    "MachineError",
    "MatchResult",
    "Progress",
    "ReviewResult",
    "RunResult",
    "Score",
    "StandingsResult",
    "SubmissionRow",
    "SubmitResult",
    "TuneResult",
    "VerifyResult",
    "WithdrawResult",
    "check",
    "compare",
    "match",
    "review",
    "tune",
]
