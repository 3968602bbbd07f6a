"""`arena verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import notice, print_json, say
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption
from arena.errors import CheckFailed, InputError
from arena.text import plural

if TYPE_CHECKING:
    from arena.report.figures import Json
    from arena.report.verification import Verification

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

    Each is played again through the engine, with no bot. It exits with 3 if anything differs.
    """
    if (file is None) != (seed is None):
        raise InputError("--from FILE and --seed go together. A ladder's own games need neither.")
    if file and seed is not None:
        found, seeds = _check_file(file, seed.strip())
    else:
        found, seeds = _check_store(ladder, reveal)
    if as_json:
        listed = [difference._asdict() for difference in found.listed]
        print_json({"games": found.games, "differences": found.differences, "listed": listed, "seeds": seeds})
    else:
        _show(found, seeds)
    if found.differences:
        hint = " Is it the right seed?" if file and 2 * found.differences > found.games else ""
        raise CheckFailed(
            f"{plural(found.differences, 'difference')} in {plural(found.games, 'game')}.{hint}"
        )


def _check_store(ladder: Path, reveal: bool) -> "tuple[Verification, list[Json]]":
    from arena.cli.looking import look_at
    from arena.cli.progress import ProgressLine
    from arena.report.verification import verify_store
    from arena.store.database import DamagedStore

    try:
        with look_at(ladder, thorough=True) as store, ProgressLine() as progress:
            total = sum(len(match.stored) for match in store.matches.all())
            found = verify_store(
                store,
                lambda done: progress.show(f"Checked {done:,} of {total:,} games", done / max(done, total)),
            )
            seasons, closed = store.seasons.all(), store.entries.closed
    except DamagedStore as damage:
        raise CheckFailed(str(damage)) from None
    if reveal and seasons and not closed:
        notice("The ladder is not closed, and whoever has the seed can foresee every deal of its next games.")
    return found, [
        {"season": season.number, "seed_hash": season.seed_hash, "seed": season.seed if reveal else None}
        for season in seasons
    ]


def _check_file(file: Path, seed: str) -> "tuple[Verification, list[Json]]":
    from arena.cli.progress import ProgressLine
    from arena.report.replay_files import saved_games
    from arena.report.verification import verify_saved
    from arena.store.seasons import hash_of

    with ProgressLine() as progress:
        found = verify_saved(saved_games(file), seed, lambda done: progress.show(f"Checked {done:,} games"))
    if not found.games:
        raise InputError(f"{file} holds no game.")
    return found, [{"season": None, "seed_hash": hash_of(seed), "seed": None}]


def _show(found: "Verification", seeds: "list[Json]") -> None:
    for where, what in found.listed[:_SHOWN]:
        say(f"{where}: {what}")
    if found.differences > _SHOWN:
        say(f"and {found.differences - _SHOWN:,} more")
    if not found.games:
        say("No game is stored yet.")
    elif not found.differences:
        say(f"Checked {plural(found.games, 'game')}: all agree with the seed and the rules.")
    for each in seeds:
        if len(seeds) > 1:
            say(f"Season {each['season']}")
        say(f"Seed hash: {each['seed_hash']}")
        if each["seed"] is not None:
            say(f"Seed: {each['seed']}")
