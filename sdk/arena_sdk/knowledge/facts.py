"""What one seat knows at one turn, each part worked out when it is first read."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from arena_sdk.engine import CARDS, COLORS, Card, Color, Game, State, log, read_events
from arena_sdk.knowledge.beliefs import believed_hands, check_trust
from arena_sdk.knowledge.past import Sampled
from arena_sdk.knowledge.sampling import Sampler
from arena_sdk.knowledge.watcher import Watcher
from arena_sdk.knowledge.whereabouts import Contradiction

if TYPE_CHECKING:
    from arena_sdk.turn import PackedView


class Facts:
    """It holds only until `watcher` is told more."""

    def __init__(self, watcher: Watcher, view: "PackedView", seen: Sequence[bytes], told: int) -> None:
        """The first `told` of `seen` are the events up to this turn."""
        self.watcher = watcher
        self._view = view
        self._seen, self._told = seen, told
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
    def believed_hands(self) -> list[list[int]]:
        return believed_hands(self.watcher, read_events(log.unpack(b"".join(self._seen[: self._told]))))

    def sample(self, rng: Random, trust: float) -> Game:
        check_trust(trust)
        # With no trust, `rng` gives nothing but the deal: bots' seeded games rest on that.
        s = (trust and rng.random() < trust and self._believed(rng)) or self._certain.sample(rng)
        return Game(s, Sampled(*self._so_far, tuple(s.hands)))

    def _believed(self, rng: Random) -> State | None:
        """None if no deal fits the beliefs."""
        try:
            return self._trusting.sample(rng) if self._trusting else None
        except Contradiction:
            self._trusting = None
            return None

    @cached_property
    def _certain(self) -> Sampler:
        return Sampler(self.watcher, self._view, self.watcher.cards.hands)

    @cached_property
    def _trusting(self) -> Sampler | None:
        return Sampler(self.watcher, self._view, self.believed_hands)

    @cached_property
    def _so_far(self) -> tuple[tuple[bytes, ...], Watcher]:
        """Copies, since a sample may outlive this turn."""
        return tuple(self._seen[: self._told]), self.watcher.copy()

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
