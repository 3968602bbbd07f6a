"""Plays a game again from its events alone, to rebuild the turns that its seats were shown."""

import re
import struct
from collections.abc import Sequence
from itertools import compress, groupby, zip_longest

from arena_sdk.bot import Bot
from arena_sdk.engine import MOVES, Move, Penalties, Rules, State, Table, begin_game, log
from arena_sdk.player import Player
from arena_sdk.turn import TIME_BANK, Turn

_NEXT_SHUFFLE = re.compile(b"[%b]|\\Z" % re.escape(bytes([log.FLIP, log.REFILL, log.ROUND])))
_FROM_THE_PILE = bytes(kind in (log.FLIP, log.DRAW, log.TAKE) for kind in range(256))


class Departure(ValueError):
    """The rules do not lead to these events."""

    def __init__(self, at: int) -> None:
        super().__init__("its events do not follow from its rules")
        self.at = at
        """The position of the first event that differs."""


def seat_turns(
    events: Sequence[int], rules: Rules, penalties: Penalties, seats: int, seat: int | None
) -> list[tuple[Turn, Move | None]]:
    """Each turn that `seat` was asked, or that any was, with its move: None for a fault.

    Raises `Departure` if the rules do not lead to just these events, and to the end of the game.
    """
    table = Table(begin_game(_ReplayedState(rules, seats, events)), penalties)
    players = {
        each: Player(Bot, each, seats, rules, 0) for each in (range(seats) if seat is None else [seat])
    }
    turns = [
        (Turn(players[asked], view, TIME_BANK, 0.0), MOVES.get(move or 0))
        for asked, view, move in table.retrace(events, seat)
    ]
    _check_followed(table.state.log, events)
    if table.seat is not None:
        raise Departure(len(events))
    return turns


def _check_followed(played: list[int], events: Sequence[int]) -> None:
    if played != list(events):
        pairs = enumerate(zip_longest(played, events))
        raise Departure(next(at for at, (ours, theirs) in pairs if ours != theirs))


class _ReplayedState(State):
    """Each shuffle puts first the cards that the events go on to show. The others were never seen."""

    def __init__(self, rules: Rules, seats: int, events: Sequence[int]) -> None:
        super().__init__(rules, b"", [b""] * seats, (0,) * seats)
        rows = struct.pack(f"<{len(events)}I", *events)
        self._kinds, self._seats, self._cards = rows[0::4], rows[1::4], rows[2::4]
        self._events = events

    def shuffle(self, cards: bytes) -> bytes:
        at = len(self.log)
        # Without this, turning up a Wild Draw Four that no event follows would go on for ever.
        if at >= len(self._kinds):
            _check_followed([*self.log, 0], self._events)
        shown, unseen = self._shown_from(at)[: len(cards)], bytearray(cards)
        for card in shown:
            if card not in unseen:
                # Leave the card out, and the events that show it will not follow.
                return shown[: len(cards) - len(unseen)] + unseen
            unseen.remove(card)
        return shown + unseen

    def _shown_from(self, start: int) -> bytes:
        """The order of the cards that were shuffled just before this event, as far as it is known."""
        kinds, cards = self._kinds, self._cards
        first, end, shown = kinds[start : start + 1], start, b""
        if first and first[0] in (log.CUT, log.DEAL, log.HAND):
            end = len(kinds) - len(kinds[start:].lstrip(first))
            shown = cards[start:end] if first[0] == log.CUT else self._dealt(start, end)
        if first and first[0] in (log.DEAL, log.FLIP, log.REFILL):
            stop = self._end_of_pile(end)
            shown += bytes(compress(cards[end:stop], kinds[end:stop].translate(_FROM_THE_PILE)))
        return shown

    def _dealt(self, start: int, end: int) -> bytes:
        """The events list the cards hand by hand, and they were dealt one to each hand in turn."""
        hands = []
        for _, run in groupby(self._seats[start:end]):
            size = len(list(run))
            hands.append(self._cards[start : start + size])
            start += size
        return bytes([card for one_each in zip_longest(*hands) for card in one_each if card])

    def _end_of_pile(self, start: int) -> int:
        found = _NEXT_SHUFFLE.search(self._kinds, start + 1)
        assert found
        return found.start()
