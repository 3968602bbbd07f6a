"""A rule set: the options, and the one place where they are validated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from arena_sdk.engine import options
from arena_sdk.engine.cards import BYTE_OF, CARDS, RANK_OF, STANDARD_DECK, WILD, Card, cards_of
from arena_sdk.engine.extras import ExtraCard, read_extra_cards
from arena_sdk.engine.moves import MAX_SEATS
from arena_sdk.engine.options import Path, RulesError
from arena_sdk.engine.presets import PRESETS, THEMES

_LEFT_AFTER_DEAL = 5  # so that some card other than a Wild Draw Four can be turned


def _one_of(*words: str) -> Callable[[object, Path], str]:
    return lambda value, path: options.choice(value, words, path)


def _up_to(most: int) -> Callable[[object, Path], int]:
    return lambda value, path: options.whole(value, 1, most, path)


def _target(value: object, path: Path) -> int | None:
    return None if options.word(value) in ("none", "null") else options.whole(value, 1, 100_000, path)


_READERS: Mapping[str, Callable[[object, Path], object]] = {
    "hand_size": _up_to(1000),
    "dealer": _one_of("rotate", "cut"),
    "wild_four": _one_of("challenge", "free", "strict"),
    "draw_when": _one_of("any_time", "no_match"),
    "draw_until_playable": options.switch,
    "play_drawn": _one_of("may", "must", "never"),
    "missed_uno": lambda value, path: options.draw_or(value, ("gifts", "none"), path),
    "refill": _one_of("shuffle", "turn_over"),
    "finish": _one_of("first_out", "play_on"),
    "target": _target,
    "scoring": _one_of("winner", "own"),
    "stacking": _one_of("none", "same", "any"),
    "seven_zero": options.switch,
    "jump_in": options.switch,
    "extra_cards": read_extra_cards,
    "max_turns": _up_to(100_000),
    "max_rounds": _up_to(1000),
    "theme": _one_of(*THEMES),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How UNO is played. `Rules()` is the official game of one round.

    >>> rules = Rules.preset("party", target=500)
    >>> rules.stacking, rules.target, rules.points(Card.parse("RS"))
    ('same', 500, 20)
    """

    hand_size: int = 7
    dealer: str = "rotate"
    wild_four: str = "challenge"
    draw_when: str = "any_time"
    draw_until_playable: bool = False
    play_drawn: str = "may"
    missed_uno: str = "draw 2"
    refill: str = "shuffle"
    finish: str = "first_out"
    target: int | None = None
    scoring: str = "winner"
    stacking: str = "none"
    seven_zero: bool = False
    jump_in: bool = False
    extra_cards: tuple[ExtraCard, ...] = ()
    max_turns: int = 2000
    max_rounds: int = 200
    theme: str = field(default="classic", compare=False)
    """How the viewer draws the cards. It changes no rule."""

    def __post_init__(self) -> None:
        for name, read in _READERS.items():
            object.__setattr__(self, name, read(getattr(self, name), (name,)))
        if self.finish == "play_on" and self.target is not None:
            raise RulesError(
                'nobody scores under "finish: play_on", so it cannot have a target.', ("target",)
            )
        self.check_seats(2)

    @classmethod
    def preset(cls, name: str, /, **changes: object) -> "Rules":
        """A named rule set, with any options changed."""
        for known, preset in PRESETS.items():
            if options.word(known) == options.word(name):
                return cls.from_dict({**preset, **changes})
        raise options.unknown("preset", name, PRESETS, ("preset",))

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Rules":
        """The inverse of `to_dict` and of `changes`."""
        options.known_keys(values, _READERS, "rule", ())
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        """Every option, as JSON values."""
        values = {option.name: getattr(self, option.name) for option in fields(self)}
        values["extra_cards"] = [{**vars(card), "effects": list(card.effects)} for card in self.extra_cards]
        return values

    def changes(self) -> dict[str, Any]:
        """The options that differ from the official rules."""
        return {name: value for name, value in self.to_dict().items() if value != _OFFICIAL[name]}

    def check_seats(self, seats: int) -> None:
        """Raises RulesError unless this many seats can play under these rules."""
        if not 2 <= seats <= MAX_SEATS:
            raise RulesError(f"UNO is for 2 to {MAX_SEATS} seats, not {seats}.", ("seats",))
        most = (len(self.deck_codes) - _LEFT_AFTER_DEAL) // seats
        if self.hand_size > most:
            raise RulesError(
                f"a deck of {len(self.deck_codes)} cannot deal {self.hand_size} cards to each of {seats} "
                f"seats. hand_size can be at most {most}.",
                ("hand_size",),
            )

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """Every card of the deck, including duplicates."""
        return cards_of(self.deck_codes)

    def points(self, card: Card) -> int:
        """What `card` scores when it is left in a hand."""
        return self.points_by_code[card.code]

    @cached_property
    def deck_codes(self) -> bytes:
        return STANDARD_DECK + b"".join(
            BYTE_OF[code] * card.count for code, card in self.extras_by_code.items()
        )

    @cached_property
    def extras_by_code(self) -> Mapping[int, ExtraCard]:
        return {Card.parse(card.symbol).code: card for card in self.extra_cards}

    @cached_property
    def points_by_code(self) -> Mapping[int, int]:
        points = {code: 50 if code >= WILD else RANK_OF[code] if RANK_OF[code] < 10 else 20 for code in CARDS}
        return points | {code: card.points for code, card in self.extras_by_code.items()}


_OFFICIAL = Rules().to_dict()
