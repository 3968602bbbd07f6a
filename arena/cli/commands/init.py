from enum import StrEnum
from typing import Annotated

import typer

from arena.cli.console import say
from arena.cli.options import DEFAULT_LADDER, LadderOption
from arena.config.location import for_ladder
from arena.system import WINDOWS, shell

app = typer.Typer()


class Template(StrEnum):
    starter = "starter"
    classroom = "classroom"
    league = "league"
    championship = "championship"


@app.command()
def init(
    template: Annotated[
        Template,
        typer.Option(
            case_sensitive=False,
            help="classroom: every entry against fixed opponents. league: bots can join during the run. "
            "championship: groups, then a knockout.",
        ),
    ] = Template.starter,
    ladder: LadderOption = DEFAULT_LADDER,
) -> None:
    """Write a ladder file, with comments on what to change."""
    from arena.config.templates import write_template

    write_template(template, ladder)
    run = for_ladder("arena run", ladder)
    if template is Template.starter:
        sandbox = " --sandbox process" * WINDOWS
        submit = for_ladder("arena submit my_bot", ladder)
        steps = shell.one_after_another("arena new my_bot", submit + sandbox, run + sandbox)
    else:  # with `&&`, one refused entry would hold up all the others
        steps = f"{for_ladder('arena submit BOT...', ladder)}\n    {run}"
    say(f"Wrote {ladder}. Next:\n\n    {steps}")
