"""Extra cards: wild cards whose effects are written as data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from arena_sdk.engine import options
from arena_sdk.engine.options import Path, RulesError

BLANKS = 4
MAX_EFFECTS = 8
MAX_POINTS = 500
MAX_NAME = 40
_PLAIN_EFFECTS = ("skip", "reverse", "swap_hands", "peek", "shuffle_hands")
_COUNTED_EFFECTS = ("next_draws", "others_draw", "order_draw")


@dataclass(frozen=True)
class ExtraCard:
    name: str
    symbol: str
    """Its notation: `W` and a capital letter."""
    count: int = 1
    points: int = 50
    effects: tuple[str, ...] = ()
    """Such as `others_draw 1` and `reverse`, in the order in which they apply."""


def read_extra_cards(value: object, path: Path) -> tuple[ExtraCard, ...]:
    cards: list[ExtraCard] = []
    for index, entry in enumerate(_listed(value, path)):
        card = _read_card(vars(entry) if isinstance(entry, ExtraCard) else entry, (*path, index))
        if any(card.symbol == other.symbol for other in cards):
            raise RulesError(f"two extra cards have the symbol {card.symbol}.", (*path, index, "symbol"))
        cards.append(card)
        if (total := sum(other.count for other in cards)) > BLANKS:
            raise RulesError(f"this makes {total} extra cards, but the limit is {BLANKS}.", (*path, index))
    return tuple(cards)


def _listed(value: object, path: Path) -> Sequence[object]:
    if isinstance(value, list | tuple):
        return value
    if not isinstance(value, Mapping) and options.word(value) == "none":
        return ()
    raise options.refuse(path, value, "a list")


def _read_card(entry: object, path: Path) -> ExtraCard:
    example = "{name: Storm, symbol: WX, effects: [others_draw 1]}"
    if not isinstance(entry, Mapping):
        raise RulesError(f"an extra card looks like {example}, not {options.quoted(entry)}.", path)
    options.known_keys(entry, [field.name for field in fields(ExtraCard)], "key", path)
    for key in ("name", "symbol"):
        if entry.get(key) is None:
            raise RulesError(f"an extra card needs a {key}, as in {example}.", path)
    name = str(entry["name"]).strip()
    if not isinstance(entry["name"], str | int) or not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise options.refuse((*path, "name"), entry["name"], f"one line of 1 to {MAX_NAME} characters")
    symbol = str(entry["symbol"]).strip().upper()
    if not re.fullmatch("W[A-Z]", symbol):
        raise options.refuse((*path, "symbol"), entry["symbol"], "W and a capital letter, such as WX")
    effects = _listed(entry.get("effects"), (*path, "effects"))
    if len(effects) > MAX_EFFECTS:
        raise RulesError(f"a card can have at most {MAX_EFFECTS} effects.", (*path, "effects"))
    return ExtraCard(
        name,
        symbol,
        options.whole(entry.get("count", 1), 1, BLANKS, (*path, "count")),
        options.whole(entry.get("points", 50), 0, MAX_POINTS, (*path, "points")),
        tuple(_read_effect(effect, (*path, "effects", index)) for index, effect in enumerate(effects)),
    )


def _read_effect(value: object, path: Path) -> str:
    text = options.word(value)
    name = text.rstrip("0123456789_")
    number = text.removeprefix(name).strip("_")
    if name in _PLAIN_EFFECTS:
        if number:
            raise RulesError(f"the effect {name} takes no number.", path)
        return name
    if name not in _COUNTED_EFFECTS:
        raise options.unknown("effect", value, _PLAIN_EFFECTS + _COUNTED_EFFECTS, path)
    if not re.fullmatch("[0-9]{1,2}", number) or not 1 <= int(number) <= options.MAX_DRAW:
        raise RulesError(f'{name} needs a number from 1 to {options.MAX_DRAW}, as in "{name} 2".', path)
    return f"{name} {int(number)}"
