"""Figures and rules in the few characters that a table has room for, in a terminal or on a page."""

from arena.stats.estimate import Estimate
from arena_sdk.engine import Rules

UNKNOWN = "-"


def signed(value: float, digits: int = 0) -> str:
    return f"{value:+,.{digits}f}" if round(value, digits) else f"{0:.{digits}f}"


def percent(share: float) -> str:
    return f"{share:.1%}"


def percent_range(share: Estimate) -> str:
    return f"{percent(share.low)} to {percent(share.high)}"


def milliseconds(seconds: float | None) -> str:
    if seconds is None:
        return UNKNOWN
    count = seconds * 1000
    return f"{count:.2f}" if count < 1 else f"{count:.1f}" if count < 10 else f"{count:,.0f}"


def rules_in_brief(rules: Rules) -> str:
    changes = rules.changes()
    if rules.extra_cards:
        changes["extra_cards"] = " and ".join(card.name for card in rules.extra_cards)
    options = [
        name if value is True else f"{name}: {value}" for name, value in changes.items() if name != "theme"
    ]
    return "Official rules" + (f", but for {', '.join(options)}" if options else "")
