from typing import Annotated

import typer

from arena.cli.console import notice, say
from arena.cli.options import LimitsOption, RulesOption, SandboxOption, SeedOption, SettingsFromOption
from arena.errors import InputError

app = typer.Typer()

_PERSON = "Human"
_MOST_BOTS = 9


@app.command()
def play(
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOT...", help="Your opponents, 1 to 9. The default is tactician."),
    ] = None,
    rules: RulesOption = None,
    limits: LimitsOption = None,
    seed: SeedOption = None,
    sandbox: SandboxOption = None,
    ladder: SettingsFromOption = None,
) -> None:
    """Play a game yourself, against bots. You have no time limit."""
    from arena.api import matches
    from arena.cli.person import HELP, Left, Person, show_result
    from arena.cli.show.tables import show_line
    from arena.report.wording import rules_in_brief
    from arena.system import shell

    if len(bots or ()) > _MOST_BOTS:
        raise InputError(f"you can play against at most {_MOST_BOTS} bots.")
    spec = matches.prepare(bots or ["tactician"], ladder, rules, limits, seed, sandbox, notice, people=1)
    names, played = matches.seat_names(spec, _PERSON), spec.template.settings.rules
    show_line(f"{' v '.join(names)}. {rules_in_brief(played)}.", "bold")
    for line in (*HELP.splitlines(), "If you have only one legal move, it is made for you.", ""):
        show_line(line, "dim")
    try:
        show_result(matches.play(spec, Person(names, played), names), names)
    except Left:
        say("You left the game.")
    notice(f"To play the same deal again: --seed {shell.quote(spec.template.seed)}")
