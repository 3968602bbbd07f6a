"""Lists of games."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from arena.cli.show.tables import Cell, show_line, show_table, text
from arena.report.games import GameLine, GameList, Highlight, HighlightList
from arena.text import plural

_HOW_TO_SEE = "`arena replay ID` shows a game."


def show_games(found: GameList | HighlightList) -> None:
    if isinstance(found, HighlightList):
        _show_highlights(found.highlights)
        return
    if not found.games:
        show_line(f"No such page: the last is {found.pages:,}." if found.total else "No games.")
        return
    rows: list[list[Cell]] = [
        [game.id, _result(game), f"{game.turns:,}", _faults(game)] for game in found.games
    ]
    headings = ["Game", "Result", "Turns", *["Faults"] * any(row[-1] for row in rows)]
    show_table(headings, (row[: len(headings)] for row in rows), words=["Result", "Faults"], keys=["Game"])
    show_line()
    more = f", page {found.page:,} of {found.pages:,} (see --page)" if found.pages > 1 else ""
    show_line(f"{plural(found.total, 'game')}{more}. {_HOW_TO_SEE}", "dim")


def _show_highlights(highlights: Sequence[Highlight]) -> None:
    if not highlights:
        show_line("No games.")
        return
    rows: list[list[Cell]] = [[each.game.id, each.words, _result(each.game)] for each in highlights]
    show_table(["Game", "Highlight", "Result"], rows, words=["Highlight", "Result"], keys=["Game"])
    show_line()
    show_line(_HOW_TO_SEE, "dim")


def _result(game: GameLine) -> Text:
    names = [bot.brief for bot in game.by_place]
    if game.winner is None:
        return text("no winner: " + ", ".join(names))
    return Text.assemble(text(names[0], "bold"), " beat ", text(", ".join(names[1:])))


def _faults(game: GameLine) -> Text:
    counts = Counter((fault.bot, fault.kind) for fault in game.faults)
    parts = [
        f"{bot.brief}: {kind}" + (f" x{count}" if count > 1 else "") for (bot, kind), count in counts.items()
    ]
    return text(", ".join(parts + ["unplayed"] * (not game.played)), "red")
