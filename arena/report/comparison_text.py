"""A comparison in words: its line of progress, its verdict, and where the two bots differed."""

from collections.abc import Iterator

from arena.matches.compare.differences import Difference
from arena.matches.compare.sequential_test import SequentialTest
from arena.report.comparison import Comparison, FieldRow, in_points
from arena.report.progress import rough_time
from arena.report.wording import percent
from arena.stats.estimate import Estimate
from arena.text import plural

_FEW_TABLES = 4
_NEARLY_ALL = 0.95


def describe_progress(test: SequentialTest, rate: float, seconds_left: float) -> tuple[str, int | None]:
    """The line, and a guess at the games needed in all. `rate` is in games a second."""
    games, edge = test.totals.games, in_points(test.evidence.edge)
    if edge is None:
        return "Playing the first games", None
    needed = test.question.games_needed(test.evidence, games)
    state = "no move has differed" if test.totals.differing == 0 else f"edge {edge_text(edge)}"
    line = f"{plural(games, 'game')}, {state}"
    if rate:
        line += f", about {rough_time(min((needed - games) / rate, seconds_left))} left"
    return line, needed


def headline(result: Comparison) -> str:
    new, old, margin = result.new, result.old, _points(result.margin)
    where = " against the field" * bool(result.field)
    match result.ending, result.passed, result.verdict:
        case "broken_bot", _, _:
            return "No verdict: a bot could not play."
        case "fault", _, _:
            return f"Check failed: {new} made an illegal move or crashed."
        case _, True, _:
            return f"Check passed: {new} is not worse than {old}{where} by more than {margin}."
        case _, False, _ if result.decided:
            return f"Check failed: {new} is worse than {old}{where}, by more than {margin}."
        case _, False, _:
            return f"Check failed: {_limit(result)} before {new} was shown to be within {margin} of {old}."
        case _, _, "undecided":
            return f"Verdict: undecided, since {_limit(result)}."
        case _, _, "equal" if result.differing_deals == 0:
            return (
                f"Verdict: {new} and {old} are equal. They never differed in {plural(result.deals, 'deal')}."
            )
        case _, _, "equal":
            return f"Verdict: {new} and {old} are equal{where}, within {margin}."
        case _:
            return f"Verdict: {new} is {result.verdict} than {old}{where}."


def summary_lines(result: Comparison) -> Iterator[str]:
    """What follows the headline."""
    if result.edge is None:
        return
    yield f"Edge of {result.new}: {edge_text(result.edge)} after {plural(result.standings.played, 'game')}."
    if result.precision and result.decided and result.ending != "answered":
        yield f"That is less exact than {_points(result.precision)}, since {_limit(result)}."
    if result.differing_deals:
        share, deals = percent(result.differing_deals / result.deals), plural(result.deals, "deal")
        yield f"They played differently on {result.differing_deals:,} of {deals} ({share})."
        # Each seat that NEW takes needs a whole table of sandboxes.
        many_tables = result.design.kind == "swapped" and len(result.design.tables) > _FEW_TABLES
        if many_tables and result.differing_deals > _NEARLY_ALL * result.deals:
            yield "For bots this unlike, at a table this large, --unpaired is faster."
    elif result.differing_deals == 0 and "never differed" not in headline(result):
        yield f"They never differed in {plural(result.deals, 'deal')}."


def field_table(result: Comparison) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """The headings and the rows."""
    headings = (
        "Opponent",
        "Deals",
        "Differed",
        f"{result.new} wins",
        f"{result.old} wins",
        "Edge",
        "95% interval",
    )
    return headings, [_field_cells(row, row.edge) for row in result.field if row.edge]


def describe_difference(result: Comparison, at: Difference) -> str:
    return f"With {at.hand} on {at.top}: {result.new} chose {at.new}, and {result.old} chose {at.old}."


def describe_edge(result: Comparison) -> str:
    """What the edge means."""
    seats = result.standings.settings.seats
    if result.field:
        return (
            f"Edge: its luck-adjusted share of wins minus {result.old}'s, on the same deals (95% interval)."
        )
    alone = len(result.design.old) == seats - 1
    even = percent(1 / seats) if alone else f"the mean of its own and {result.old}'s"
    return f"Edge: its luck-adjusted share of wins minus {even} (95% interval)."


def _field_cells(row: FieldRow, edge: Estimate) -> tuple[str, ...]:
    shares = (percent(count / row.deals) for count in (row.differing_deals, row.new_wins, row.old_wins))
    value, low, high = _figures(edge)
    return row.opponent, f"{row.deals:,}", *shares, value, f"{low} to {high}"


def _limit(result: Comparison) -> str:
    reached = f"the limit of {plural(result.question.most_games, 'game')} was reached"
    return reached if result.ending == "max_games" else "the time ran out"


def edge_text(edge: Estimate) -> str:
    return "{} points ({} to {})".format(*_figures(edge))


def _figures(edge: Estimate) -> list[str]:
    digits = 1 if edge.high - edge.low > 5 else 2
    return [f"{number:+z.{digits}f}" for number in (edge.value, edge.low, edge.high)]


def _points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"
