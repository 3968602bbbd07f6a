"""The standings, and the table of who beat whom."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from arena.cli.console import console
from arena.cli.show.stages import show_stages
from arena.cli.show.tables import UNKNOWN, Cell, milliseconds, percent, show_line, show_table, signed, text
from arena.report.standings import Row, Standings
from arena.stats.rates import HeadToHead
from arena.store.entries import Status
from arena.text import plural

_HEADINGS = ("#", "Bot", "Rating", "±", "Games", "Wins", "Win%", "Luck", "Faults", "Think ms")
_MATRIX_NAME, _MATRIX_COLUMN = 22, 7
"""The characters that the head-to-head table needs for the names, and for each opponent."""


def show_standings(standings: Standings) -> None:
    show_line(_title(standings))
    show_stages(standings.stages)
    show_line()
    if not standings.rows:
        show_line(
            "No bots yet. `arena submit BOT` enters one, and `arena run` plays those in the ladder file."
        )
        return
    show_table(_HEADINGS, _lines(standings), words=["Bot"])
    show_line()
    for line in _key(standings):
        show_line(line, "dim")
    for line in (*_troubles(standings), *standings.remarks):
        show_line(line, "yellow")
    if standings.seed_hash:
        show_line(f"Seed hash: {standings.seed_hash}", "dim")


def show_head_to_head(standings: Standings) -> None:
    """A field too large for the terminal is shown a few opponents at a time."""
    rows = [row for row in standings.rows if row.rank]
    if len(rows) < 2:
        return
    show_line()
    show_line("Head to head", "bold")
    fitting = max(2, (console().width - _MATRIX_NAME) // _MATRIX_COLUMN)
    for first in range(0, len(rows), fitting):
        opponents = rows[first : first + fitting]
        lines = [
            [
                str(row.rank),
                row.bot.name,
                *(_share(standings.head_to_head.get((row.bot, other.bot))) for other in opponents),
            ]
            for row in rows
        ]
        show_line()
        show_table(["#", "Bot", *(f"v {other.rank}" for other in opponents)], lines, words=["Bot"])
    show_line()
    show_line("Each bot's share of the games that went to one of the two. ~ is within noise.", "dim")


def _title(standings: Standings) -> Text:
    facts = [plural(standings.played, "game"), f"{standings.settings.seats} seats"]
    if standings.unplayed:
        facts.insert(1, f"{standings.unplayed:,} forfeited unplayed")
    if standings.season and standings.season > 1:
        facts.append(f"season {standings.season}")
    return Text.assemble(text(standings.name or "Match", "bold"), ": ", ", ".join(facts))


def _lines(standings: Standings) -> Iterator[Sequence[Cell]]:
    several = {row.bot.name for row in standings.other_versions}
    for row in standings.rows:
        name = str(row.bot) if row.bot.name in several else row.bot.name
        rank = f"{'≈' * row.tied}{row.rank or UNKNOWN}"
        yield [rank, text(name, "bold" if row.rank == 1 else ""), *_figures(row)]
    for row in standings.other_versions:
        yield ["", *(text(str(cell), "dim") for cell in (row.bot, *_figures(row)))]


def _figures(row: Row) -> list[Cell]:
    figures, rating = row.figures, row.rating
    faults = sum(figures.faults)
    timed = figures.mean_time is not None
    return [
        text(signed(rating.value), "bold") if rating else "unknown",
        f"{(rating.high - rating.low) / 2:.0f}" if rating else "",
        f"{figures.games:,}",
        f"{figures.wins:,}",
        percent(figures.win_rate.value) if figures.win_rate else UNKNOWN,
        signed(row.luck) if figures.games else UNKNOWN,
        text(f"{faults:,}", "red" if faults else ""),
        f"{milliseconds(figures.mean_time)}/{milliseconds(figures.worst_time)}" if timed else UNKNOWN,
    ]


def _key(standings: Standings) -> Iterator[str]:
    if not standings.played:
        return
    zero = f"{standings.anchor} is 0" if standings.anchor else "the average is 0"
    yield f"Rating: Elo with luck taken out, ± its 95% interval; {zero}."
    yield "Luck: wins owed to the cards. Think: mean/worst time for a decision."
    if any(row.tied for row in standings.rows):
        yield "≈ cannot yet be told apart from the bot above."


def _troubles(standings: Standings) -> Iterator[str]:
    for row in standings.rows:
        if any(row.figures.faults):
            counts = (f"{count:,} {kind}" for kind, count in row.figures.faults._asdict().items() if count)
            yield f"Faults of {row.bot.name}: {', '.join(counts)}."
    for row in (*standings.rows, *standings.absent):
        if row.status in (Status.BENCHED, Status.REFUSED):
            headline = row.reason.partition("\n")[0]
            yield f"{row.bot.name} was {row.status}: {headline}"


def _share(results: HeadToHead | None) -> Cell:
    if results is None or results.rate is None:
        return ""
    share = f"{results.rate.value:.0%}"
    if results.rate.covers(0.5):
        return f"~{share}"
    return text(share, "green" if results.rate.value > 0.5 else "red")
