"""The numbers of faces, colours, actions and decisions. They are the encoder's."""

import numpy as np

from arena_sdk import engine
from arena_sdk.engine import SYMBOLS, Rules
from arena_sdk.learn.layout import ACTIONS

RANKS = len(SYMBOLS)
SKIP, REVERSE, DRAW_TWO = (SYMBOLS.index(symbol) for symbol in "SRD")
WILD, WILD_FOUR = engine.WILD - 1, engine.WILD_FOUR - 1
"""A face is 13 * colour + rank, and then come these two. It is the engine's code less one."""
FACES = WILD_FOUR + 1
NO_COLOR = 4
"""That of a wild card, and the current one until a wild first card has been given its colour."""

COLOR_OF = np.array([min(face // RANKS, NO_COLOR) for face in range(FACES)])
RANK_OF = np.array([face % RANKS if face < WILD else face for face in range(FACES)])
POINTS = np.array([Rules().points_by_code[face + 1] for face in range(FACES)])
DECK = np.frombuffer(Rules().deck_codes, np.int8) - 1

# A set of faces is a number with one bit for each.
COLORED = (1 << WILD) - 1
WILDS = 3 << WILD
OF_COLOR = np.array([sum(1 << int(face) for face in np.flatnonzero(color == COLOR_OF)) for color in range(5)])
OF_RANK = np.array([sum(1 << int(face) for face in np.flatnonzero(rank == RANK_OF)) for rank in RANK_OF])
"""By face, all the faces that have its rank."""

PLAY_WILD, DRAW, PASS, CHALLENGE, ACCEPT, NAME_COLOR, GIVE, TARGET = (
    int(ACTIONS[kind].start)
    for kind in ("play_wild", "draw", "pass", "challenge", "accept", "color", "give", "target")
)
"""The first action of each kind. Below `PLAY_WILD`, an action plays the face of that number."""

TURN, DRAWN, ANSWER, COLOR, GIFT, JUMP_IN, SWAP = range(7)
"""Decisions, in the order of `Decision`."""
NOBODY = -1
