"""What one seat knows at one turn, each part worked out when it is first read."""

from functools import cached_property
from typing import TYPE_CHECKING

from arena_sdk.engine import CARDS, COLORS, Card, Color
from arena_sdk.knowledge.sampling import Sampler
from arena_sdk.knowledge.watcher import Watcher

if TYPE_CHECKING:
    from arena_sdk.turn import PackedView


class Facts:
    """It holds only until `watcher` is told more."""

    def __init__(self, watcher: Watcher, view: "PackedView") -> None:
        self.watcher = watcher
        self._view = view
        self._held, self._in_doubt = watcher.cards.known()

    @cached_property
    def unseen(self) -> tuple[Card, ...]:
        return self.watcher.deck.cards_in(self._in_doubt)

    @cached_property
    def known(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(map(self.watcher.deck.cards_in, self._held))

    @cached_property
    def discards(self) -> tuple[Card, ...]:
        return tuple(map(self.watcher.deck.card_at, self.watcher.cards.played[:-1]))

    @cached_property
    def lacks(self) -> tuple[tuple[Color, ...], ...]:
        masks = self.watcher.deck.color
        return tuple(
            tuple([color for color in COLORS.values() if color in lacked and not held & masks[color]])
            for lacked, held in zip(self.watcher.lacks, self._held, strict=True)
        )

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.watcher, self._view)

    def disagreement(self) -> str | None:
        """How the history, if it was written by hand, fails to lead to the position."""
        cards, view = self.watcher.cards, self._view
        hand = sorted(CARDS[code] for code in view.hand)
        told = {
            "the counts": ([len(places) for places in cards.hands], list(view.counts)),
            "the hand": (list(self.known[self.watcher.seat]), hand),
            "the top card": (cards.played and self.watcher.deck.card_at(cards.played[-1]), CARDS[view.top]),
            "the colour": (self.watcher.color, COLORS.get(view.color)),
        }
        for what, (result, position) in told.items():
            if result != position:
                return f"it leads to {what} {result}, and the position has {position}"
        return None
