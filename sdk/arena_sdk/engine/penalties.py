"""What a fault costs the seat that was asked."""

from dataclasses import dataclass

from arena_sdk.engine import log, options
from arena_sdk.engine.choices import ask_decision
from arena_sdk.engine.flow import make_move, next_giver, next_jumper
from arena_sdk.engine.moves import CALL
from arena_sdk.engine.rounds import leave_round, next_turn
from arena_sdk.engine.state import ANSWER, COLOR, DRAWN, GIFT, JUMP_IN, TURN, State

MAX_STRIKES = 1000


@dataclass(frozen=True, kw_only=True)
class Penalties:
    """Each kind of fault costs `draw N` or `forfeit`, and a seat forfeits a game after `strikes` faults."""

    illegal: str = "draw 2"
    timeout: str = "draw 2"
    crash: str = "forfeit"
    strikes: int = 3

    def __post_init__(self) -> None:
        for fault in log.FAULTS:
            object.__setattr__(self, fault, options.draw_or(getattr(self, fault), ("forfeit",), (fault,)))
        object.__setattr__(self, "strikes", options.whole(self.strikes, 1, MAX_STRIKES, ("strikes",)))


def draw_for_fault(s: State, count: int) -> None:
    seat = s.seat
    if s.decision in (TURN, DRAWN, ANSWER):
        if s.decision == TURN:
            s.turns += 1
            s.idle += 1  # undone by any card that it takes
        s.take(seat, s.owed, log.FOR_CARD)
        s.owed = 0
        s.take(seat, count, log.FOR_FAULT)
        s.note(log.SKIP, seat)
        next_turn(s, s.after[seat])
        return
    round_before = s.round
    make_move(s, s.legal.default.code | CALL)
    if s.places is None and s.round == round_before and seat in s.playing:
        s.take(seat, count, log.FOR_FAULT)
        ask_decision(s, s.seat, s.decision)  # the new cards may be among its next moves


def forfeit(s: State) -> None:
    seat = s.seat
    s.note(log.FORFEIT, seat)
    s.pile += s.hands[seat]
    s.hands[seat] = b""
    s.forfeited += (seat,)
    s.idle = 0
    if not leave_round(s, seat):
        return
    if s.decision == GIFT:
        next_giver(s)
    elif s.decision == JUMP_IN:
        next_jumper(s)
    elif s.decision == COLOR:
        ask_decision(s, s.after[seat], COLOR)
    else:
        s.owed, s.effects, s.skipping = 0, (), False
        next_turn(s, s.after[seat])
