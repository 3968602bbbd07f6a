"""A few sound habits and no memory: the bot to beat once you have beaten `random`."""

from arena_sdk import Bot, Card, Color, Decision, Move, MoveKind, Turn

CHALLENGE = Move.parse("challenge")
SKIPS = ("S", "R", "D", "W4")
"""With two seats, these give their player another turn."""


class Tactician(Bot):
    def play(self, turn: Turn) -> Move:
        hand = turn.hand
        match turn.decision:
            case Decision.TURN | Decision.DRAWN:
                return max(turn.legal, key=lambda move: worth(move, hand, turn))
            case Decision.ANSWER | Decision.JUMP_IN if turn.plays:
                return max(turn.plays, key=lambda move: worth(move, hand, turn))
            case Decision.ANSWER:
                # The more cards the player holds, the likelier that one of them had the colour.
                bluffed = CHALLENGE in turn.legal and turn.counts[turn.previous_seat] > 2
                return CHALLENGE if bluffed else turn.default
            case Decision.COLOR:
                return max(turn.legal, key=lambda move: held(hand, move.color))
            case Decision.GIFT:
                card = min(hand, key=lambda card: (card.is_wild, card.number is None, held(hand, card.color)))
                return Move.parse(f"give:{card}")
            case _:
                return choose_target(turn)


def worth(move: Move, hand: tuple[Card, ...], turn: Turn) -> float:
    """How good a move is. Drawing is worth 0, so a wild card that scores less is kept for later."""
    card = move.card
    if card is None:
        return -100 if turn.rules.draw_until_playable else 0
    rest = list(hand)
    rest.remove(card)
    if not rest or (card.symbol in SKIPS and len(turn.counts) == 2 and runs_out(card, rest)):
        return 100 + held(hand, move.color)
    threat = turn.counts[turn.next_seat]
    if card.is_wild:
        nearly_out = sum(not other.is_wild for other in rest) <= 1
        attack = card.symbol == "W4" and threat <= 2
        return 1.5 * held(hand, move.color) - 4 + 4 * nearly_out + 6 * (threat == 1) + 6 * attack
    if turn.rules.seven_zero and card.number in (0, 7):  # we get another seat's hand for ours
        smallest = min(count for seat, count in enumerate(turn.counts) if count and seat != turn.seat)
        return 12 if len(rest) > (smallest if card.number else turn.counts[turn.previous_seat]) else 1
    # A card whose symbol we hold in another colour is a way to change colour later.
    bridges = sum(other.symbol == card.symbol and other.color != card.color for other in rest)
    if card.number is not None:
        return 8 - 1.5 * bridges
    follow_up = bridges > 0 or held(hand, card.color) > 1
    return 6 + 4 * follow_up - 5 * (bridges > 0) + 5 * (threat == 1)


def runs_out(top: Card, hand: list[Card]) -> bool:
    """Whether skip after skip can empty `hand`, so that the opponent never moves again."""
    if len(hand) > 8 or sum(card.symbol not in SKIPS for card in hand) > 1:  # more would take too long
        return False
    for at, card in enumerate(hand):
        fits = top.is_wild or card.is_wild or card.color == top.color or card.symbol == top.symbol
        if fits and (len(hand) == 1 or (card.symbol in SKIPS and runs_out(card, hand[:at] + hand[at + 1 :]))):
            return True
    return False


def choose_target(turn: Turn) -> Move:
    """Pick on the seat with the fewest cards, but never swap for a larger hand by choice."""
    sizes = {move: turn.counts[move.target] for move in turn.legal if move.target is not None}
    move = min(sizes, key=sizes.__getitem__)
    bad_swap = turn.decision is Decision.SWAP and sizes[move] >= len(turn.hand)
    return turn.default if bad_swap and turn.default.kind is MoveKind.PASS else move


def held(hand: tuple[Card, ...], color: Color | None) -> int:
    return [card.color for card in hand].count(color)
