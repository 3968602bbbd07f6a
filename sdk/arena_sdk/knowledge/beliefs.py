"""What the hands lack, if a seat draws only when no coloured card of its own fits."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from arena_sdk.engine import Event, EventKind
from arena_sdk.knowledge.watcher import Watcher


def check_trust(trust: float) -> None:
    if not 0 <= trust <= 1:
        raise ValueError(f"trust must be from 0 to 1, not {trust}")


def believed_hands(watcher: Watcher, history: Sequence[Event]) -> list[list[int]]:
    """By seat, the mask of the cards that can lie in each place, less those that it would have played."""
    lacking = _lacking(watcher, _this_round(history))
    return [_narrowed(hand, lacking[seat]) for seat, hand in enumerate(watcher.cards.hands)]


def _this_round(history: Sequence[Event]) -> Sequence[Event]:
    starts = (at for at in reversed(range(len(history))) if history[at].kind is EventKind.ROUND)
    return history[next(starts, 0) :]


def _lacking(watcher: Watcher, events: Sequence[Any]) -> defaultdict[int, list[int]]:
    """By seat, what each of its newest cards is not, oldest first. The first stands for all before it."""
    deck, fitting, drawer = watcher.deck, 0, None
    hands: defaultdict[int, list[int]] = defaultdict(lambda: [0])
    for event in events:
        kind, seat = event.kind, event.seat
        if kind is EventKind.DRAW and not event.reason:
            drawn = [0 if watcher.rules.play_drawn == "never" else fitting] * event.count
            hands[seat] = [mask | fitting for mask in hands[seat]] + drawn
            drawer = seat
            continue
        if kind is EventKind.PLAY and seat == drawer:
            hands[seat].pop()
        elif kind is EventKind.PLAY:
            hands[seat] = _without(hands[seat], deck.face[event.card])
        elif kind in (EventKind.DRAW, EventKind.GIVE):
            hands[seat if kind is EventKind.DRAW else event.target] += [0] * event.count
        elif kind is EventKind.SWAP:
            hands[seat], hands[event.target] = hands[event.target], hands[seat]
        elif kind in (EventKind.ROTATE, EventKind.SHUFFLE_HANDS):
            hands.clear()
        if kind in (EventKind.PLAY, EventKind.FLIP, EventKind.COLOR):
            card = event.card
            fitting = deck.color[event.color] if event.color else 0
            fitting |= deck.color[card.color] | deck.symbol[card.symbol] if card and card.color else 0
        if kind is not EventKind.REFILL:
            drawer = None
    return hands


def _without(hand: list[int], card: int) -> list[int]:
    """The oldest place that can have held `card` goes. If none can, the seat's draws told us nothing."""
    for at, mask in enumerate(hand):
        if not mask & card:
            return hand[:at] + hand[at + 1 :] if at else hand
    return [0]


def _narrowed(places: list[int], lacking: list[int]) -> list[int]:
    """Where certainty and belief disagree about a place, certainty holds."""
    lacking = lacking[:1] * len(places) + lacking
    return [
        place & ~mask or place
        for place, mask in zip(places, lacking[len(lacking) - len(places) :], strict=True)
    ]
