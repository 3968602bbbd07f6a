"""A game's turns as one seat was shown them, rebuilt from its events. It needs no seed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from arena.record.game import Record
from arena.record.packing import unpack_events
from arena.text import plural
from arena_sdk.bot import Bot
from arena_sdk.engine import MOVES, Decision, Move, Penalties, Rules, State, Table, begin_game, log
from arena_sdk.player import Player
from arena_sdk.turn import Turn

_QUESTIONS = {
    Decision.TURN: "play a card, or draw",
    Decision.DRAWN: "play the card just drawn, or keep it",
    Decision.ANSWER: "answer the draw card",
    Decision.COLOR: "name the colour for the wild first card",
    Decision.GIFT: "give a card to the seat that did not call UNO",
    Decision.JUMP_IN: "jump in with a card identical to the top card, or pass",
    Decision.SWAP: "choose whom to swap hands with",
    Decision.ORDER: "choose who must draw a card",
    Decision.PEEK: "choose whose hand to see",
}


class Asked(NamedTuple):
    turn: Turn
    move: Move | None
    """None for a fault."""


def turns_of(record: Record, seat: int, rules: Rules, penalties: Penalties) -> list[Asked]:
    """Turn 1 is first. Raises ValueError if the rules do not lead to the record's events."""
    if not record.played:
        return []
    events, seats = unpack_events(record.events), len(record.seating)
    table = Table(begin_game(_ReplayedState(rules, seats, events)), penalties)
    player = Player(Bot, seat, seats, rules, 0)
    turns = [
        Asked(Turn(player, view, 0.0, 0.0), MOVES.get(move or 0))
        for asked, view, move in table.retrace(events)
        if asked == seat
    ]
    if table.state.log != list(events):
        raise ValueError("its events do not follow from its rules")
    return turns


def describe_position(turn: Turn, names: Sequence[str]) -> dict[str, str]:
    """Labels with their values. `names` are by seat."""
    seats = len(names)
    following = [(turn.seat + step * turn.direction) % seats for step in range(1, seats)]
    others = [f"{names[seat]} has {plural(turn.counts[seat], 'card')}" for seat in following]
    named = f", and the colour is {turn.color.name.lower()}" if turn.top.is_wild and turn.color else ""
    return {
        "top": f"{turn.top}{named}" + f", with {turn.owed} to draw" * bool(turn.owed),
        "hand": " ".join(map(str, sorted(turn.hand))),
        "others": ", then ".join(others),
        "asked to": _QUESTIONS[turn.decision],
        "legal": " ".join(map(str, turn.legal)),
    }


class _ReplayedState(State):
    """Each shuffle puts first the cards that the events go on to show. The others were never seen."""

    def __init__(self, rules: Rules, seats: int, events: Sequence[int]) -> None:
        super().__init__(rules, b"", [b""] * seats, (0,) * seats)
        self._events = events

    def shuffle(self, cards: bytes) -> bytes:
        shown = bytes(_shown_from(self._events[len(self.log) :]))[: len(cards)]
        unseen = Counter(cards) - Counter(shown)
        return (shown + bytes(unseen.elements()))[: len(cards)]


def _shown_from(events: Sequence[int]) -> Iterator[int]:
    """The order of the cards that were shuffled just before these events, as far as it is known."""
    first = log.parts(events[0])[0] if events else None
    dealt = defaultdict(list)
    if first in (log.CUT, log.DEAL, log.HAND):
        for _, seat, card, _ in takewhile(lambda parts: parts[0] == first, map(log.parts, events)):
            dealt[0 if first == log.CUT else seat].append(card)
        yield from (card for one_each in zip_longest(*dealt.values()) for card in one_each if card)
    if first in (log.DEAL, log.FLIP, log.REFILL):
        start = sum(map(len, dealt.values()))
        for at, (kind, _, card, _) in enumerate(map(log.parts, events[start:])):
            if at and kind in (log.FLIP, log.REFILL, log.ROUND):
                return
            if kind in (log.FLIP, log.DRAW, log.TAKE):
                yield card
