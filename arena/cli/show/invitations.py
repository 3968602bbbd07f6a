"""Entrants with their tokens, in a terminal and in a sheet."""

from collections.abc import Callable, Sequence
from pathlib import Path

from arena.cli.console import say
from arena.cli.show.tables import show_table
from arena.errors import InputError
from arena.host.invitations import Invitation, mail_merge
from arena.report.files import whole_file
from arena.report.sheets import write_csv
from arena.report.suffixes import CSV, check_suffix
from arena.text import plural


def token_sheet(csv: Path | None) -> Callable[[Sequence[Invitation]], None]:
    """What writes the new tokens to `csv`, for its owner alone to read."""
    if csv:
        check_suffix(csv, CSV)
        if csv.is_file() and csv.stat().st_size:
            raise InputError(
                f"{csv} exists, and may hold tokens that cannot be shown again. Name a new file."
            )

    def write(invitations: Sequence[Invitation]) -> None:
        if csv:
            with whole_file(csv, private=True) as stream:
                write_csv(stream, mail_merge(invitations))

    return write


def show_invitations(invitations: Sequence[Invitation], csv: Path | None) -> None:
    new = [each for each in invitations if each.token]
    if csv:
        say(f"Wrote {plural(len(new), 'token')} to {csv}. Delete it once you have sent them.")
    elif new:
        show_table(("Name", "Token"), ((each.name, each.token or "") for each in new), keys=("Name", "Token"))
        say("\nSend each entrant their own token. It cannot be shown again.")
    for each in invitations:
        if each.replaced:
            say(f"The earlier token of {each.name} no longer works.")
        elif each.account.revoked:
            say(f"The token of {each.name} is revoked. Name them in `arena invite` for a new one.")
        if until := _until(each):
            say(f"{each.name} has until {until}.")
    if kept := sum(not (each.token or each.account.revoked) for each in invitations):
        say(f"{plural(kept, 'entrant keeps', 'entrants keep')} the token from an earlier invitation.")


def show_invited(invitations: Sequence[Invitation]) -> None:
    if not invitations:
        say("Nobody is invited yet. Give names, or --roster FILE.")
        return
    headings = ("Name", "Token", "Own deadline")
    rows = ((each.name, "revoked" if each.account.revoked else "valid", _until(each)) for each in invitations)
    show_table(headings, rows, words=headings)


def _until(each: Invitation) -> str:
    return f"{each.account.until.astimezone():%Y-%m-%d %H:%M %Z}" if each.account.until else ""
