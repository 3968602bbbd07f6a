"""`arena check`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import notice, say
from arena.cli.options import DEFAULT_LADDER, LimitsOption, RulesOption, SandboxOption
from arena.errors import CheckFailed

if TYPE_CHECKING:
    from arena.config.ladder import Ladder
    from arena.ladder.lookup import Found

app = typer.Typer()


@app.command()
def check(
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="A .py file, a folder, an archive, or a bot of the ladder.")
    ],
    rules: RulesOption = None,
    limits: LimitsOption = None,
    sandbox: SandboxOption = None,
    ladder_path: Annotated[
        Path | None,
        typer.Option(
            "--ladder", metavar="FILE", help="Whose settings to use: ladder.yaml, if there is one here."
        ),
    ] = None,
) -> None:
    """Try a bot in its sandbox, and explain what is wrong. The exit code is 3 if anything is."""
    from arena.ladder.pool import open_pool

    with open_pool(1, None, notice) as pool:
        from arena.cli.progress import ProgressLine
        from arena.cli.show.check import show_check
        from arena.cli.show.settings import describe_terms
        from arena.ladder.checking import OPPONENT, SEED, run_checks, trial_block
        from arena.ladder.exhibition import settings_with, terms_from
        from arena.ladder.venue import Venue

        ladder_path = ladder_path or (DEFAULT_LADDER if DEFAULT_LADDER.exists() else None)
        ladder = terms_from(ladder_path)
        settings = settings_with(ladder, ladder.settings.seats, rules, limits)
        name, package, _ = _read(bot, ladder)
        kind = Venue(ladder, sandbox and sandbox.value, False, notice).admit({name: package})
        block = trial_block(package, settings, kind, ladder.containers)
        notice(f"Checking {name} under the {f'settings of {ladder_path}' if ladder_path else 'defaults'}.")
        notice(describe_terms(block))
        with ProgressLine() as progress:
            for outcome in run_checks([block], pool):
                progress.show(f"Playing against {OPPONENT}")
                if outcome:
                    break
    assert outcome
    problems = outcome.problems()
    show_check(name, outcome, problems)
    if not problems:
        return
    if (game := problems[0].game) is not None:
        options = {"--ladder": ladder_path, "--rules": rules, "--seed": SEED, "--games": game + 1}
        again = [bot, *[OPPONENT] * (settings.seats - 1)]
        again += [str(word) for option in options.items() if option[1] for word in option]
        say(f"\nTo play up to that game with a debugger: arena match {shlex.join(again)} --debug")
    raise typer.Exit(CheckFailed.exit_code)


def _read(bot: str, ladder: "Ladder") -> "Found":
    """Files that are no bot fail the check. A `BOT` that names nothing is bad input."""
    from arena.bots.sources import NotABot
    from arena.ladder.lookup import look_up

    try:
        return look_up(bot, ladder)
    except NotABot as error:
        say(f"{bot} fails the check.\n\n{error.reason}")
        raise typer.Exit(CheckFailed.exit_code) from None
