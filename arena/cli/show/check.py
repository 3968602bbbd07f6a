"""What `arena check` found."""

from arena.cli.console import say
from arena.cli.show.tables import show_line
from arena.config.units import show_duration, show_size
from arena.entries.check import OPPONENT, SEED, Check
from arena.execution.fault_notices import excerpt
from arena.report.check import CheckReport
from arena.report.wording import milliseconds
from arena.system import shell
from arena.text import plural

_NEAR_THE_LIMIT = 0.8


def show_check(report: CheckReport) -> None:
    check, problems = report.check, report.problems
    show_line(report.headline, "bold red" if problems else "bold green")
    if check and check.games:
        _show_time(check, report.mean_time)
        _show_memory(check)
    if check and not problems and (printed := excerpt(check.result.output[0])):
        say(f"From its log:{printed}")
    for problem in problems:
        show_line()
        show_line(problem.headline, "bold")
        if problem.explanation:
            say(problem.explanation.lstrip("\n"))
    if report.warnings:
        show_line()
        show_line("Warning: it may fail in a container, where contests are played.", "bold yellow")
        for warning in report.warnings:
            show_line(f"  {warning.message}")


def show_how_to_debug(report: CheckReport, bot: str, rules: str | None) -> None:
    if (game := report.problems[0].game) is not None:
        options = {"--ladder": report.ladder, "--rules": rules, "--seed": SEED, "--games": game + 1}
        again = [bot, *[OPPONENT] * (report.settings.seats - 1)]
        again += [str(word) for option in options.items() if option[1] for word in option]
        given = report.check.block.parameters.get(0, {}) if report.check else {}
        again += [word for name, value in given.items() for word in ("--set", f"{name}={value}")]
        say(f"\nTo debug that game: arena match {shell.join(again)} --debug")


def _show_time(check: Check, mean_time: float | None) -> None:
    limits = check.block.settings.limits
    if not (slowest := check.slowest_turns()):
        return
    show_line(
        f"Time: {milliseconds(mean_time)} ms a turn on average, "
        f"and move_time is {show_duration(limits.move_time)}. Its slowest turns:"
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
            f"Memory: {peak / 2**20:,.0f} MiB at its peak, and the limit is {show_size(limit)}."
            + f" That leaves {'little' if peak < limit else 'no'} room." * close,
            "yellow" * close,
        )
