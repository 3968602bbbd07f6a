"""The result of a search for parameters."""

from arena.cli.console import say
from arena.cli.show.tables import show_line, show_table
from arena.report.comparison_text import field_table
from arena.report.tuning import HEADINGS, Tuning


def show_tuning(result: Tuning) -> None:
    show_line(result.headline(), "bold")
    for line in result.summary():
        show_line(line)
    if result.comparison:
        show_line()
        show_table(HEADINGS, result.rows(), words=["Searched"], keys=["Parameter"])
    if result.comparison and result.comparison.edge and len(result.comparison.field) > 1:
        show_line()
        show_table(*field_table(result.comparison), words=["Opponent"], spare=["Deals", "Differed"])
    if notes := list(result.notes()):
        show_line()
    for note in notes:
        show_line(note)
    if result.improved:
        show_line()
        show_line("To use the best values, write them into the bot, or add:")
        say(f"    {result.flags}")  # not wrapped, so that it can be copied
