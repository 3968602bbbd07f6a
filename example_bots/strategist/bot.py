"""Scores each move by some groundwork and six classic tips. To switch one off, take it out of `tips`."""

from collections import Counter
from collections.abc import Callable

from arena_sdk import Bot, Card, Color, Decision, Move, MoveKind, Turn

CHALLENGE = Move.parse("challenge")


class Position:
    """What the tips look at, worked out once a turn."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.hand = turn.hand
        self.colors = Counter(card.color for card in self.hand if card.color)
        self.longest = max(self.colors.values(), default=0)
        self.wilds = len(self.hand) - self.colors.total()
        self.threat = turn.counts[turn.next_seat]
        self.duel = turn.next_seat == turn.previous_seat

    def bridges(self, card: Card) -> int:
        """Our cards with its symbol in other colours. Together they let us change colour."""
        return sum(other.symbol == card.symbol and other.color != card.color for other in self.hand)


Tip = Callable[[Position, Card, Color], float]
"""How much it likes playing this card, which puts this colour in force. A plain play is worth about 10."""


def attack_a_player_on_uno(at: Position, card: Card, color: Color) -> float:
    if at.threat == 1:
        return {"W4": 40, "D": 23, "S": 12, "R": 12}.get(card.symbol, 21 * card.is_wild)
    return 10 if at.threat == 2 and card.symbol in ("W4", "D") else 0


def save_special_cards(at: Position, card: Card, color: Color) -> float:
    """Above all a pair of them, which can later be played one after the other."""
    return -2 - 15 * (at.duel and at.bridges(card) > 0) if card.color and card.number is None else 0


def do_not_hoard_a_color(at: Position, card: Card, color: Color) -> float:
    return 0.5 * (at.colors[color] - 1) if card.color else 0


def do_not_hoard_a_number(at: Position, card: Card, color: Color) -> float:
    return 6 if card.number is not None and at.bridges(card) >= 2 else 0


def remember_the_discards(at: Position, card: Card, color: Color) -> float:
    """Leave a card that few of the unseen cards can follow, in a colour that the next seat has lacked."""
    turn = at.turn
    lacked = color in turn.lacks[turn.next_seat]
    if card.number is None:
        return 2 * (card.is_wild and lacked)
    possible = turn.unseen + turn.known[turn.next_seat]
    followers = len([other for other in possible if other.color is color or other.symbol == card.symbol])
    urgency = 2 if at.threat <= 2 else 1
    return urgency * (21 - 70 * followers / len(possible) + 6 * lacked)


def keep_a_wild_card_for_last(at: Position, card: Card, color: Color) -> float:
    """One is enough, and is worth a draw to keep while the end is far off."""
    if not card.is_wild:
        return 0
    tidy_hand = 4 * at.longest - 5.5 * len(at.colors)
    near_end = {0: 8, 1: 12, 2: 7, 3: 4, 4: 2}.get(at.colors.total(), 0)
    no_need = 6 * (at.threat >= 6) + 6 * any(move.color is None for move in at.turn.plays)
    return tidy_hand + near_end + 9 * (at.wilds > 1) - no_need - 3 * (card.symbol == "W4") - 10


class Strategist(Bot):
    tips: tuple[Tip, ...] = (
        attack_a_player_on_uno,
        save_special_cards,
        do_not_hoard_a_color,
        do_not_hoard_a_number,
        remember_the_discards,
        keep_a_wild_card_for_last,
    )

    def play(self, turn: Turn) -> Move:
        if turn.decision is Decision.ANSWER and not turn.plays:
            return CHALLENGE if CHALLENGE in turn.legal and suspects_bluff(turn) else turn.default
        at = Position(turn)
        # Nothing is saved by accepting a penalty, or by a draw that may go on and on.
        must_play = turn.decision is Decision.ANSWER or turn.rules.draw_until_playable
        return max((must_play and turn.plays) or turn.legal, key=lambda move: self.score(at, move))

    def score(self, at: Position, move: Move) -> float:
        card = move.card
        if move.kind is not MoveKind.PLAY or card is None:
            return side_choice(at, move)
        color = move.color or card.color
        assert color
        return groundwork(at, card, color) + trade(at, card) + sum(tip(at, card, color) for tip in self.tips)


def groundwork(at: Position, card: Card, color: Color) -> float:
    """Go out if we can. Else keep the hand easy to play: few colours, with bridges between them."""
    if wins_at_once(card, color, list(at.hand), at.duel):
        return 1000
    if card.is_wild:
        return 10 + 4 * (at.colors[color] - at.longest) - 4 * (color == at.turn.color)
    value = 10 + 5 * (at.colors[color] == 1)
    if card.number is not None:
        return value - 4 * at.bridges(card)
    follow_up = at.duel and (at.colors[color] > 1 or at.bridges(card) > 0)
    return value + 2 * (card.symbol == "D") + 10 * follow_up


def wins_at_once(card: Card, color: Color, hand: list[Card], duel: bool) -> bool:
    """In a duel each action card gives us another turn, so a run of them can end the game."""
    hand.remove(card)
    if not (duel and 0 < len(hand) < 8 and moves_again(card)) or len(hand) - sum(map(moves_again, hand)) > 1:
        return not hand
    fitting = {other for other in hand if other.color in (color, None) or other.symbol == card.symbol}
    return any(
        wins_at_once(other, named, hand.copy(), duel)
        for other in fitting
        for named in ([other.color] if other.color else Color)
    )


def moves_again(card: Card) -> bool:
    return card.symbol in ("S", "R", "D", "W4")


def trade(at: Position, card: Card) -> float:
    """Under `seven_zero`, a 7 or a 0 changes our hand for another: good only if that one is smaller."""
    turn = at.turn
    if not turn.rules.seven_zero or card.number not in (0, 7) or len(at.hand) == 1:
        return 0
    others = [count for seat, count in enumerate(turn.counts) if count and seat != turn.seat]
    return 5 * (len(at.hand) - 1 - (min(others) if card.number else turn.counts[turn.previous_seat]))


def side_choice(at: Position, move: Move) -> float:
    """Name our longest colour, give away a lone number card, and pick on the smallest hand."""
    turn = at.turn
    if move.color:
        return at.colors[move.color]
    if gift := move.card:
        return -10 * (gift.number is None) - at.colors[gift.color] if gift.color else -100
    if move.target is not None:
        size = turn.counts[move.target]
        return len(at.hand) - size - 0.5 if turn.decision is Decision.SWAP else 1 / size
    if at.duel and turn.decision in (Decision.TURN, Decision.DRAWN):
        # Waiting costs little while the opponent is stuck on this colour.
        return 7 * (turn.color in turn.lacks[turn.next_seat]) + 5 * (turn.decision is Decision.DRAWN)
    return 0


def suspects_bluff(turn: Turn) -> bool:
    """Most players bluff when they can, so challenge unless this one has seemed to lack the colour."""
    shown = [event for event in turn.history if event.kind in ("flip", "color", "play")]
    before = shown[-2].color or (shown[-2].card and shown[-2].card.color) if len(shown) > 1 else None
    return before not in turn.lacks[turn.previous_seat]
