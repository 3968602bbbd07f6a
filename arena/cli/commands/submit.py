"""`arena submit` and `arena withdraw`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import notice, say
from arena.cli.options import DEFAULT_LADDER, LadderOption, SandboxOption, WorkersOption
from arena.errors import CheckFailed, InputError

if TYPE_CHECKING:
    from arena.config.ladder import Ladder
    from arena.ladder.applications import Application

app = typer.Typer()


@app.command()
def submit(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOT...",
            help="A .py file, a folder, an archive, an example bot, NAME=PATH, or a course's export.",
        ),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option("--roster", metavar="FILE", help="A CSV of path, name, team and any further columns."),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Its name. The default is its file's or folder's."),
    ] = None,
    team: Annotated[
        str | None, typer.Option("--team", metavar="TEAM", help="Bots of one team never share a table.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Do not play the games of `arena check`.")] = False,
    sandbox: SandboxOption = None,
    workers: WorkersOption = None,
    ladder_path: LadderOption = DEFAULT_LADDER,
) -> None:
    """Check bots, and put those that pass on the ladder.

    A frozen copy of each becomes that bot's next version, unless nothing has changed. A refusal is put on
    record, and the others go on; the exit code is then 3.
    """
    from arena.cli.progress import ProgressLine
    from arena.cli.show.receipts import show_receipt, show_summary
    from arena.config.ladder import load_ladder
    from arena.ladder.admission import Admission
    from arena.ladder.pool import open_pool
    from arena.ladder.venue import Venue
    from arena.store.store import Store

    ladder = load_ladder(ladder_path)
    applications = _applications(ladder, bots or [], roster, name, team)
    venue = None if force else Venue(ladder, sandbox and sandbox.value, False, notice)
    receipts = []
    with Store.for_writing(ladder.path) as store, ProgressLine() as progress:
        admission = Admission(ladder, store, venue, lambda checks: open_pool(workers, None, notice, checks))
        for receipt in admission.admit(applications):
            if receipt:
                receipts.append(receipt)
                with progress.aside():
                    show_receipt(receipt, in_full=len(applications) == 1)
            else:
                done, total = admission.decided, len(applications)
                progress.show(f"Checked {done:,} of {total:,}", done / total or None)
        running = store.running.progress() is not None
    show_summary(receipts, ladder_path, running=running)
    if any(receipt.refusal for receipt in receipts):
        raise typer.Exit(CheckFailed.exit_code)


def _applications(
    ladder: "Ladder", bots: list[str], roster: Path | None, name: str | None, team: str | None
) -> "list[Application]":
    from arena.config.entries import check_name
    from arena.ladder.applications import from_arguments, from_roster

    if roster and (bots or name is not None):
        raise InputError(
            "a roster says what to submit, and under which names. Give no BOT or --name with it."
        )
    if not (roster or bots):
        raise InputError("name a bot, as in `arena submit my_bot`, or a list of them with --roster FILE.")
    applications = from_roster(roster, notice) if roster else from_arguments(ladder, bots, name)
    if team is None:
        return applications
    return [replace(each, team=each.team or check_name(team)) for each in applications]


@app.command()
def withdraw(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A submitted bot.")],
    ladder_path: LadderOption = DEFAULT_LADDER,
) -> None:
    """Take a bot off the ladder.

    Its games leave the standings but stay in the store, and submitting it again brings them back.
    """
    from arena.config.ladder import load_ladder
    from arena.ladder import submission
    from arena.store.store import Store

    ladder = load_ladder(ladder_path)
    with Store.for_writing(ladder.path) as store:
        name, changed = submission.withdraw(ladder, store, name)
    say(f"Withdrew {name}. Submit it again to bring it back." if changed else f"{name} is already withdrawn.")
