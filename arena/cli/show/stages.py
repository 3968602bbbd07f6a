"""The groups and brackets of the formats that have them."""

from collections.abc import Sequence

from rich.text import Text

from arena.cli.show.tables import Cell, show_line, show_table, text
from arena.formats.types import GroupResults, Pairing, Round, StageResults


def show_stages(stages: Sequence[StageResults]) -> None:
    """A lone round robin shows nothing here, for the standings say it all."""
    for stage in stages:
        if len(stages) > 1 or len(stage.groups) > 1 or any(group.rounds for group in stage.groups):
            show_line()
            show_line(stage.name + ("" if stage.finished else " (in progress)"), "bold underline")
            for group in stage.groups:
                _show_group(group, places=stage.kind != "knockout")


def _show_group(group: GroupResults, *, places: bool) -> None:
    for played in group.rounds:
        show_line()
        show_line(f"{group.name}, {played.name}" if group.name else played.name, "bold")
        _show_round(played)
    if places:
        rows: list[list[Cell]] = [
            [
                str(place.rank),
                text(place.bot.name, "bold" * place.advanced),
                place.detail,
                "advances" * place.advanced,
            ]
            for place in group.places
        ]
        show_line()
        show_table(["#", group.name or "Bot", "Result", ""], rows, words=[group.name or "Bot", "Result", ""])


def _show_round(played: Round) -> None:
    for pairing in played.pairings:
        show_line(_pairing(pairing))
    if played.byes:
        show_line("  Bye: " + ", ".join(bot.name for bot in played.byes), "dim")


def _pairing(pairing: Pairing) -> Text:
    sides = [
        text(f"{bot.name} {wins:,}", "bold green" if bot in pairing.through else "")
        for bot, wins in zip(pairing.bots, pairing.wins, strict=True)
    ]
    asides = (
        [pairing.remark, "too close to call" * pairing.within_noise] if pairing.decided else ["in progress"]
    )
    aside = "; ".join(filter(None, asides))
    return Text.assemble("  ", Text(" - ").join(sides), text(f"  ({aside})" if aside else "", "dim"))
