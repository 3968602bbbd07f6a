"""Says which rule an illegal move breaks."""

from arena_sdk.engine import moves
from arena_sdk.engine.cards import CARDS, COLORS, WILD_FOUR
from arena_sdk.engine.choices import bluff_barred
from arena_sdk.engine.moves import CALL, MOVES, Move, MoveKind
from arena_sdk.engine.state import ANSWER, COLOR, DRAWN, GIFT, JUMP_IN, ORDER, PEEK, SWAP, TURN, State

_ASKED = {
    TURN: "on its turn a seat must play a playable card, or draw",
    DRAWN: "after a draw, only the drawn card can be played",
    ANSWER: "the seat must answer the draw card",
    COLOR: "the seat must first name the colour for the wild first card",
    GIFT: "the seat must give a card to the one that did not call UNO",
    JUMP_IN: "the seat may only jump in with a card identical to the top card, or pass",
    SWAP: "the seat must name another seat in play to swap hands with",
    ORDER: "the seat may name another seat in play to draw a card",
    PEEK: "the seat must name another seat in play, to see its hand",
}


def why_illegal(s: State, code: int) -> str:
    if s.places is not None:
        return "the game is over"
    move = MOVES.get(code & ~CALL)
    if move is None:
        return "the answer is not a move"
    return f"{move} is not legal: {broken_rule(s, move)}. Legal: {' '.join(map(str, s.legal.moves))}"


def broken_rule(s: State, move: Move) -> str:
    hand = s.hands[s.seat]
    if move.card and move.card.code not in hand:
        return f"seat {s.seat} holds no {move.card}"
    if s.decision == TURN and move.code == moves.DRAW:
        return "under draw_when: no_match, a seat that can play a coloured card may not draw"
    if s.decision == DRAWN and move.code == moves.PASS:
        return "under play_drawn: must, a playable drawn card must be played"
    if move.kind is MoveKind.PLAY and s.decision in (TURN, ANSWER):
        if move.code & 0xFF == WILD_FOUR and bluff_barred(s, hand):
            return "under wild_four: strict, it cannot be played while holding the current colour"
        if s.decision == ANSWER:
            return f"under stacking: {s.rules.stacking}, it cannot be stacked on {CARDS[s.top]}"
        return (
            f"it matches neither the top card, {CARDS[s.top]}, nor the colour {COLORS[s.color].name.lower()}"
        )
    return _ASKED[s.decision]
