"""`arena compare`."""

import math
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from arena.cli.console import notice, print_json
from arena.cli.options import (
    ClusterOption,
    ForOption,
    JsonOption,
    LimitsOption,
    RulesOption,
    SandboxOption,
    SeedOption,
    SettingsFromOption,
    WorkersOption,
    seconds_of,
)
from arena.errors import CheckFailed, InputError

if TYPE_CHECKING:
    from arena.ladder.compare.trial import Trial
    from arena.ladder.pool import Pool

app = typer.Typer()

_MOST_GAMES = 1_000_000_000
_WIDEST_MARGIN, _FINE_MARGIN = 50, 0.1
_SAVE_SECONDS = 2.0


class _SeveralAgainst(TyperCommand):
    """Reads `--against a b` as `--against a --against b`, since an option can take only one word."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelt: list[str] = []
        for word in args:
            if spelt[-2:-1] == ["--against"] and not word.startswith("-"):
                spelt.append("--against")
            spelt += word.split("=", 1) if word.startswith("--against=") else [word]
        return super().parse_args(ctx, spelt)


@app.command(cls=_SeveralAgainst)
def compare(
    new: Annotated[str, typer.Argument(metavar="NEW", help="The bot in question.")],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot to measure it by.")],
    margin: Annotated[
        str,
        typer.Option(
            "--margin", metavar="POINTS", help="What counts as equal: at 1, winning 49% to 51% at two seats."
        ),
    ] = "1",
    max_games: Annotated[
        int,
        typer.Option(
            "--max-games", metavar="N", min=1, max=_MOST_GAMES, help="Say `undecided` after so many."
        ),
    ] = 100_000,
    time_limit: ForOption = None,
    state: Annotated[
        Path | None,
        typer.Option("--state", metavar="FILE", help="Keep the results there, and go on from those it has."),
    ] = None,
    check: Annotated[
        bool,
        typer.Option(
            "--check",
            help="For CI: pass once NEW is shown to be no worse than the margin. "
            "Exit with 3 if it is not, or if it crashes or makes an illegal move.",
        ),
    ] = False,
    seats: Annotated[
        int | None,
        typer.Option(
            "--seats", metavar="N", min=2, max=10, help="The table's size. OLD takes the further seats."
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option("--against", metavar="BOT...", help="Give the further seats to these bots instead."),
    ] = None,
    rules: RulesOption = None,
    limits: LimitsOption = None,
    seed: SeedOption = None,
    sandbox: SandboxOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    ladder: SettingsFromOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play until it is clear which of two bots is stronger.

    The verdict is stronger, weaker, equal or undecided. Each bot is an example bot, a path, NAME=PATH or
    NAME@VERSION.
    """
    from arena.ladder.pool import open_pool

    with open_pool(workers, cluster, notice) as pool:
        from arena.cli.show.settings import describe_table
        from arena.ladder.compare.question import Question, seat_bots
        from arena.ladder.compare.state import State, check_outside
        from arena.ladder.compare.trial import Trial
        from arena.ladder.exhibition import prepare_table

        seconds = seconds_of(time_limit)
        bots, old_seats = seat_bots(new, old, against or [], seats or _usual_seats(ladder, against or []))
        question = Question(old_seats, _share(margin), max_games, check)
        earlier = None
        if state:
            check_outside(state, bots)
            earlier = State.read(state)
        table = prepare_table(
            bots,
            ladder,
            rules=rules,
            limits=limits,
            seed=earlier.seed if earlier and seed is None else seed,
            sandbox=sandbox and sandbox.value,
            remote=cluster is not None,
            notify=notice,
        )
        if state and earlier:
            earlier.check_same(table, state)
        trial = Trial(table, question, notice, earlier.tally if earlier else None)
        notice(describe_table(table))
        _play(trial, pool, seconds, state)
    _conclude(trial, as_json, state)


def _usual_seats(ladder: Path | None, against: list[str]) -> int:
    from arena.config.ladder import load_ladder

    return max(2 + len(against), load_ladder(ladder).settings.seats if ladder else 2)


def _share(margin: str) -> float:
    try:
        points = float(margin.strip().removesuffix("%"))
    except ValueError:
        points = math.nan
    if not 0 <= points <= _WIDEST_MARGIN:
        raise InputError(
            f'--margin must be 0 to {_WIDEST_MARGIN} percentage points, such as 2, not "{margin[:40]}".'
        )
    if 0 < points < _FINE_MARGIN:
        notice(f"--margin is in percentage points: {points:g} takes millions of games. For 2%, write 2.")
    return points / 100


def _play(trial: "Trial", pool: "Pool", seconds: float | None, state: Path | None) -> None:
    from arena.cli.progress import ProgressLine, summary
    from arena.cli.show.comparison import describe_progress
    from arena.ladder.compare.state import State
    from arena.ladder.dispatch import Dispatcher
    from arena.text import plural

    def save() -> float:
        if state:
            State.of(trial.table, trial.tally).write(state)
        return time.monotonic()

    began = saved = save()
    earlier, deadline = trial.tally.games, began + (seconds or math.inf)
    if earlier:
        notice(f"Going on from the {plural(earlier, 'game')} in {state}.")
    dispatcher = Dispatcher(pool, notice, seconds)
    try:
        with ProgressLine() as progress:
            for _ in trial.play(dispatcher):
                progress.show(
                    *describe_progress(trial, dispatcher.status().rate, deadline - time.monotonic())
                )
                if time.monotonic() > saved + _SAVE_SECONDS:
                    saved = save()
    except KeyboardInterrupt:
        so_far = describe_progress(trial, 0, 0)[0] if trial.tally.games else "no games"
        notice(f"Stopped after {so_far}. {_how_to_go_on(state)}")
        raise
    finally:
        save()
    if trial.tally.games > earlier:
        notice(summary(trial.tally.games - earlier, time.monotonic() - began))


def _how_to_go_on(state: Path | None) -> str:
    return (
        "The same command goes on from here." if state else "With --state FILE a comparison can go on later."
    )


def _conclude(trial: "Trial", as_json: bool, state: Path | None) -> None:
    from arena.cli.show.comparison import headline, show_comparison
    from arena.ladder.compare.question import NEW
    from arena.report.comparison import Comparison

    result = Comparison.of(trial)
    if as_json:
        print_json(result.to_json())
    else:
        show_comparison(result)
    if result.ending == "time":
        notice(_how_to_go_on(state))
    if trial.broken:
        position = min(trial.broken)
        failure = CheckFailed if trial.question.check and position == NEW else InputError
        raise failure(f"{trial.table.names[position]} cannot play. `arena check BOT` explains what is wrong.")
    if result.passed is False:
        if as_json:
            notice(headline(result))
        raise typer.Exit(CheckFailed.exit_code)
