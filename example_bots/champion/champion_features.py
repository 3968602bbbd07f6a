"""Describes each legal action by the position that it leaves, in terms that name no colour and no number.

So what is learnt about red holds for green too. In every array here, the last axis runs over the decisions or
over their actions, since numpy is slow along short rows. Only whole numbers are summed, so the features are
the same on every machine.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena_sdk import Rules
from arena_sdk.learn import Encoder

Array = NDArray[Any]

ENCODER = Encoder(version=2)
FIRST = {kind: actions.start for kind, actions in ENCODER.action_parts.items()}
SKIP, REVERSE, DRAW_TWO, WILD, WILD_FOUR = range(10, 15)
"""Ranks. An extra card counts as a Wild."""
COLORS, RANKS = np.arange(4, dtype=np.int8)[:, None], np.arange(15, dtype=np.int8)[:, None]
COPIES = np.array([1] + [2] * 12, np.int8)[:, None]

# By action: the rank that it plays and the colour that it puts in force, or -1.
RANK_OF, COLOR_OF = np.full((2, ENCODER.actions), -1, np.int8)
RANK_OF[: FIRST["draw"]] = [*range(13)] * 4 + [WILD] * 4 + [WILD_FOUR] * 4 + [WILD] * 16
COLOR_OF[: FIRST["draw"]] = [color for color in range(4) for _ in range(13)] + [0, 1, 2, 3] * 6
COLOR_OF[ENCODER.action_parts["color"]] = range(4)


def total(values: Array, axis: int | tuple[int, ...] = 0) -> Array:
    return np.asarray(values.sum(axis, dtype=np.float32 if values.dtype.kind == "f" else np.int8))


def levels(count: Array, *limits: int) -> list[Array]:
    """A few cards more or less matter most in a small hand."""
    return [count.clip(max=20) * np.float32(0.125), *(count <= limit for limit in limits)]


def chance_of_none(expected: Array) -> Array:
    return np.asarray(np.exp(-expected, dtype=np.float64))


def pick(values: Array, index: Array) -> Array:
    """From each column, the value in the row that `index` gives."""
    return np.asarray(values[index, np.arange(len(index))])


class Position:
    """What the seat knows at each of many decisions."""

    def __init__(self, observations: Array) -> None:
        columns = np.minimum(observations, 127).view(np.int8).T.copy()
        part = {name: columns[numbers] for name, numbers in ENCODER.parts.items()}
        self.decision, self.owed, self.counts = part["decision"], part["owed"][0], part["counts"]
        self.color, self.color_before = part["color"], part["color_before"]
        self.hand, self.wilds = self._split(part["hand"])
        self.known, self.known_wilds = self._split(part["known"])
        top, top_wilds = self._split(part["top"])
        self.top_rank = total(np.concatenate([total(top), top_wilds]) * RANKS)
        gone, gone_wilds = self._split(part["hand"] + part["top"] + part["discards"])
        self.unseen, self.unseen_wilds = (COPIES - gone).clip(0), (4 - gone_wilds).clip(0)
        self.pool = np.maximum(total(self.unseen, (0, 1)) + total(self.unseen_wilds), 1).astype(np.float32)

        self.rivals = total(self.counts > 0)
        self.may_hold = part["may_hold"].reshape(10, 4, -1)
        self.habits = part["habits"].reshape(10, 6, -1)
        self.lacks = part["lacks"][:4]
        self.moves = part["history"].reshape(8, 22, -1)
        # Over `pool`: how many of each face the next seat is expected to hold, if it draws only when it must.
        places = np.minimum(self.may_hold[1, :, None], part["may_hold_ranks"])
        self.expected = self.unseen * places.astype(np.float32)

    @staticmethod
    def _split(faces: Array) -> tuple[Array, Array]:
        """The coloured cards by colour and rank, and the two kinds of wild card."""
        return faces[:52].reshape(4, 13, -1), np.stack([faces[52] + total(faces[54:]), faces[53]])

    def of_rival(self, values: Array, place: Array) -> Array:
        """From an array by seat, those of the one at that place, where 0 is this seat."""
        return np.asarray(values[place, :, np.arange(len(place))].T)

    def situation(self, rules: Rules) -> list[Array]:
        """The features that all actions of a decision share."""
        last, own = pick(self.counts, self.rivals - 1), np.float32(1)
        draws, plays, wilds, challenges, accepts = self.habits[1, :5]
        theirs = self.of_rival(self.habits, self.rivals)
        could_bluff = total(self.of_rival(self.may_hold, self.rivals) * self.color_before)
        fitting = total(total(self.unseen, 1) * self.color_before) / self.pool
        narrowed = np.sort(self.may_hold[1], axis=0)
        options = rules.seven_zero, rules.stacking != "none", rules.draw_until_playable
        return [
            *self.decision[1:3],
            total(self.decision[3:]),
            self.owed * np.float32(0.25),
            *(np.full(len(last), option) for option in (*options, rules.wild_four == "challenge")),
            *(self.rivals == 1, self.rivals == 2),
            *levels(self.counts[0], 1, 2, 3, 5),
            *levels(last, 1, 2),
            *levels(np.where(self.counts > 0, self.counts, 127).min(0), 1, 2, 3),
            *(count / (own + draws + plays + wilds) for count in (draws, wilds, 4 * own)),
            *(count.clip(max=2) for count in (wilds, challenges, accepts, theirs[5], self.habits[0, 5])),
            *(self.unseen_wilds * 8 / self.pool),
            self.pool / 100,
            # Cards that were kept through draws on several colours are likely to be wild.
            *((self.counts[0] - cards).clip(0, 2) for cards in (narrowed.sum(0), narrowed[3], narrowed[2])),
            total(self.known_wilds).clip(max=2),
            *(could_bluff == 0, 1 - chance_of_none(could_bluff * fitting)),
            total(total(self.known, 1) * self.color_before) > 0,
            total(self.may_hold[0] * self.color) == 0,
            total(self.may_hold[0] * self.color).clip(max=4) * np.float32(0.25),
            *(self.moves[:2, 21] * self.moves[:2, 1]),
        ]

    def by_color(self) -> list[Array]:
        """What the cards and the next seat's latest moves say about each colour."""
        theirs, colors = self.moves[:, 1:2], self.moves[:, 2:6]
        played, wild = theirs * (1 - self.moves[:, 21:]), self.moves[:, 19:20] + self.moves[:, 20:21]
        return [
            (total(self.expected, 1) / self.pool).clip(max=3),
            total(self.unseen, 1) * 4 / self.pool,
            self.lacks,
            total(self.known, 1).clip(max=2),
            total(played * colors) * np.float32(0.5),
            total(played * wild * colors) > 0,
            total(played[:-1] * colors[1:] * (1 - colors[:-1])) > 0,  # It changed from this colour.
        ]


