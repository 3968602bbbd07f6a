"""What version 2 of the encoding adds: the latest moves, and what all the moves say about each seat."""

from collections import deque
from collections.abc import Iterable, Sequence

from arena_sdk.engine import COLOR_OF, RANK_OF, WILD, WILD_FOUR, log
from arena_sdk.learn.layout import HABITS, MOVE_PARTS, MOVE_SIZE, MOVES_KEPT, OBSERVATIONS, RANKS

_MAY_HOLD, _MAY_HOLD_RANKS, _HABITS, _HISTORY = (
    OBSERVATIONS[2][part].start for part in ("may_hold", "may_hold_ranks", "habits", "history")
)
_MINE, _NEXT, _COLOR, _RANK, _DRAW = (part.start for part in MOVE_PARTS.values())
_DRAWS, _PLAYS, _WILDS, _CHALLENGES, _ACCEPTS, _BLUFFS = range(len(HABITS))
_KINDS = 4 + RANKS
"""A card is of two kinds: its colour, and its rank."""
_ANY = 255


class History:
    """It reads only what every seat sees, so one serves them all."""

    def __init__(self, seats: int) -> None:
        self._habits = [[0] * len(HABITS) for _ in range(seats)]
        self._new_round()

    def _new_round(self) -> None:
        self._top = self._color = 0
        self._may_hold = [[_ANY] * _KINDS for _ in self._habits]
        self._moves: deque[tuple[int, int, int]] = deque(maxlen=MOVES_KEPT)
        """The newest first: the seat, and where its colour and its rank or draw are marked."""

    def watch(self, events: Iterable[int]) -> None:
        for event in events:
            kind, seat, value, extra = log.parts(event)
            match kind:
                case log.PLAY:
                    self._play(seat, value, extra & log.NAMED)
                case log.DRAW:
                    self._draw(seat)
                case log.TAKE | log.GIVE:
                    self._gain(seat if kind == log.TAKE else extra, 1)
                case log.HAND:
                    self._may_hold[seat] = [_ANY] * _KINDS
                case log.CHALLENGE:
                    self._habits[seat][_CHALLENGES] += 1
                    self._habits[value][_BLUFFS] += extra
                case log.ACCEPT:
                    self._habits[seat][_ACCEPTS] += 1
                case log.FLIP:
                    self._top, self._color = value, COLOR_OF[value]
                case log.COLOR:
                    self._color = value
                case log.ROUND:
                    self._new_round()

    def _gain(self, seat: int, cards: int) -> None:
        self._may_hold[seat] = [max(0, min(most + cards, _ANY)) for most in self._may_hold[seat]]

    def _draw(self, seat: int) -> None:
        self._gain(seat, 1)
        for kind in _kinds(self._top, self._color):
            self._may_hold[seat][kind] = 0
        self._habits[seat][_DRAWS] += 1
        self._moves.appendleft((seat, _COLOR + self._color - 1, _DRAW))

    def _play(self, seat: int, card: int, named: int) -> None:
        self._top, self._color = card, named or COLOR_OF[card]
        if self._moves and self._moves[0][::2] == (seat, _DRAW):
            self._gain(seat, -1)
        elif card < WILD:
            may_hold = self._may_hold[seat]
            for kind in _kinds(card, self._color):
                may_hold[kind] = may_hold[kind] - 1 if may_hold[kind] else _ANY
        self._habits[seat][_PLAYS if card < WILD else _WILDS] += 1
        rank = RANK_OF[card] if card < WILD else RANKS + (card == WILD_FOUR)
        self._moves.appendleft((seat, _COLOR + self._color - 1, _RANK + rank))

    def write(self, numbers: bytearray, seat: int, others: Sequence[int], hands: Sequence[bytes]) -> None:
        for place, other in enumerate([seat, *others]):
            most = [min(cards, len(hands[other])) for cards in self._may_hold[other]]
            _put(numbers, _MAY_HOLD + 4 * place, most[:4])
            _put(numbers, _HABITS + len(HABITS) * place, [min(times, _ANY) for times in self._habits[other]])
            if place == 1:
                _put(numbers, _MAY_HOLD_RANKS, most[4:])
        for age, (mover, color, what) in enumerate(self._moves):
            at = _HISTORY + age * MOVE_SIZE
            numbers[at + _MINE], numbers[at + _NEXT] = mover == seat, mover in others[:1]
            numbers[at + color] = numbers[at + what] = 1


def _kinds(card: int, color: int) -> list[int]:
    """Those that match this top card and colour. A history that was written by hand may have neither."""
    return [color - 1] * (color > 0) + [4 + RANK_OF[card]] * (0 < card < WILD)


def _put(numbers: bytearray, start: int, values: Sequence[int]) -> None:
    numbers[start : start + len(values)] = values
