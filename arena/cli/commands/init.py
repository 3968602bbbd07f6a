from enum import StrEnum
from typing import Annotated

import typer

from arena.cli.console import say
from arena.cli.options import DEFAULT_LADDER, LadderOption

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
            help="classroom: every entry against fixed opponents. league: play goes on while entries change. "
            "championship: groups, then a knockout.",
        ),
    ] = Template.starter,
    ladder: LadderOption = DEFAULT_LADDER,
) -> None:
    """Write a ladder file, with notes on what to change."""
    import shlex

    from arena.config.templates import write_template

    write_template(template, ladder)
    option = "" if ladder == DEFAULT_LADDER else f" --ladder {shlex.quote(str(ladder))}"
    first = (
        "arena new my_bot && arena submit my_bot" if template is Template.starter else "arena submit BOT..."
    )
    say(f"Wrote {ladder}. Next:\n\n    {first}{option} && arena run{option}")
