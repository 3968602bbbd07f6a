"""A whole game with every card face up, for tests and for search."""

import secrets
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from arena_sdk.engine.cards import CARDS, COLOR_CODES, COLORS, Card, Color, cards_of
from arena_sdk.engine.choices import ask_decision
from arena_sdk.engine.events import Event, read_events
from arena_sdk.engine.flow import make_move
from arena_sdk.engine.moves import CALL, MAX_SEATS, Move
from arena_sdk.engine.refusals import why_illegal
from arena_sdk.engine.rounds import new_game
from arena_sdk.engine.rules import Rules
from arena_sdk.engine.state import COLOR, DECISIONS, TURN, Decision, State, position_key

if TYPE_CHECKING:
    from arena_sdk.game_turns import Shown
    from arena_sdk.knowledge.past import Past
    from arena_sdk.turn import Turn

Cards = str | Iterable[Card]
_MAX_CARDS = 255  # a count of cards travels as one byte
_NONE_SHOWN: "Mapping[int, Shown]" = {}


class IllegalMove(ValueError):
    """A move that the rules do not allow in this position."""


class Game:
    """A game that stops at every decision, even with one legal move. Make one with `new` or `at`.

    >>> game = Game.at(Rules(), hands=["R5 RD W", "G1 G2"], top="R7", draw_pile="B1 B2 B3")
    >>> game.play(Move.parse("RD"))
    >>> game.to_move, game.hands[1], game.legal_moves()
    (0, (G1, G2, B1, B2), (R5, W:R, W:Y, W:G, W:B, draw))
    """

    __slots__ = ("_past", "_shown", "_state")

    _turn_of: "ClassVar[Callable[[Game], Turn]]"
    """Set by `arena_sdk`, since turns are built on the engine."""

    def __init__(
        self, state: State, past: "Past | State | None" = None, shown: "Mapping[int, Shown]" = _NONE_SHOWN
    ) -> None:
        """`past` is None if the log begins with the deal. `shown` is by seat, and never changed in place."""
        self._state = state
        self._past = past
        self._shown = shown

    @classmethod
    def new(cls, rules: Rules, seats: int = 2, seed: int | str | None = None) -> "Game":
        """A new game. The same seed gives the same deal, and no seed gives a random one."""
        return cls(new_game(_checked(rules), seats, key_of(seed)))

    @classmethod
    def at(
        cls,
        rules: Rules,
        hands: Sequence[Cards],
        top: str | Card,
        draw_pile: Cards = "",
        discards: Cards = "",
        seed: int | str = 0,
        *,
        to_move: int = 0,
        direction: int = 1,
    ) -> "Game":
        """Any position. Only the named cards exist.

        The top card has had its effect. Write a wild one with its colour, `W:G`. A bare `W` is the round's
        first card, so `to_move` names the colour. `draw_pile` has the next card first, and `discards` the
        oldest. `seed` decides later shuffles. `direction` is 1 for increasing seat order, or -1.
        """
        if isinstance(hands, str) or not 2 <= len(hands) <= MAX_SEATS:
            raise ValueError(f'hands must be a list of 2 to {MAX_SEATS} hands, such as ["R5 W", "G1"]')
        if to_move not in range(len(hands)):
            raise ValueError(f"to_move must be a seat from 0 to {len(hands) - 1}, not {to_move!r}")
        if direction not in (1, -1):
            raise ValueError(f"direction must be 1 or -1, not {direction!r}")
        s = State(_checked(rules), key_of(seed), [_codes(hand) for hand in hands], (0,) * len(hands))
        s.pile, s.discards = _codes(draw_pile), _codes(discards)
        s.top, s.color = _top(str(top))
        _check_cards(s)
        s.round, s.dealer = 1, (int(to_move) - 1) % len(hands)
        s.seat_players(tuple(range(len(hands))), int(direction))
        ask_decision(s, int(to_move), TURN if s.color else COLOR)
        return cls(s, s.copy())

    def play(self, move: Move) -> None:
        """Play a move for `to_move`. An illegal one raises IllegalMove, and changes nothing."""
        s = self._state
        if not isinstance(move, Move):
            raise TypeError(f'play takes a Move, such as Move.parse("R7"), not {move!r}')
        if move.code & ~CALL not in s.legal.codes or s.places is not None:
            raise IllegalMove(why_illegal(s, move.code))
        make_move(s, move.code)

    def legal_moves(self) -> tuple[Move, ...]:
        """None of them calls UNO: play `move.with_uno()` for that."""
        s = self._state
        return s.legal.moves if s.places is None else ()

    def turn(self) -> "Turn":
        """What a bot in the seat `to_move` would be shown, with the other seats' cards hidden.

        Its `events` are those since that seat's last `turn()`, in this game or the one it was copied from.

        >>> Game.at(Rules(), hands=["R5 W", "G1 G7"], top="R7", to_move=1).turn()
        <Turn seat=1 top=R7 color=R hand='G1 G7' legal='G7 draw'>
        """
        if self._state.places is not None:
            raise ValueError("the game is over, so no seat has a turn")
        return Game._turn_of(self)

    def key(self) -> Hashable:
        """The position as a key for a transposition table, however it was reached.

        It leaves out the history, the seed of later shuffles, the order of each hand, and the order of
        discards that will be shuffled.
        """
        return position_key(self._state)

    def copy(self) -> "Game":
        return Game(self._state.copy(), self._past, self._shown)

    __copy__ = copy

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def to_move(self) -> int | None:
        return self._state.seat if self._state.places is None else None

    @property
    def decision(self) -> Decision | None:
        return DECISIONS[self._state.decision] if self._state.places is None else None

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        return tuple([cards_of(hand) for hand in self._state.hands])

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(map(len, self._state.hands))

    @property
    def top(self) -> Card:
        return CARDS[self._state.top]

    @property
    def color(self) -> Color | None:
        """The current colour. None only until the colour of a wild first card is named."""
        return COLORS.get(self._state.color)

    @property
    def direction(self) -> int:
        """1 if play goes in increasing seat order, and -1 if it is reversed."""
        return self._state.direction

    @property
    def owed(self) -> int:
        """How many cards the victim of the top card must still draw."""
        return self._state.owed

    @property
    def draw_pile(self) -> tuple[Card, ...]:
        """The next card first."""
        return cards_of(self._state.pile)

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards under the top card, oldest first."""
        return cards_of(self._state.discards)

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event so far, with no card hidden."""
        return read_events(self._state.log)

    @property
    def over(self) -> bool:
        return self._state.places is not None

    @property
    def winner(self) -> int | None:
        """None until the end, and when first place is shared."""
        return self._state.winner

    @property
    def scores(self) -> tuple[int, ...]:
        return self._state.scores

    @property
    def places(self) -> tuple[int, ...] | None:
        """By seat, and the best is 1. None until the end."""
        return self._state.places

    def __repr__(self) -> str:
        hands = [" ".join(map(str, hand)) for hand in self.hands]
        return f"<Game to_move={self.to_move} top={self.top} color={self.color} hands={hands}>"


def key_of(seed: int | str | None) -> bytes:
    return secrets.token_bytes() if seed is None else str(seed).encode()


def _checked(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f'a game takes Rules, such as Rules.preset("official"), not {rules!r}')
    return rules


def _codes(cards: Cards) -> bytes:
    names = cards.replace(",", " ").split() if isinstance(cards, str) else map(str, cards)
    return bytes(Card.parse(name).code for name in names)


def _top(text: str) -> tuple[int, int]:
    card = Card.parse(text.partition(":")[0])
    color = Move.parse(text).color if ":" in text else card.color
    return card.code, COLOR_CODES[color] if color else 0


def _check_cards(s: State) -> None:
    if b"" in s.hands:
        raise ValueError(f"seat {s.hands.index(b'')} has no cards, so the round would be over")
    cards = b"".join([*s.hands, s.pile, s.discards, bytes([s.top])])
    if len(cards) > _MAX_CARDS:
        raise ValueError(f"a position can hold at most {_MAX_CARDS} cards, not {len(cards)}")
    for code in set(cards).difference(s.rules.deck_codes):
        raise ValueError(f"these rules have no card {CARDS[code]}")
