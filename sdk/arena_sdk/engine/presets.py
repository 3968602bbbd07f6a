"""The named rule sets, each as its differences from the official rules."""

from collections.abc import Mapping


def _themed(theme: str, name: str, symbol: str, effect: str) -> Mapping[str, object]:
    return {
        "theme": theme,
        "extra_cards": [{"name": name, "symbol": symbol, "count": 4, "effects": [effect]}],
    }


PRESETS: Mapping[str, Mapping[str, object]] = {
    "official": {},
    "sinhala": {
        "wild_four": "free",
        "draw_when": "no_match",
        "missed_uno": "gifts",
        "refill": "turn_over",
        "finish": "play_on",
    },
    "armenian": {"dealer": "cut", "wild_four": "free", "draw_when": "no_match", "target": 500},
    "party": {"stacking": "same", "seven_zero": True, "jump_in": True},
    "batman": _themed("batman", "Joker", "WJ", "order_draw 3"),
    "barbie": _themed("barbie", "Friendship", "WF", "swap_hands"),
    "spider-man": _themed("spider-man", "Spider-Sense", "WP", "peek"),
    "cars": {"theme": "cars"},
    "car-go": {"theme": "car-go"},
}

THEMES = ("classic", *(str(preset["theme"]) for preset in PRESETS.values() if "theme" in preset))
