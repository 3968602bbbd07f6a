"""What `arena run --dry-run` prints."""

from arena.cli.show.tables import show_line
from arena.formats.types import PlannedMatch
from arena.ladder.forecast import Forecast
from arena.report.progress import rough_time
from arena.text import plural

_MATCHES_SHOWN = 20
_NAMES_SHOWN = 5


def show_forecast(forecast: Forecast, time_limit: float | None) -> None:
    if forecast.matches:
        matches = plural(len(forecast.matches), "match", "matches")
        show_line(f"Would play {plural(forecast.games - forecast.later_games, 'game')} in {matches}:", "bold")
        for match in forecast.matches[:_MATCHES_SHOWN]:
            show_line(f"  {' v '.join(_names(match))}: {plural(match.games, 'game')}")
        if len(forecast.matches) > _MATCHES_SHOWN:
            show_line(f"  and {len(forecast.matches) - _MATCHES_SHOWN:,} more (--json lists them all)")
        if forecast.later_games:
            show_line(f"Later rounds and stages would add about {plural(forecast.later_games, 'game')}.")
        show_line(_time(forecast))
        if time_limit and forecast.seconds and time_limit < forecast.seconds:
            share = time_limit / forecast.seconds
            show_line(f"In {rough_time(time_limit)}, about {share:.0%} of it would be played.")
    else:
        show_line("Nothing to play: no game is missing.")
    for note in forecast.notes:
        show_line(note)


def _names(match: PlannedMatch) -> list[str]:
    return [bot.name if bot.number == 1 else str(bot) for bot in match.key.lineup]


def _time(forecast: Forecast) -> str:
    if forecast.seconds is None:
        return "There is no time estimate, because no game could be timed."
    words = f"That would take about {rough_time(forecast.seconds)} with {plural(forecast.workers, 'worker')}"
    if forecast.dominant:
        words += f", most of it for {forecast.dominant}"
    if len(forecast.untimed) > _NAMES_SHOWN:
        words += f", if the {len(forecast.untimed):,} bots that were not timed are as fast as the others"
    elif forecast.untimed:
        words += f", if the untimed bots ({', '.join(forecast.untimed)}) are as fast as the others"
    return f"{words}."
