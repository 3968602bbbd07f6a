"""Monte Carlo search on the compiled simulator: tries each move in many games that could be the real one.

The samples believe that a seat which drew had no card that fitted. Every move is tried in the same samples,
so luck cancels out, and after each round the worse half of the moves is dropped. In a playout a seat
chooses from its own hand alone: no plan rests on a card that it could not see.
"""

from math import exp, log
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from arena_sdk import Bot, Color, Move, Turn
from arena_sdk.fast import State, copy, deals, legal, samples, step
from arena_sdk.learn import Encoder
from arena_sdk.testing import load_bot

ENCODER = Encoder(version=1)
PLAY_WILD, DRAW, PASS, CHALLENGE, ACCEPT, NAME_COLOR, GIVE, TARGET = (
    ENCODER.action_parts[kind].start
    for kind in ("play_wild", "draw", "pass", "challenge", "accept", "color", "give", "target")
)
RANKS, SKIP, DRAW_TWO, WILD, WILD_FOUR = 13, 10, 12, 52, 53
"""A coloured face is 13 * colour + rank, and so is the action that plays it."""

# `state.held[seat]` has one bit for each face in that hand.
ONE_COLOR = (1 << RANKS) - 1
ONE_RANK = sum(1 << RANKS * color for color in range(4))
BIT_COUNT = np.array([bits.bit_count() for bits in range(ONE_COLOR + 1)], np.int8)

STAND_IN = load_bot("strategist")()
"""It plays when the deck has extra cards, which the simulator does not know."""


