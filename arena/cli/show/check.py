"""What `arena check` found."""

from collections.abc import Sequence

from arena.cli.console import say
from arena.cli.show.tables import show_line
from arena.config.units import show_duration, show_size
from arena.ladder.checking import OPPONENT, Check, Problem
from arena.ladder.troubles import excerpt
from arena.record.game import MICROSECONDS
from arena.report.wording import milliseconds
from arena.text import plural

_NEAR_THE_LIMIT = 0.8


def show_check(name: str, check: Check, problems: Sequence[Problem]) -> None:
    if problems:
        show_line(f"{name} fails the check.", "bold red")
    else:
        games = plural(len(check.games), "game")
        show_line(f"{name} passes: no fault in {games} against {OPPONENT}.", "bold green")
    if check.games:
        _show_time(check)
        _show_memory(check)
    if not problems and (printed := excerpt(check.result.output[0])):
        say(f"From its log:{printed}")
    for problem in problems:
        show_line()
        show_line(problem.headline, "bold")
        if problem.explanation:
            say(problem.explanation.lstrip("\n"))


def _show_time(check: Check) -> None:
    limits = check.block.settings.limits
    seats = [(record, record.seating.index(0)) for record in check.games]
    turns = sum(record.decisions[seat] for record, seat in seats)
    seconds = sum(record.thinking[seat] for record, seat in seats) / MICROSECONDS
    if not (slowest := check.slowest_turns()):
        return
    show_line(
        f"Time: {milliseconds(seconds / turns)} ms a turn on average, "
        f"of a move_time of {show_duration(limits.move_time)}. Its slowest turns:"
    )
    for slow in slowest:
        turn = check.turn(slow.game, slow.turn)
        position = f"{plural(len(turn.hand), 'card')}, {plural(len(turn.legal), 'legal move')}"
        over = slow.seconds > limits.move_time
        show_line(
            f"{milliseconds(slow.seconds):>8} ms  game {slow.game}, turn {slow.turn}: {position}"
            + "; over move_time" * over,
            "yellow" * over,
        )


def _show_memory(check: Check) -> None:
    limit = check.block.settings.limits.memory
    for peak in filter(None, check.result.peak_memory[:1]):
        close = peak > _NEAR_THE_LIMIT * limit
        show_line(
            f"Memory: {peak / 2**20:,.0f} MiB at its peak, of {show_size(limit)}."
            + f" That leaves {'little' if peak < limit else 'no'} room." * close,
            "yellow" * close,
        )
