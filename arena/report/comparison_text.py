"""A comparison in words: its line of progress, and its verdict."""

from arena.matches.compare.sequential_test import SequentialTest
from arena.report.comparison import Comparison, in_points
from arena.report.progress import rough_time
from arena.stats.estimate import Estimate
from arena.text import plural


def describe_progress(test: SequentialTest, rate: float, seconds_left: float) -> tuple[str, int | None]:
    """The line, and a guess at the games needed in all. `rate` is in games a second."""
    games, edge = test.tally.games, in_points(test.question.evidence(test.tally).edge)
    if edge is None:
        return "Playing the first games", None
    needed = test.question.games_needed(test.tally)
    line = f"{plural(games, 'game')}, edge {_edge(edge)}"
    if rate:
        line += f", about {rough_time(min((needed - games) / rate, seconds_left))} left"
    return line, max(needed, games)


def headline(result: Comparison) -> str:
    new, old, margin = result.new, result.old, _points(result.margin)
    match result.ending, result.passed, result.verdict:
        case "broken_bot", _, _:
            return "No verdict: a bot could not play."
        case "fault", _, _:
            return f"Check failed: {new} made an illegal move or crashed."
        case "answered", True, _:
            return f"Check passed: {new} is not worse than {old} by more than {margin}."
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
    reached = f"the limit of {plural(result.question.most_games, 'game')} was reached"
    return reached if result.ending == "max_games" else "the time ran out"


def describe_edge(result: Comparison, edge: Estimate) -> str:
    return f"Edge of {result.new}: {_edge(edge)} after {plural(result.standings.played, 'game')}."


def _edge(edge: Estimate) -> str:
    digits = 1 if edge.high - edge.low > 5 else 2
    value, low, high = (f"{number:+z.{digits}f}" for number in (edge.value, edge.low, edge.high))
    return f"{value} points ({low} to {high})"


def _points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"
