"""The standings."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from arena.cli.show.head_to_head import show_head_to_head
from arena.cli.show.marks import show_marks
from arena.cli.show.stages import show_stages
from arena.cli.show.tables import Cell, show_line, show_table, text
from arena.report.standings.standings import Row, Standings
from arena.report.wording import UNKNOWN, milliseconds, percent, signed
from arena.text import plural

_HEADINGS = ("#", "Bot", "Rating", "±", "Games", "Wins", "Win%", "Luck", "Faults", "Think ms")
_SPARE = ("Wins", "Luck", "Think ms", "Games")
_SMALL_FIELD = range(3, 9)
_DECIMAL_BELOW = 3
"""Ratings get a decimal if an interval's half-width is below this."""


def show_standings(standings: Standings, *, head_to_head: bool = False) -> None:
    """A few bots always get the head-to-head table."""
    show_line(_title(standings))
    show_stages(standings.stages)
    show_line()
    if standings.rows:
        show_table(_HEADINGS, _lines(standings), words=["Bot"], spare=_SPARE)
        show_line()
    for line in _key(standings):
        show_line(line, "dim")
    if head_to_head or (len(standings.rows) in _SMALL_FIELD and not standings.stages):
        show_head_to_head(standings)
    show_warnings(standings)
    show_marks(standings)
    if standings.seed_hash:
        show_line()
        show_line(f"Seed hash: {standings.seed_hash}", "dim")


def show_warnings(standings: Standings) -> None:
    if warnings := (*_fault_notices(standings), *standings.warnings):
        show_line()
        for line in warnings:
            show_line(line, "yellow")


def _title(standings: Standings) -> Text:
    facts = [plural(standings.played, "game"), f"{standings.settings.seats} seats"]
    if standings.unplayed:
        facts.insert(1, f"{standings.unplayed:,} forfeited without play")
    if standings.season and standings.season > 1:
        facts.append(f"season {standings.season}")
    return Text.assemble(text(standings.name or "Match", "bold"), ": ", ", ".join(facts))


def _lines(standings: Standings) -> Iterator[Sequence[Cell]]:
    several = {row.bot.name for row in standings.other_versions}
    digits = int(any(0 < _reach(row) < _DECIMAL_BELOW for row in standings.rows))
    for row in standings.rows:
        name = str(row.bot) if row.bot.name in several else row.bot.name
        rank = "v" if row.opponent else f"{'≈' * row.tied}{row.rank or UNKNOWN}"
        yield [rank, text(name, "bold" if row.rank == 1 else ""), *_figures(row, digits)]
    for row in standings.other_versions:
        yield ["", *(text(str(cell), "dim") for cell in (row.bot, *_figures(row, digits)))]


def _reach(row: Row) -> float:
    return (row.rating.high - row.rating.low) / 2 if row.rating else 0


def _figures(row: Row, digits: int) -> list[Cell]:
    figures, rating = row.figures, row.rating
    faults = sum(figures.faults)
    timed = figures.mean_time is not None
    return [
        text(signed(rating.value, digits), "bold") if rating else "unknown",
        f"{_reach(row):.{digits}f}" if _reach(row) else "",
        f"{figures.games:,}",
        f"{figures.wins:,}",
        percent(figures.win_rate.value) if figures.win_rate else UNKNOWN,
        signed(row.luck) if figures.games else UNKNOWN,
        text(f"{faults:,}", "red" if faults else ""),
        f"{milliseconds(figures.mean_time)}/{milliseconds(figures.worst_time)}" if timed else UNKNOWN,
    ]


def _key(standings: Standings) -> Iterator[str]:
    if all(row.opponent for row in standings.rows) and not standings.awaits_qualifiers:
        yield "No bot has entered yet. `arena submit BOT` enters one."
    elif not standings.played:
        yield "No game is rated yet." + " `arena run` plays them." * (not standings.unplayed)
    else:
        zero = f"{standings.anchor} is 0" if standings.anchor else "the average is 0"
        yield f"Rating: luck-adjusted Elo, ± its 95% interval; {zero}."
        yield "Luck: extra wins from lucky cards. Think: mean/longest time per decision."
    if standings.stages and standings.played:
        yield "# is the place in the tournament, which may differ from the order of the ratings."
    if any(row.tied for row in standings.rows):
        yield "≈ means that this bot and the one above are too close to call."
    if any(row.opponent for row in standings.rows):
        yield "v marks a gauntlet's opponent, which has no rank."


def _fault_notices(standings: Standings) -> Iterator[str]:
    faulty = [row for row in standings.rows if any(row.figures.faults)]
    for row in faulty:
        counts = (f"{count:,} {kind}" for kind, count in row.figures.faults._asdict().items() if count)
        yield f"Faults of {row.bot.name}: {', '.join(counts)}."
    if faulty and standings.season:
        yield "`arena games --fault --bot NAME` lists those games."
