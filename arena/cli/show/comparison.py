"""A comparison: its line of progress, and its result."""

from collections.abc import Iterator

from arena.cli.progress import rough_time
from arena.cli.show.standings import show_warnings
from arena.cli.show.tables import Cell, show_line, show_table, text
from arena.ladder.compare.trial import Trial
from arena.report.comparison import Comparison, in_points
from arena.report.standings import Row
from arena.report.wording import milliseconds, percent, signed
from arena.stats.estimate import Estimate
from arena.text import plural

_HEADINGS = ("Bot", "Wins", "Win%", "Luck", "Faults", "Think ms")


def describe_progress(trial: Trial, rate: float, seconds_left: float) -> tuple[str, float | None]:
    """The line, and how much of the way is done. `rate` is in games a second."""
    games, edge = trial.tally.games, in_points(trial.question.evidence(trial.tally).edge)
    if edge is None:
        return "Playing the first games", None
    needed = trial.question.games_needed(trial.tally)
    line = f"{plural(games, 'game')}, edge {_edge(edge)}"
    if rate:
        line += f", about {rough_time(min((needed - games) / rate, seconds_left))} left"
    return line, games / max(needed, games)


def show_comparison(result: Comparison) -> None:
    show_line(headline(result), "bold")
    if result.edge:
        games = plural(result.standings.played, "game")
        show_line(f"Edge of {result.new}: {_edge(result.edge)} after {games}.")
        show_line()
        show_table(_HEADINGS, map(_cells, result.standings.rows), words=["Bot"])
        show_line()
        for line in _key(result):
            show_line(line, "dim")
    show_warnings(result.standings)


def headline(result: Comparison) -> str:
    new, old, margin = result.new, result.old, _points(result.margin)
    match result.ending, result.passed, result.verdict:
        case "broken_bot", _, _:
            return "No verdict: a bot could not play."
        case "fault", _, _:
            return f"Check failed: {new} made an illegal move or crashed."
        case "answered", True, _:
            return f"Check passed: {new} is no worse than {old}, within {margin}."
        case "answered", False, _:
            return f"Check failed: {new} is worse than {old}, by more than {margin}."
        case _, False, _:
            return f"Check failed: {_limit(result)} before {new} was shown to be within {margin} of {old}."
        case _, _, "undecided":
            return f"Verdict: undecided, since {_limit(result)}."
        case _, _, "equal":
            return f"Verdict: {new} and {old} are equal, within {margin}."
        case _:
            return f"Verdict: {new} is {result.verdict} than {old}."


def _limit(result: Comparison) -> str:
    return "--max-games was reached" if result.ending == "max_games" else "the time ran out"


def _key(result: Comparison) -> Iterator[str]:
    seats = result.standings.settings.seats
    alone = len(result.question.old) == seats - 1
    even = percent(1 / seats) if alone else f"the mean of its own and {result.old}'s"
    yield f"Edge: its share of wins less {even}, with luck taken out (95% interval)."
    yield "Luck: wins owed to the cards. Think: mean/worst time for a decision."


def _cells(row: Row) -> list[Cell]:
    figures = row.figures
    faults = sum(figures.faults)
    return [
        row.bot.name,
        f"{figures.wins:,}",
        percent(figures.wins / figures.games),
        signed(row.luck),
        text(f"{faults:,}", "red" if faults else ""),
        f"{milliseconds(figures.mean_time)}/{milliseconds(figures.worst_time)}",
    ]


def _edge(edge: Estimate) -> str:
    digits = 1 if edge.high - edge.low > 5 else 2
    value, low, high = (f"{number:+z.{digits}f}" for number in (edge.value, edge.low, edge.high))
    return f"{value} points ({low} to {high})"


def _points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"
