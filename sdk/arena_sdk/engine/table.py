"""A game in progress: forced moves are played, faults are punished, and hidden cards stay hidden."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from arena_sdk.engine import log, moves
from arena_sdk.engine.flow import make_move
from arena_sdk.engine.moves import CALL, DRAW
from arena_sdk.engine.options import draw_amount
from arena_sdk.engine.penalties import Penalties, draw_for_fault, forfeit
from arena_sdk.engine.refusals import why_illegal
from arena_sdk.engine.state import State


class View(NamedTuple):
    """All that a seat is told when it is asked, packed as on the wire."""

    decision: int
    hand: bytes
    top: int
    color: int
    counts: bytes
    legal: bytes
    events: bytes
    direction: int
    owed: int


def view_of(s: State, news: bytes) -> View:
    """The view of the seat to move."""
    counts, legal = bytes(map(len, s.hands)), s.legal.packed
    # View(...) takes twice as long, and this runs at every decision.
    return tuple.__new__(
        View, (s.decision, s.hands[s.seat], s.top, s.color, counts, legal, news, s.direction, s.owed)
    )


class Table:
    """The referee, `testing` and the learning environments all drive this.

    While `seat` is not None, show that seat its `view()`, once, then pass on its `answer` or its `fault`.
    """

    __slots__ = ("_told", "asked", "penalties", "seat", "state", "strikes")

    def __init__(self, state: State, penalties: Penalties) -> None:
        self.state = state
        self.penalties = penalties
        self.seat: int | None = None
        self.asked = [0] * len(state.hands)
        self.strikes = [0] * len(state.hands)
        self._told = [0] * len(state.hands)
        self._play_forced_moves()

    def view(self) -> View:
        s = self.state
        self.asked[s.seat] += 1
        return view_of(s, self.news(s.seat))

    def news(self, seat: int) -> bytes:
        """What `seat` has seen happen since it was last told."""
        events = self.state.log
        untold = events[self._told[seat] :]
        self._told[seat] = len(events)
        return b"".join(map(log.SIGHT[seat], untold))

    def answer(self, move: int) -> str | None:
        """Make the move. If it is illegal, punish that instead and return the reason."""
        s = self.state
        if move & ~CALL in s.legal.codes:
            make_move(s, move)
            self._play_forced_moves()
            return None
        reason = why_illegal(s, move)
        self.fault("illegal")
        return reason

    def fault(self, kind: str) -> None:
        s = self.state
        s.note(log.FAULT, s.seat, log.FAULTS.index(kind) + 1)
        self.strikes[s.seat] += 1
        penalty: str = getattr(self.penalties, kind)
        if penalty == "forfeit" or self.strikes[s.seat] >= self.penalties.strikes:
            forfeit(s)
        else:
            draw_for_fault(s, draw_amount(penalty))
        self._play_forced_moves()

    def retrace(
        self, events: Sequence[int], only: int | None = None
    ) -> Iterator[tuple[int, View, int | None]]:
        """Play a new table as in `events`, yielding each decision's seat, view and move: None for a fault.

        Each is yielded before it is made, unless it is of another seat than `only`. It stops where `events`
        or the game ends. The caller compares the logs, since the game may have gone another way.
        """
        played, end = self.state.log, len(events)
        while (seat := self.seat) is not None and (at := len(played)) < end:
            move = _move_of(events[at])
            if only is None or seat == only:
                yield seat, self.view(), move
            if move is None:
                self.fault(log.FAULTS[log.parts(events[at])[2] - 1])
            else:
                self.answer(move)

    def _play_forced_moves(self) -> None:
        s = self.state
        while s.places is None:
            legal = s.legal.codes
            if len(legal) > 1 or (legal[0] < DRAW and _call_due(s)):
                self.seat = s.seat
                return
            make_move(s, legal[0])
        self.seat = None


def _call_due(s: State) -> bool:
    return len(s.hands[s.seat]) == 2 and s.rules.missed_uno != "none"


@lru_cache(maxsize=1 << 14)
def _move_of(event: int) -> int | None:
    """The move that an event begins, or None for a fault. Every move's first event says which move it was."""
    kind, _, value, extra = log.parts(event)
    if kind == log.FAULT and 0 < value <= len(log.FAULTS):
        return None
    if kind == log.PLAY:
        return moves.PLAY + ((extra & log.NAMED) << 8) | value | (CALL if extra & log.CALLED else 0)
    if kind in _WITH_VALUE:
        return _WITH_VALUE[kind] | value
    return _WITHOUT_VALUE.get(kind, DRAW)


_WITH_VALUE = {log.COLOR: moves.COLOR, log.GIVE: moves.GIVE}
_WITH_VALUE |= dict.fromkeys((log.TARGET, log.SWAP, log.PEEK), moves.TARGET)
_WITHOUT_VALUE = {log.PASS: moves.PASS, log.ACCEPT: moves.ACCEPT, log.CHALLENGE: moves.CHALLENGE}