class Choices:
    """The legal actions of many decisions, one after another."""

    def __init__(self, observations: Array, masks: Array, rules: Rules) -> None:
        self.decisions, self.actions = np.divmod(np.flatnonzero(masks.view(bool)), ENCODER.actions)
        self.starts = self.decisions.searchsorted(np.arange(len(masks)))
        at = self._at = Position(observations)
        rank, named = RANK_OF[self.actions], COLOR_OF[self.actions]
        self._played, before = rank == RANKS, self._each(at.color).view(bool)
        self._color = np.where(named < 0, before, named == COLORS)
        self.rank = np.where(rank < 0, self._each(at.top_rank), rank) == RANKS[:13]
        self._hand = self._each(at.hand) - (self._color[:, None] & self._played[:13])
        self._wilds = self._each(at.wilds) - self._played[13:]
        self._lengths = total(self._hand, 1)
        weight = self._color * 2**12 + self._lengths.astype(np.int16) * 2 + before
        self.order = np.argsort(-weight, axis=0, kind="stable")
        """The colour in force after the action, and then the others by our number of cards."""

        colors = np.concatenate([self._own_colors(), self._each(np.array(at.by_color(), np.float32))])
        flat = self.order * len(rank) + np.arange(len(rank))
        shared = self._each(np.array(at.situation(rules), np.float32))
        others = [*self._kind(before), *self._own_hand(), *self._run_of_skips(), *self._replies()]
        parts = [shared, np.array(others, np.float32), *colors.reshape(len(colors), -1).take(flat, axis=1)]
        self.features: Array = np.concatenate(parts)

    def _each(self, values: Array) -> Array:
        """From a column for each decision to one for each action."""
        return values.take(self.decisions, axis=-1)

    def _kind(self, before: Array) -> list[Array]:
        at, actions = self._at, self.actions
        place = (actions - FIRST["target"]).clip(-1, 8)
        return [
            *self._played[[0, 7, SKIP, REVERSE, DRAW_TWO, WILD, WILD_FOUR]],
            *(actions == FIRST[kind] for kind in ("draw", "pass", "challenge", "accept")),
            (place >= 0) * at.counts[place, self.decisions] * np.float32(0.25),
            total(self._color & before),
            self._played[WILD_FOUR] & (total(self._lengths * before) > 0),
        ]

    def _own_colors(self) -> Array:
        held = self._hand > 0
        bridges, half = held & (total(held) > 1), np.float32(0.5)
        skips = self._hand[:, SKIP] + self._hand[:, REVERSE]
        rows = [self._lengths * half, self._lengths > 0, skips, self._hand[:, DRAW_TWO]]
        rows += [total(bridges[:, :SKIP], 1), total(bridges[:, SKIP:], 1), total(held & self.rank, 1)]
        return np.array(rows, np.float32)

    def _own_hand(self) -> list[Array]:
        colored = total(self._lengths)
        return [
            *levels(colored + total(self._wilds), 0, 1, 2, 3, 5),
            *(colored <= limit for limit in (0, 1, 2)),
            *self._wilds,
            total(self._wilds) > 0,
            total(self._hand > 1, (0, 1)) * np.float32(0.5),
        ]

    def _run_of_skips(self) -> list[Array]:
        """In a duel each action card gives another turn. Those linked by colour or rank can make one run."""
        cards, fours = self._hand[:, SKIP:], self._wilds[1]
        colors, ranks = self._color | (fours > 0), self.rank[SKIP:]
        for _ in range(3):
            linked = (cards > 0) & (colors[:, None] | ranks)
            colors, ranks = colors | linked.any(1), ranks | linked.any(0)
        run = total(cards * linked, (0, 1)) + fours
        left = total(self._lengths) + self._wilds[0] + fours - run
        ending = total(total(self._hand[:, :SKIP], 1) * colors) + self._wilds[0]
        return [run * np.float32(0.5), left <= (ending > 0), left <= 1 + (ending > 0)]

    def _replies(self) -> list[Array]:
        """How well the next seat could follow, and a card from the pile, and the seat that moves next."""
        at, rivals, pool = self._at, self._each(self._at.rivals), self._each(self._at.pool)
        by_rank = total(self._each(total(at.expected)) * self.rank) / pool
        by_color = total(self._each(total(at.expected, 1)) * self._color) / pool
        attacks = total(self._each(total(at.expected[:, SKIP:], 1)) * self._color) / pool
        unseen = total(self._each(total(at.unseen)) * self.rank) / pool
        known = total(self._each(total(at.known)) * self.rank)
        skips = self._played[SKIP] | self._played[DRAW_TWO] | self._played[WILD_FOUR]
        place = np.where(self._played[REVERSE], rivals, 1 + (skips & (rivals > 1)))
        may_hold = at.may_hold[place, self._color.argmax(0), self.decisions]
        return [
            *(by_rank, attacks, chance_of_none(by_rank + by_color), 10 * unseen, known > 0),
            *levels(at.counts[place - 1, self.decisions], 1, 2),
            *levels(may_hold, 0),
        ]
