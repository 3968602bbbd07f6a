"""How far play has come, in words. It imports nothing heavy, since it is loaded before the workers start."""

from typing import TYPE_CHECKING

from arena.text import plural

if TYPE_CHECKING:
    from arena.execution.dispatcher import PlayStatus


def describe_status(status: "PlayStatus") -> str:
    if not status.done:
        return f"Starting {plural(status.left, 'game')}"
    parts = [f"{status.done:,} of {plural(status.done + status.left, 'game')}"]
    if status.seconds_left is None:
        return parts[0]
    parts.append(_rate(status.rate))
    parts.append(f"{rough_time(status.seconds_left)} left")
    if status.dominant:
        parts.append(f"most of it for {status.dominant}")
    return ", ".join(parts)


def summary(games: int, seconds: float) -> str:
    took = f"{seconds:.1f} s" if seconds < 10 else rough_time(seconds)
    return f"Played {plural(games, 'game')} in {took} ({_rate(games / seconds)})."


def _rate(rate: float) -> str:
    return f"{rate:,.0f} games/s" if rate >= 9.95 else f"{rate:#.2g} games/s"


def rough_time(seconds: float) -> str:
    """`45 s`, `12 min`, `3 h 20 min` or `4 days`."""
    if seconds < 99.5:
        return f"{max(1, round(seconds))} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours >= 48:
        return plural(round(hours / 24), "day")
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)