class MonteCarlo(Bot):
    sample_count = 1000
    """For one decision, unless the clock stops it first. With time enough, a seeded game can be repeated."""
    depth = 12
    """The moves of a playout. After them, the hands are weighed."""
    width = 8
    """The most moves that it tries."""
    trust = 0.95
    prior = 0.001
    """One point of `liking`, as a chance to win. It decides where the playouts are too close to tell."""

    @classmethod
    def on_load(cls) -> None:
        """Numba compiles a function at its first call, which must not be on the clock of a move."""
        states = deals(2)
        try_action(states[:1], states[1], int(legal(states[0])[0]), 0, 1)

    def play(self, turn: Turn) -> Move:
        if turn.rules.extra_cards:
            return STAND_IN.play(turn)
        # The reserve and the whole bank are left for a pause that we cannot foresee.
        reserve = min(turn.time_left / 2, 0.05)
        lacks = sum(
            1 << 4 * seat + list(Color).index(color)
            for seat, colors in enumerate(turn.lacks)
            for color in colors
        )
        states = samples(turn, self.sample_count + 1, seed=self.rng.getrandbits(64), trust=self.trust)
        scratch = states[-1]
        likings = {action: liking(scratch, action, lacks) for action in legal(scratch).tolist()}
        actions = sorted(likings, key=likings.__getitem__, reverse=True)[: self.width]
        wins, tried = dict.fromkeys(actions, 0.0), 0
        while len(actions) > 1 and turn.time_left > reserve:
            # The last two moves get all the samples.
            batch = states[tried : self.sample_count // ((len(actions) + 1) // 2)]
            tried += len(batch)
            for action in actions:
                wins[action] += try_action(batch, scratch, action, lacks, self.depth)
            scores = {action: wins[action] + tried * self.prior * likings[action] for action in actions}
            actions = sorted(scores, key=scores.__getitem__, reverse=True)[: (len(actions) + 1) // 2]
        return ENCODER.move(turn, actions[0])


@njit()
def try_action(states: NDArray[Any], state: State, first: int, lacked: int, depth: int) -> float:
    """In how many of `states` the seat to move goes out next, if it begins with `first`.

    Each is played out in `state`. `lacked` has four bits a seat, for the colours that it seems to lack.
    """
    wins = 0.0
    for at in range(len(states)):
        copy(states[at], state)
        me, action, lacks = state.to_move, first, lacked
        for _ in range(depth):
            seat, lacks = state.to_move, noted(state, action, lacks)
            step(state, action)
            if state.to_move < 0 or not state.counts[seat]:
                wins += state.winner == me if state.counts[seat] else seat == me
                break
            action = habit(state, lacks, me)
        else:
            wins += chance(state, me)
    return wins


@njit()
def neighbour(state: State, seat: int, direction: int) -> int:
    while True:
        seat += direction
        seat += state.seats * ((seat < 0) - (seat == state.seats))
        if state.counts[seat]:
            return seat


@njit()
def noted(state: State, action: int, lacks: int) -> int:
    """What the seats seem to lack after this action."""
    if action == DRAW:
        return lacks | 1 << 4 * state.to_move + state.color
    if PLAY_WILD + 4 <= action < DRAW or (action < PLAY_WILD and action % RANKS == DRAW_TWO):
        lacks &= ~(15 << 4 * neighbour(state, state.to_move, state.direction))
    return lacks & ~(1 << 4 * state.to_move + action // RANKS) if action < PLAY_WILD else lacks


@njit()
def habit(state: State, lacks: int, me: int) -> int:
    """How all play in a playout. We always challenge, and expect others to doubt only a larger hand."""
    actions = legal(state)
    best, most = int(actions[0]), -1000
    for at in range(len(actions) if len(actions) > 1 else 0):
        action = int(np.int64(actions[at]))
        value = liking(state, action, lacks)
        if value > most:
            best, most = action, value
    if best == CHALLENGE and state.to_move != me:
        player = neighbour(state, state.to_move, -state.direction)
        best = CHALLENGE if state.counts[player] > 2 else ACCEPT
    return best


@njit()
def liking(state: State, action: int, lacks: int) -> int:
    """How good an action looks to the seat to move, from its own hand and what all can see."""
    seat = state.to_move
    held, size = state.held[seat], state.counts[seat]
    following = neighbour(state, seat, state.direction)
    threat, lacked = state.counts[following], lacks >> 4 * following
    value: int
    if action < PLAY_WILD:
        color, rank = action // RANKS, action % RANKS
        length = BIT_COUNT[held >> RANKS * color & ONE_COLOR]
        bridge = (held ^ 1 << action) >> rank & ONE_RANK != 0  # a way to change colour later
        value = 7 + 2 * length + 5 * (length == 1)
        if rank < SKIP:
            value += 6 * (lacked >> color & 1) - 4 * bridge
        else:  # With two seats it gives us another turn, so a pair of them is worth keeping.
            value += 12 * (threat == 1) + (state.seats == 2) * (-7 if bridge else 6 * (length > 1) - 1)
    elif action < DRAW:
        color, four = (action - PLAY_WILD) % 4, action >= PLAY_WILD + 4
        wilds = state.hands[seat, WILD] + state.hands[seat, WILD_FOUR]
        bluff = four & (size > 3) & (held >> RANKS * state.color & ONE_COLOR != 0)
        value = 5 * BIT_COUNT[held >> RANKS * color & ONE_COLOR] - 3 * (color == state.color) - 12 * bluff
        value += 2 * (lacked >> color & 1) + 10 * (size - wilds <= 1) - 3 * (size - wilds) + 8 * (wilds > 1)
        value += 9 * (threat == 1) + (3 + 5 * four) * (threat <= 2) - 6 * (threat >= 5)
    elif action < NAME_COLOR:
        value = 3 if action <= PASS else -9 if action == CHALLENGE else -10
    elif action < GIVE:
        value = 5 * BIT_COUNT[held >> RANKS * (action - NAME_COLOR) & ONE_COLOR]
    elif action < TARGET:
        value = -20 * (action - GIVE >= WILD)
    else:
        for _ in range(action - TARGET):
            following = neighbour(state, following, state.direction)
        value = -5 * state.counts[following]
    return value


@njit()
def chance(state: State, me: int) -> float:
    """Roughly the chance that `me` goes out next. The weights were fitted to games played by `habit`."""
    mine = total = 0.0
    for seat in range(state.seats):
        size = state.counts[seat]
        if not size:
            continue
        fours = state.hands[seat, WILD_FOUR]
        wilds, skips = state.hands[seat, WILD] + fours, 0
        for color in range(4):
            for rank in range(SKIP, RANKS):
                skips += state.hands[seat, RANKS * color + rank]
        fits = state.held[seat] >> RANKS * state.color & ONE_COLOR != 0
        worth = (1.4 * fits + 0.5 * (seat == state.to_move)) / size
        if state.seats == 2:
            worth += 1.9 * wilds / size + 0.8 * fours + 0.17 * skips - 1.25 * log(1 + size - wilds - skips)
        else:
            worth += 2.8 * wilds / size + 0.3 * fours - log(size)
        total += exp(worth)
        mine += exp(worth) * (seat == me)
    return mine / total
