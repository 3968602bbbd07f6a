from typing import Annotated

import typer

from arena.cli.console import say

app = typer.Typer()


@app.command()
def rules(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME]",
            help="A preset, or options as for --rules: '{preset: party, target: 500}'.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """List the presets, or print a rule set in plain words."""
    from arena.cli.show.rules import list_presets, rule_sheet
    from arena.config.terms import parse_rules

    say(list_presets() if name is None else rule_sheet(parse_rules(name)))
