"""The example bots `tactician` and `strategist` for the simulator, and looser variants of them.

`strategist` here remembers only which colours the others drew on, and neither chooses its gifts.
"""

from typing import Annotated, Protocol

import numpy as np

from arena_sdk.fast import State, below, legal, random_action
from arena_sdk.fast.compiler import Array, record_type
from arena_sdk.fast.intrinsics import bit_count, lowest_bit
from arena_sdk.fast.numbers import (
    ACCEPT,
    ANSWER,
    CHALLENGE,
    COLOR,
    COLOR_OF,
    COLORED,
    DRAW,
    DRAW_TWO,
    DRAWN,
    NAME_COLOR,
    OF_COLOR,
    OF_RANK,
    PLAY_WILD,
    RANK_OF,
    REVERSE,
    SKIP,
    SWAP,
    TARGET,
    WILD,
    WILD_FOUR,
    WILDS,
)
from arena_sdk.fast.state import after
from benchmarks._fit_luck import compiled

RANDOM, TACTICIAN, STRATEGIST = range(3)
TIPS = 6
_MOVES_AGAIN = int(OF_RANK[SKIP] | OF_RANK[REVERSE] | OF_RANK[DRAW_TWO]) | 1 << WILD_FOUR
_NEAR_END = np.array([8, 12, 7, 4, 2, 0])


class Player(Protocol):
    """One seat's bot, and what it remembers."""

    bot: int
    noise: int
    """Up to this much is added to each move's score."""
    challenges: int
    """The percentage of Wild Draw Fours that it challenges, or -1 to judge as its bot does."""
    tips: Annotated[Array, np.float64, TIPS]
    """The weight of each of `strategist`'s tips."""
    next_lacks: int
    """The colours that the next seat has lacked, as a bit mask."""
    trusts: bool
    """Whether the previous seat had lacked the colour that its card covered."""


PLAYER = record_type(Player)


@compiled
def _count(s: State, faces: int) -> int:
    """How many of these the seat to move holds."""
    count, faces = 0, faces & s.held[s.to_move]
    while faces:
        count += s.hands[s.to_move, lowest_bit(faces)]
        faces &= faces - 1
    return count


@compiled
def _before(s: State, seat: int) -> int:
    other = seat
    while after(s, other) != seat:
        other = after(s, other)
    return other


@compiled
def _runs_out(s: State, face: int, color: int, left: int) -> bool:
    """Whether `face`, and then skip after skip, can empty a hand of `left` more cards."""
    if not left or not _MOVES_AGAIN >> face & 1:
        return not left
    hand, found = s.hands[s.to_move], False
    hand[face] -= 1
    faces = s.held[s.to_move] & (OF_COLOR[color] | OF_RANK[face] | WILDS if color < 4 else -1)
    while faces and not found:
        other = lowest_bit(faces)
        found = hand[other] > 0 and _runs_out(s, other, COLOR_OF[other], left - 1)
        faces &= faces - 1
    hand[face] += 1
    return found


@compiled
def _wins_at_once(s: State, face: int, color: int) -> bool:
    left = s.counts[s.to_move] - 1
    possible = bit_count(s.playing) == 2 and left < 8 and _count(s, ~_MOVES_AGAIN) <= 1
    return not left or (possible and _runs_out(s, face, color, left))


@compiled
def _traded_for(s: State, face: int) -> int:
    """The size of the hand that this card brings under `seven_zero`, or 0."""
    if not s.seven_zero or (RANK_OF[face] != 0 and RANK_OF[face] != 7):
        return 0
    size: int = s.counts[_before(s, s.to_move)]
    for seat in range(s.seats):
        if RANK_OF[face] and seat != s.to_move and s.counts[seat]:
            size = min(size, s.counts[seat])
    return size


@compiled
def _tactician(s: State, face: int, color: int) -> float:
    same_color, threat = _count(s, OF_COLOR[color]), s.counts[after(s, s.to_move)]
    if _wins_at_once(s, face, COLOR_OF[face]):
        return 100.0 + same_color * (face >= WILD)
    if face >= WILD:
        attack = face == WILD_FOUR and threat <= 2
        return float(1.5 * same_color - 4 + 4 * (_count(s, COLORED) <= 1) + 6 * (threat == 1) + 6 * attack)
    size = _traded_for(s, face)
    if size:
        return 12.0 if s.counts[s.to_move] - 1 > size else 1.0
    bridges = _count(s, OF_RANK[face] & ~OF_COLOR[color])
    if RANK_OF[face] < SKIP:
        return 8 - 1.5 * bridges
    score: float = 6.0 + 4 * (bridges > 0 or same_color > 1) - 5 * (bridges > 0) + 5 * (threat == 1)
    return score


