"""How events change the hands.

`arena.luck` and `arena.record.highlights` have copies in numpy, since they run on every game.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from arena_sdk.engine.cards import Card
from arena_sdk.engine.events import Event, EventKind


def hand_changes(event: Event) -> Iterator[tuple[int, Card | None, int]]:
    """A seat, a card (None if it is hidden), and 1 if the seat gains it or -1 if it loses it."""
    seat, cards = event.seat or 0, event.cards or [None] * (event.count or 0)
    if event.kind is EventKind.PLAY:
        yield seat, event.card, -1
    elif event.kind in (EventKind.DEAL, EventKind.DRAW):
        yield from ((seat, card, 1) for card in cards)
    elif event.kind is EventKind.GIVE:
        for card in cards:
            yield from ((seat, card, -1), (event.target or 0, card, 1))


def follow_hands(events: Iterable[Event], seats: int) -> Iterator[tuple[Event, list[Card]]]:
    """Each event of a whole log, with the sorted hand of its seat just after it."""
    hands = [Counter[Card]() for _ in range(seats)]
    for event in events:
        if event.kind is EventKind.ROUND:
            hands = [Counter() for _ in hands]
        elif event.kind is EventKind.HAND:
            hands[event.seat or 0] = Counter(event.cards)
        for seat, card, change in hand_changes(event):
            hands[seat].update({card: change} if card else {})
        yield event, sorted(hands[event.seat or 0].elements())
