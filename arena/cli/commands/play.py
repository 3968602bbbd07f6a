"""`arena play`."""

from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import notice, say
from arena.cli.options import LimitsOption, RulesOption, SandboxOption, SeedOption, SettingsFromOption
from arena.errors import CheckFailed, InputError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from arena.ladder.exhibition import Exhibition
    from arena.referee.game import RefereedGame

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
    """Play a game yourself, against bots. You have no clock."""
    import shlex

    from arena.cli.person import HELP, Left
    from arena.cli.show.tables import show_line
    from arena.ladder.exhibition import distinct, prepare_table
    from arena.report.wording import rules_in_brief

    if len(bots or ()) > _MOST_BOTS:
        raise InputError(f"a table has room for you and {_MOST_BOTS} bots.")
    table = prepare_table(
        bots or ["tactician"],
        ladder,
        rules=rules,
        limits=limits,
        seed=seed,
        sandbox=sandbox and sandbox.value,
        people=1,
        notify=notice,
    )
    names = distinct([_PERSON, *table.names])
    show_line(f"{' v '.join(names)}. {rules_in_brief(table.template.settings.rules)}.", "bold")
    for line in (*HELP.splitlines(), "A move is made for you when it is your only one.", ""):
        show_line(line, "dim")
    try:
        _show_result(_play(table, names), names)
    except Left:
        say("You left the game.")
    notice(f"To play the same deal again: --seed {shlex.quote(table.template.seed)}")


def _play(table: "Exhibition", names: "Sequence[str]") -> "RefereedGame":
    from dataclasses import replace

    from arena.cli.person import Person
    from arena.ladder.troubles import excerpt
    from arena.referee.referee import Referee
    from arena.worker.worker import Worker, deals

    block = replace(table.template, numbers=range(1))
    with Worker() as worker, worker.seated(block) as bots:
        for name, bot in zip(names[1:], bots, strict=True):
            if fault := bot.failed_start:
                raise CheckFailed(f"{name} cannot play. {fault.cause}{excerpt(fault.detail)}")
        person = Person(names, block.settings.rules)
        (game,) = Referee([person, *bots], block.settings).play(deals(block, until=0.0))
    return game


def _show_result(game: "RefereedGame", names: "Sequence[str]") -> None:
    from arena.cli.show.tables import show_line, show_table

    state = game.table.state
    places = state.places or ()
    show_line()
    winner = "Nobody wins." if state.winner is None else f"{names[state.winner]} wins."
    show_line("You win!" if state.winner == 0 else winner, "bold")
    if len(names) > 2 or state.rules.target:
        order = sorted(range(len(names)), key=places.__getitem__)
        rows = [[str(places[seat]), names[seat], f"{state.scores[seat]:,}"] for seat in order]
        show_table(["#", "Player", "Points"], rows, words=["Player"])
    for fault in game.faults:
        show_line(f"{names[fault.seat]} had a fault at its turn {fault.turn}: {fault.cause}", "yellow")
