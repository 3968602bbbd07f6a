"""Figures and rules in the few characters that a table has room for, in a terminal or on a page."""

from arena.stats.estimate import Estimate
from arena_sdk.engine import PRESETS, Rules

UNKNOWN = "-"
_OPTIONS = {
    "hand_size": "{}-card hands",
    "dealer": "cut for the deal",
    "wild_four: free": "no challenges",
    "wild_four: strict": "no bluffing",
    "draw_when": "play if you can",
    "draw_until_playable": "draw until playable",
    "play_drawn": "{} play a drawn card",
    "missed_uno": "{} for a missed UNO",
    "missed_uno: none": "no UNO penalty",
    "refill": "no reshuffle",
    "finish": "play for every place",
    "target": "play to {:,} points",
    "scoring": "lowest score wins",
    "stacking: same": "stacking",
    "stacking: any": "mixed stacking",
    "seven_zero": "seven-zero",
    "jump_in": "jump-in",
    "extra_cards": "{} cards",
    "max_turns": "turn limit {:,}",
    "max_rounds": "round limit {:,}",
}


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
    """Such as `Party rules: stacking, seven-zero, jump-in`. Rules that equal no preset are house rules."""
    preset = next((name for name in PRESETS if Rules.preset(name) == rules), "house")
    options = []
    for name, value in rules.changes().items():
        if name == "extra_cards":
            value = " and ".join(card.name for card in rules.extra_cards)
        if name != "theme":
            options.append((_OPTIONS.get(f"{name}: {value}") or _OPTIONS[name]).format(value))
    return f"{preset.title()} rules" + (f": {', '.join(options)}" if options else "")
