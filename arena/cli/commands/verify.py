from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import print_json, say
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption
from arena.cli.progress import ProgressLine
from arena.errors import CheckFailed, InputError

app = typer.Typer()

_SHOWN = 20


@app.command()
def verify(
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Show the secret seed. Do so only after the contest.")
    ] = False,
    file: Annotated[
        Path | None,
        typer.Option(
            "--from", metavar="FILE", help="Check a file of replays against --seed, with no ladder."
        ),
    ] = None,
    seed: Annotated[
        str | None, typer.Option("--seed", metavar="TEXT", help="The revealed seed, for --from.")
    ] = None,
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Check every stored game against the seed and the rules.

    The engine repeats each game's moves, without running the bots. Exits with 3 if anything differs.
    """
    from arena.api import Ladder, reading
    from arena.api.progress import Reporter

    if (file is None) != (seed is None):
        raise InputError("give both --from FILE and --seed, or neither to check a ladder's own games.")
    with ProgressLine() as progress:
        if file and seed is not None:
            result = reading.verify_file(file, seed.strip(), Reporter(progress))
        else:
            result = Ladder(ladder).verify(reveal=reveal, progress=progress)
    found = result._report
    if as_json:
        print_json(result.to_dict())
    else:
        lines = [f"{where}: {what}" for where, what in found.listed[:_SHOWN]] or [found.headline]
        lines += [f"and {found.differences - _SHOWN:,} more"] * (found.differences > _SHOWN)
        say("\n".join([*lines, *found.seed_lines()]))
    if not result.passed:
        hint = " Is it the right seed?" if file and 2 * found.differences > found.games else ""
        raise CheckFailed(found.headline + hint)