@compiled
def _followers(s: State, face: int) -> float:
    """The share of the unseen cards that could follow `face`."""
    faces = OF_COLOR[COLOR_OF[face]] | OF_RANK[face]
    count = 25 + 3 * (2 if RANK_OF[face] else 1) - _count(s, faces) - (faces >> s.top & 1)
    for place in range(s.discards_size):
        count -= faces >> s.discards[place] & 1
    return float(count / max(107 - s.discards_size - s.counts[s.to_move], 1))


@compiled
def _strategist_wild(s: State, me: Player, face: int, color: int) -> float:
    threat, colored = s.counts[after(s, s.to_move)], _count(s, COLORED)
    longest = colors = 0
    for each in range(4):
        longest = max(longest, _count(s, OF_COLOR[each]))
        colors += s.held[s.to_move] & OF_COLOR[each] != 0
    four = face == WILD_FOUR
    attack = (40 if four else 21) if threat == 1 else 10 * (threat == 2 and four)
    keep = 4 * longest - 5.5 * colors + _NEAR_END[min(colored, 5)] + 9 * (_count(s, WILDS) > 1)
    keep -= 6 * (threat >= 6) + 6 * (s.allowed[0] & COLORED != 0) + 3 * four + 10
    tips = me.tips[0] * attack + me.tips[4] * 2 * (me.next_lacks >> color & 1) + me.tips[5] * keep
    return float(10 + 4 * (_count(s, OF_COLOR[color]) - longest) - 4 * (color == s.color) + tips)


@compiled
def _strategist(s: State, me: Player, face: int, color: int) -> float:
    if _wins_at_once(s, face, color):
        return 1000.0
    if face >= WILD:
        return _strategist_wild(s, me, face, color)
    threat, duel, rank = s.counts[after(s, s.to_move)], bit_count(s.playing) == 2, RANK_OF[face]
    same_color, bridges = _count(s, OF_COLOR[color]), _count(s, OF_RANK[face] & ~OF_COLOR[color])
    score = 10 + 5 * (same_color == 1) + me.tips[2] * 0.5 * (same_color - 1)
    size = _traded_for(s, face)
    if size:
        score += 5 * (s.counts[s.to_move] - 1 - size)
    if rank < SKIP:
        unlikely = 21 - 70 * _followers(s, face) + 6 * (me.next_lacks >> color & 1)
        score += me.tips[3] * 6 * (bridges >= 2) + me.tips[4] * (1 + (threat <= 2)) * unlikely
        return float(score - 4 * bridges)
    two = rank == DRAW_TWO
    score += me.tips[0] * ((23 if two else 12) if threat == 1 else 10 * (threat == 2 and two))
    score += me.tips[1] * (-2 - 15 * (duel and bridges > 0))
    follow_up = duel and (same_color > 1 or bridges > 0)
    return float(score + 2 * two + 10 * follow_up)


@compiled
def _score(s: State, me: Player, action: int) -> float:
    if action < DRAW:
        face = action if action < PLAY_WILD else WILD + (action - PLAY_WILD >> 2)
        color = COLOR_OF[face] if face < WILD else action - PLAY_WILD & 3
        return _tactician(s, face, color) if me.bot == TACTICIAN else _strategist(s, me, face, color)
    if s.decision == COLOR:
        return float(_count(s, OF_COLOR[action - NAME_COLOR]))
    if s.decision == SWAP:
        target = after(s, s.to_move)
        for _ in range(action - TARGET):
            target = after(s, target)
        return -float(s.counts[target])
    if s.decision == ANSWER or s.draw_until_playable:
        return -100.0
    if me.bot == STRATEGIST and bit_count(s.playing) == 2 and s.decision <= DRAWN:
        return float(7 * (me.next_lacks >> s.color & 1) + 5 * (s.decision == DRAWN))
    return 0.0


@compiled
def _challenges(s: State, me: Player) -> bool:
    if me.challenges >= 0:
        return below(s, 100) < me.challenges
    return s.counts[s.player] > 2 if me.bot == TACTICIAN else not me.trusts


@compiled
def choose(s: State, me: Player) -> int:
    if me.bot == RANDOM:
        return random_action(s)
    if s.decision == ANSWER and not s.allowed[0]:
        return CHALLENGE if s.top == WILD_FOUR and s.challenges and _challenges(s, me) else ACCEPT
    best, best_score = 0, -np.inf
    for action in legal(s):
        score = _score(s, me, action) + (me.noise * below(s, 1000) / 1000 if me.noise else 0)
        if score > best_score:
            best, best_score = action, score
    return best
