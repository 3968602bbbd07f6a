"""What a bot is shown when it must decide."""

from collections.abc import Callable
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, Protocol

from arena_sdk.engine import (
    CARDS,
    COLORS,
    DECISIONS,
    Card,
    Color,
    Decision,
    Event,
    Game,
    Move,
    Rules,
    cards_of,
    log,
    read_events,
    unpack_legal,
)

if TYPE_CHECKING:
    from arena_sdk.bot import Bot
    from arena_sdk.knowledge.facts import Facts
    from arena_sdk.player import Player

MOVE_TIME = 0.1
TIME_BANK = 1.0
"""The arena's default limits, in seconds. With no referee, a bot can read them, but they are not enforced."""


class PackedView(Protocol):
    """The engine's `View`, or the wire's `Turn`, which has the same fields."""

    @property
    def decision(self) -> int: ...
    @property
    def hand(self) -> bytes: ...
    @property
    def top(self) -> int: ...
    @property
    def color(self) -> int: ...
    @property
    def counts(self) -> bytes: ...
    @property
    def legal(self) -> bytes: ...
    @property
    def events(self) -> bytes: ...
    @property
    def direction(self) -> int: ...
    @property
    def owed(self) -> int: ...


class Turn:
    """One decision, with everything that this seat knows. Each field is decoded when it is read."""

    __slots__ = ("_clock", "_deadline", "_player", "_told", "_view", "bank", "default", "legal", "plays")

    legal: tuple[Move, ...]
    """Every legal move."""
    plays: tuple[Move, ...]
    """The legal moves that play a card."""
    default: Move
    """The passive move (draw, pass or accept), or else the first legal one."""
    bank: float
    """The seconds left in this game's time bank."""

    def __init__(
        self,
        player: "Player",
        view: PackedView,
        bank: float,
        deadline: float,
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        legal = unpack_legal(view.legal)
        self.legal = legal.moves
        self.plays = legal.plays
        self.default = legal.default
        self.bank = bank
        self._player = player
        self._view = view
        self._deadline = deadline
        self._clock = clock
        player.seen.append(view.events)
        self._told = len(player.seen)

    @property
    def decision(self) -> Decision:
        return DECISIONS[self._view.decision]

    @property
    def hand(self) -> tuple[Card, ...]:
        return cards_of(self._view.hand)

    @property
    def top(self) -> Card:
        return CARDS[self._view.top]

    @property
    def color(self) -> Color | None:
        """The current colour. None only when this seat must name it for a wild first card."""
        return COLORS.get(self._view.color)

    @property
    def seat(self) -> int:
        return self._player.seat

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards each seat holds. A seat with none has left the round."""
        return tuple(self._view.counts)

    @property
    def direction(self) -> int:
        """1 if play goes in increasing seat order, and -1 if it is reversed."""
        return self._view.direction

    @property
    def next_seat(self) -> int:
        """The seat in play that comes after this one."""
        return self._neighbour(self._view.direction)

    @property
    def previous_seat(self) -> int:
        """The seat in play that comes before this one."""
        return self._neighbour(-self._view.direction)

    @property
    def owed(self) -> int:
        """How many cards the victim of the top card must still draw."""
        return self._view.owed

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total from earlier rounds."""
        return tuple(self._facts.watcher.scores) if self.rules.target else (0,) * self._player.seats

    @property
    def events(self) -> tuple[Event, ...]:
        """What this seat has seen since it was last asked."""
        return read_events(log.unpack(self._view.events))

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event that this seat has seen in this game."""
        return self._player.history(self._told)

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards under the top card, oldest first."""
        return self._facts.discards

    @property
    def known(self) -> tuple[tuple[Card, ...], ...]:
        """By seat, the cards that it is certain to hold: from a challenge, gift, swap, peek or refill."""
        return self._facts.known

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in the draw pile and the hands, except the `known` ones. Sorted, with duplicates."""
        return self._facts.unseen

    @property
    def lacks(self) -> tuple[tuple[Color, ...], ...]:
        """By seat, the colours that it seems to lack: each was the current colour when it chose to draw.

        A colour is removed when the seat plays it from its hand, and all are when it is forced to draw.
        This is only a hint, since a seat may draw while it has a playable card.
        """
        return self._facts.lacks

    def sample(self, rng: Random, trust: float = 0.0) -> Game:
        """A whole game at this decision, with the hidden cards dealt at random.

        It agrees with everything that this seat knows for certain. With the chance `trust`, it also
        believes `lacks`: a seat that chose to draw had no coloured card that fitted.
        Its `history` begins now.
        """
        return self._facts.sample(rng, trust)

    @property
    def rules(self) -> Rules:
        return self._player.rules

    @property
    def time_left(self) -> float:
        """The seconds left of `move_time`, by the referee's clock. Extra time comes out of the time bank.

        That clock stands still while the bot waits for a CPU, so a busy machine costs no thinking time.
        """
        return max(0.0, self._deadline - self._clock())

    @property
    def bot(self) -> "Bot":
        """The instance that plays this turn's game, for `play_many`."""
        return self._player.bot

    def _neighbour(self, step: int) -> int:
        counts = self._view.counts
        seat = (self.seat + step) % len(counts)
        while not counts[seat]:
            seat = (seat + step) % len(counts)
        return seat

    @property
    def _facts(self) -> "Facts":
        return self._player.facts(self._told, self._view)

    def __repr__(self) -> str:
        hand, legal = " ".join(map(str, self.hand)), " ".join(map(str, self.legal))
        return f"<Turn seat={self.seat} top={self.top} color={self.color} hand='{hand}' legal='{legal}'>"
