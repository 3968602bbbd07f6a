"""Counts what a seat does, for a table that needs no reference."""

from collections import Counter

from arena_sdk.engine import ANSWER, CALL, WILD, WILD_FOUR, State, holds_color, moves


def count_move(counts: Counter[str], state: State, move: int) -> None:
    """`move` is legal, and is about to be made."""
    move, legal = move & ~CALL, state.legal
    if state.decision == ANSWER and moves.CHALLENGE in legal.codes:
        counts["could_challenge"] += 1
        if move == moves.CHALLENGE:
            counts["challenged"] += 1
            counts["challenged_rightly"] += state.bluff
    elif legal.plays and legal.codes[-1] == moves.DRAW:
        counts["could_play"] += 1
        counts["drew_by_choice"] += move == moves.DRAW
    if move < moves.DRAW and move & 0xFF == WILD_FOUR:
        counts["wild_fours"] += 1
        counts["bluffs"] += holds_color(state.hands[state.seat], state.color)


def count_end(counts: Counter[str], state: State, seat: int) -> None:
    counts["games"] += 1
    if seat == state.winner:
        counts["wins"] += 1
    elif hand := state.hands[seat]:
        counts["lost_hands"] += 1
        counts["wilds_left"] += sum(card >= WILD for card in hand)
