"""`check`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.api import arguments
from arena.api.arguments import PathName, Setting, public_errors
from arena.api.progress import OnProgress, Reporter
from arena.api.results import CheckResult
from arena.config.location import LADDER_FILE
from arena.execution.pool import open_pool

if TYPE_CHECKING:
    from arena.entries.check import Check
    from arena.execution.block import Block
    from arena.report.check import CheckReport
    from arena_sdk import Rules


@public_errors()
def check(
    bot: PathName,
    *,
    set: Setting | None = None,
    rules: str | Mapping[str, Any] | Rules | None = None,
    limits: str | Mapping[str, Any] | None = None,
    sandbox: str | None = None,
    ladder: PathName | None = None,
    progress: OnProgress | None = None,
) -> CheckResult:
    """Try a bot in its sandbox, under the settings of `ladder`, or of ladder.yaml if there is one here.

    Files that are no bot fail the check. A path that does not exist raises InputError.
    """
    reporter, given, asked = Reporter(progress), arguments.bot(bot), arguments.sandbox(sandbox)
    path = arguments.optional_path("ladder", ladder or (LADDER_FILE if Path(LADDER_FILE).exists() else None))
    parameters = arguments.parameters(set)
    with open_pool(1, None, reporter.notify) as pool:
        from arena.bots.sources import NotABot
        from arena.entries.check import OPPONENT, Problem, check_block, run_checks
        from arena.entries.portability import check_with_warnings
        from arena.execution.dispatcher import Dispatcher
        from arena.matches.spec import ladder_or_defaults, settings_with
        from arena.report.check import CheckReport
        from arena.report.settings import describe_settings
        from arena.sandbox.choice import SandboxChoice
        from arena.sandbox.fetching.progress import Fetches
        from arena.store.lookup import look_up

        config = ladder_or_defaults(path)
        changes = arguments.yaml("rules", rules), arguments.yaml("limits", limits)
        settings = settings_with(config, config.settings.seats, *changes)
        try:
            name, package, _ = look_up(given, config)
        except NotABot as error:
            reason, newline, rest = error.reason.partition("\n")
            return _result(CheckReport(given, (Problem(reason, newline + rest),), None, settings, path))
        kind = SandboxChoice(asked or config.sandbox, reporter.notify).kind_for({name: package})
        block = check_block(package, settings, kind, config.containers)
        block = replace(block, parameters={0: parameters}) if parameters else block
        reporter.notify(f"Checking {name} under the {f'settings of {path}' if path else 'defaults'}.")
        reporter.notify(describe_settings(block))
        dispatcher, fetches = Dispatcher(pool, reporter.notify), Fetches([package], config.containers)

        def play(block: Block) -> Check:
            checks = run_checks([block], dispatcher)
            while not (done := next(checks)):
                reporter.status(fetches.status() or f"Playing against {OPPONENT}")
            return done

        done, warnings = check_with_warnings(block, play)
    return _result(CheckReport(name, tuple(done.problems()), done, settings, path, warnings))


def _result(report: CheckReport) -> CheckResult:
    problems, warnings = tuple(map(str, report.problems)), tuple(each.message for each in report.warnings)
    return CheckResult(report.bot, not problems, report.games, problems, report, warnings)
