"""Follows a game from its events alone, sharing no code with the engine."""

from collections import Counter
from dataclasses import replace


def as_seen_by(viewer, history):
    """What a person in that chair sees of these events."""
    return tuple(
        event
        if event.seat == viewer or (event.kind, event.target) == ("give", viewer)
        else replace(event, cards=())
        for event in history
        if event.kind != "pass" or event.seat == viewer
    )


def without_runs(events):
    """One entry for each card, since it means nothing where a seat's news cuts a run of draws in two."""
    return [
        (replace(event, cards=(), count=None), event.cards[index : index + 1])
        for event in events
        for index in range(event.count or 1)
    ]


class Onlooker:
    """Keeps the hands, the colour and an account of penalty cards, and asserts that they add up."""

    def __init__(self, rules, seats, penalties):
        self.rules, self.penalties = rules, penalties
        self.hands = [Counter() for _ in range(seats)]
        self.top = self.color = self.bluff = None
        self.due = 0
        self.may_lapse = False

    def follow(self, history):
        for event in history:
            if handle := getattr(self, f"on_{event.kind}", None):
                handle(event)

    def settle(self):
        assert self.due == 0 or self.may_lapse, f"{self.due} penalty cards were never drawn"
        self.due, self.may_lapse = 0, False

    def owe(self, penalty):
        self.due += int(penalty.partition(" ")[2] or 0)

    def note_empty_piles(self):
        self.may_lapse |= sum(hand.total() for hand in self.hands) == len(self.rules.deck) - 1

    def lose(self, seat, card):
        assert self.hands[seat][card] > 0
        self.hands[seat][card] -= 1

    def on_round(self, _):
        self.hands = [Counter() for _ in self.hands]
        self.due = 0

    def on_deal(self, event):
        self.hands[event.seat] = Counter(event.cards)

    on_hand = on_deal

    def on_flip(self, event):
        self.top, self.color = event.card, event.card.color
        self.due = 2 if event.card.symbol == "D" else 0

    def on_color(self, event):
        assert self.color is None
        self.color = event.color

    def on_play(self, event):
        card, hand = event.card, self.hands[event.seat]
        assert card.is_wild or card.color == self.color or card.symbol == self.top.symbol
        assert card.is_wild == (event.color is not None)
        self.lose(event.seat, card)
        self.bluff = any(held.color == self.color for held in hand.elements())
        if event.jump_in:
            assert card == self.top
        elif card.symbol in ("D", "W4"):
            self.due += 2 if card.symbol == "D" else 4
        else:
            self.settle()
        self.top, self.color = card, card.color or event.color
        others = sum(1 for other in self.hands if other is not hand and other.total())
        for extra in self.rules.extra_cards:
            for effect in extra.effects * (extra.symbol == card.symbol):
                for _ in range({"next_draws": 1, "others_draw": others}.get(effect.split()[0], 0)):
                    self.owe(effect)

    def on_draw(self, event):
        if event.reason is None:
            self.settle()
        else:
            self.due -= event.count
            assert self.due >= 0, "more cards were drawn than the penalties come to"
        self.hands[event.seat].update(event.cards)
        self.note_empty_piles()

    def on_challenge(self, event):
        assert event.bluff == self.bluff
        self.due += 0 if event.bluff else 2

    def on_target(self, _):
        self.due += 1

    def on_missed_uno(self, event):
        assert self.hands[event.seat].total() == 1
        self.owe(self.rules.missed_uno)

    def on_fault(self, event):
        self.owe(getattr(self.penalties, event.fault))
        self.note_empty_piles()

    def on_give(self, event):
        self.lose(event.seat, *event.cards)
        self.hands[event.target].update(event.cards)

    def on_forfeit(self, event):
        self.hands[event.seat] = Counter()
        self.may_lapse = True

    def on_out(self, event):
        assert self.hands[event.seat].total() == 0
        # A seat that goes out by a gift takes no part in the card's `others_draw`.
        self.may_lapse |= self.rules.missed_uno == "gifts"
