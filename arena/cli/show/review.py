"""The result of a review."""

from arena.cli.console import say
from arena.cli.show.tables import show_line, show_table, text
from arena.report.review import HabitLine, ReviewReport

_WITH_EXAMPLES = 3


def show_review(report: ReviewReport) -> None:
    show_line(report.headline, "bold")
    if report.games:
        show_line()
        show_table(("", *report.style), report.style_rows(), words=[""])
    if report.habits:
        show_line()
        rows = (
            [text(cell, "" if each.cost_low > 0 else "dim") for cell in each.cells] for each in report.habits
        )
        show_table(report.HEADINGS, rows, words=["Habit"], spare=["Turns a game"])
        show_line()
        show_line(report.key, "dim")
    for habit in report.habits[:_WITH_EXAMPLES]:
        if habit.cost > 0:
            _show_examples(habit, report)
    for warning in report.warnings:
        show_line()
        show_line(warning, "yellow")


def _show_examples(habit: HabitLine, report: ReviewReport) -> None:
    show_line()
    show_line(habit.description, "bold")
    for example in habit.examples:
        outcome = " It lost this game, and won the rerun." * example.decisive
        show_line(f"  {report.bot}: {example.played}, {report.reference}: {example.instead}.{outcome}")
        if example.command:
            say(f"    {example.command}")  # on one line, so that it can be copied
