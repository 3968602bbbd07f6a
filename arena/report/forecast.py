"""A dry run as JSON."""

from arena.ladder.forecast import Forecast


def forecast_json(forecast: Forecast) -> dict[str, object]:
    return {
        "dry_run": True,
        "games": forecast.games,
        "later_games": forecast.later_games,
        "seconds": None if forecast.seconds is None else round(forecast.seconds, 1),
        "workers": forecast.workers,
        "untimed": list(forecast.untimed),
        "matches": [
            {
                "bots": [bot.name for bot in match.key.lineup],
                "versions": [bot.number for bot in match.key.lineup],
                "games": match.games,
            }
            for match in forecast.matches
        ],
        "remarks": list(forecast.notes),
    }
