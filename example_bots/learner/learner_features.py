"""What the policy looks at: a few numbers about the situation, and a few about each legal action.

They are worked out from the encoder's observation alone, and name no colour or digit. So what is learnt
about a red 7 holds for a blue 3, and minutes of training do the work of hours.
"""

from collections.abc import Sequence

from arena_sdk.learn import Encoder

ENCODER = Encoder(version=1)
RANKS, COLORED = 13, 52
NUMBER, SKIP, DRAW_TWO, WILD, WILD_FOUR, EXTRA = range(6)
_OTHER_KINDS = ("draw", "pass", "challenge", "accept", "color", "give", "target")
_KINDS = 6 + len(_OTHER_KINDS)
_PLACES = [
    (name, place) for name, part in ENCODER.action_parts.items() for place in range(part.stop - part.start)
]


def one_hot(index: int, size: int) -> list[float]:
    """The last place stands for all larger indices too."""
    row = [0.0] * size
    row[min(index, size - 1)] = 1.0
    return row


class Features:
    def __init__(self, observation: bytes | bytearray) -> None:
        self.seen = seen = {name: observation[part] for name, part in ENCODER.parts.items()}
        hand, counts = seen["hand"], seen["counts"]
        self.suits = [hand[start : start + RANKS] for start in range(0, COLORED, RANKS)]
        self.held = [sum(suit) for suit in self.suits]
        self.size, numbers = sum(hand), sum(sum(suit[:10]) for suit in self.suits)
        others = counts.rstrip(b"\0")
        self.situation = [
            *one_hot(self.size - 1, 5),
            *one_hot(others[0] - 1, 4),
            *one_hot(numbers, 3),
            *(min(self.size, 20) / 8, min(others[0], 20) / 8, min(others[-1], 8) / 4, min(*others, 8) / 4),
            *(hand[COLORED] + sum(hand[COLORED + 2 :]), hand[COLORED + 1]),
            *((sum(self.held) - numbers) / 3, self.held.count(0) / 2),
            any(held and now for held, now in zip(self.held, seen["color"], strict=True)),
            *(len(others) == 1, seen["decision"][1], seen["decision"][6], min(seen["owed"][0], 12) / 4),
        ]

    def rows(self, actions: Sequence[int]) -> list[list[float]]:
        return [self.situation + self._action(*_PLACES[action]) for action in actions]

    def _action(self, name: str, place: int) -> list[float]:
        color = rank = None
        amount = 0.0
        if name == "play":
            color, rank = divmod(place, RANKS)
            kind = NUMBER if rank < 10 else DRAW_TWO if rank == 12 else SKIP
        elif name == "play_wild":
            kind, color = min(WILD + place // 4, EXTRA), place % 4
        else:
            kind = 6 + _OTHER_KINDS.index(name)
            if name == "color":
                color = place
            elif name == "give" and place < COLORED:
                color, rank = divmod(place, RANKS)
            elif name == "target":
                amount = min(self.seen["counts"][place], 12) / 4
        return [*one_hot(kind, _KINDS), amount, *self._color(color), *self._rank(color, rank)]

    def _color(self, color: int | None) -> list[float]:
        if color is None:
            return [0.0] * 8
        held, seen, faces = self.held[color], self.seen, slice(color * RANKS, (color + 1) * RANKS)
        return [
            *(min(held, 8) / 3, held == 0, held == 1, sum(self.suits[color][10:])),
            *(seen["color"][color], seen["lacks"][color]),
            *(sum(seen["discards"][faces]) / 10, min(sum(seen["known"][faces]), 2)),
        ]

    def _rank(self, color: int | None, rank: int | None) -> list[float]:
        if color is None or rank is None:
            return [0.0] * 4
        twins = self.suits[color][rank]
        in_other_colors = sum(self.seen["hand"][rank:COLORED:RANKS]) - twins
        return [
            min(in_other_colors, 2),
            twins - 1,
            sum(self.seen["discards"][rank:COLORED:RANKS]) / 4,
            rank >= 10,
        ]
