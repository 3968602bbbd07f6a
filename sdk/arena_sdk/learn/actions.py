"""The numbers of a rule set's faces and moves."""

from collections.abc import Sequence
from functools import lru_cache

from arena_sdk.engine import COLORS, FIRST_EXTRA, WILD, moves, plays_of
from arena_sdk.learn.layout import ACTION_COUNT, ACTIONS, FACES

NO_MOVE = 0
FIRST_TARGET = ACTIONS["target"].start


class Numbering:
    """A target is numbered by its place among `others`: the seats in play, from the next one on."""

    def __init__(self, extras: tuple[int, ...]) -> None:
        cards = [*range(1, FIRST_EXTRA), *extras]
        blanks = [NO_MOVE] * (FACES - len(cards))
        self.face_of = {card: face for face, card in enumerate(cards)}
        self._codes = [
            *plays_of(range(1, WILD)),
            *(play for card in cards[WILD - 1 :] for play in plays_of([card])),
            *blanks * len(COLORS),
            *(moves.DRAW, moves.PASS, moves.CHALLENGE, moves.ACCEPT),
            *(moves.COLOR | color for color in COLORS),
            *(moves.GIVE | card for card in cards),
            *blanks,
        ]
        self._actions = {code: action for action, code in enumerate(self._codes)}

    def action(self, code: int, others: Sequence[int]) -> int:
        return self._actions[code] if code < moves.TARGET else FIRST_TARGET + others.index(code & 0xFF)

    def code(self, action: int, others: Sequence[int]) -> int:
        if not 0 <= action < ACTION_COUNT:
            raise ValueError(f"an action must be from 0 to {ACTION_COUNT - 1}, not {action}")
        place = action - FIRST_TARGET
        if place < 0:
            return self._codes[action]
        return moves.TARGET | others[place] if place < len(others) else NO_MOVE

    def mask(self, legal: Sequence[int], others: Sequence[int]) -> bytearray:
        mask, actions = bytearray(ACTION_COUNT), self._actions
        for code in legal:
            mask[actions[code] if code in actions else self.action(code, others)] = 1
        return mask


numbering = lru_cache(maxsize=64)(Numbering)


@lru_cache(maxsize=1 << 12)
def others_in_order(seat: int, direction: int, playing: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(
        sorted(set(playing) - {seat}, key=lambda other: (other - seat) * direction % moves.MAX_SEATS)
    )
