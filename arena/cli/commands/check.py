from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import print_json
from arena.cli.options import JsonOption, LimitsOption, RulesOption, SandboxOption, SetOption
from arena.cli.progress import ProgressLine
from arena.errors import CheckFailed

app = typer.Typer()


@app.command()
def check(
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="A .py file, a folder, an archive, or a bot of the ladder.")
    ],
    setting: SetOption = None,
    rules: RulesOption = None,
    limits: LimitsOption = None,
    sandbox: SandboxOption = None,
    ladder_path: Annotated[
        Path | None,
        typer.Option(
            "--ladder", metavar="FILE", help="Use this ladder's settings. Default: ladder.yaml, if any."
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Test a bot in its sandbox, and explain any problems. Exits with 3 if there are any."""
    from arena import api

    with ProgressLine() as progress:
        result = api.check(
            bot,
            set=setting,
            rules=rules,
            limits=limits,
            sandbox=sandbox,
            ladder=ladder_path,
            progress=progress,
        )
    if as_json:
        print_json(result.to_dict())
    else:
        from arena.cli.show.check import show_check, show_how_to_debug

        show_check(result._report)
        if not result.passed:
            show_how_to_debug(result._report, bot, rules)
    if not result.passed:
        raise typer.Exit(CheckFailed.exit_code)
