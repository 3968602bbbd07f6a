from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption
from arena.errors import BadArgument, InputError

app = typer.Typer()


@app.command()
def invite(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME...", help="The entrants, as the standings show them.")
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(
            "--roster",
            metavar="FILE",
            help="A CSV of name, team and any other columns, or a Moodle or Canvas sheet.",
        ),
    ] = None,
    csv: Annotated[
        Path | None,
        typer.Option("--csv", metavar="FILE", help="Write the new tokens to a new file, for a mail merge."),
    ] = None,
    revoke: Annotated[bool, typer.Option("--revoke", help="Make their tokens stop working.")] = False,
    until: Annotated[
        str | None,
        typer.Option("--until", metavar="DATE", help="Give them a later deadline: '2031-06-02 18:00'."),
    ] = None,
    ladder_path: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Give entrants their tokens for `arena host`. With no name, list who is invited.

    A token is shown only once. Name an entrant again to replace a lost one. With --roster or --until,
    those who are already invited keep their tokens.
    """
    from arena.cli.show.invitations import show_invitations, show_invited, token_sheet
    from arena.config.ladder import LadderConfig, load_ladder
    from arena.config.units import parse_moment
    from arena.host import invitations
    from arena.host.database import is_hosted

    # A leaked token must be revocable while the host ignores a broken edit.
    ladder = LadderConfig(ladder_path) if revoke and is_hosted(ladder_path) else load_ladder(ladder_path)
    wanted = invitations.invitees(names or (), roster, notice)
    if not wanted and (revoke or until or csv):
        raise InputError("name the entrants, or use --roster FILE.")
    if revoke and (until or csv):
        raise BadArgument("revoke makes no token and gives no time. Leave out --csv and --until.")
    if as_json and str(csv) == "-":
        raise BadArgument("json and `--csv -` would both print to stdout. Leave out one.")
    try:
        moment = None if until is None else parse_moment(until)
    except InputError as error:
        raise BadArgument(f"until: {error}") from None
    if not wanted:
        found = invitations.invited(ladder)
    elif revoke:
        found = invitations.revoke(ladder, wanted)
    else:
        found = invitations.invite(ladder, wanted, moment, token_sheet(csv))
    if moment and (ladder.hosting.deadline or moment) >= moment:
        notice(
            f"--until has no effect unless it is later than a `deadline` under `hosting` in {ladder_path}."
        )
    if as_json:
        print_json({"invitations": [each.to_dict() for each in found]})
    elif not wanted:
        show_invited(found)
    elif str(csv) != "-":
        show_invitations(found, csv)
