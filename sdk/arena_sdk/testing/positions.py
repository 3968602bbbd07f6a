"""A `Turn` from a written position, and a bot's answer to it."""

import struct
from collections import Counter
from collections.abc import Sequence
from random import Random
from time import perf_counter

from arena_sdk.bot import Bot
from arena_sdk.engine import (
    ANSWER,
    CALL,
    CARDS,
    COLOR,
    DECISIONS,
    DRAW_TWO,
    DRAWN,
    JUMP_IN,
    RANK_OF,
    WILD,
    WILD_FOUR,
    Card,
    Cards,
    Decision,
    Game,
    IllegalMove,
    Move,
    Rules,
    State,
    ask_decision,
    fits,
    hand_changes,
    log,
    read_events,
    view_of,
)
from arena_sdk.knowledge.whereabouts import Contradiction
from arena_sdk.player import Player, answers_in_batches, play_many
from arena_sdk.testing.bots import AnyBot, load_bot, scope_of
from arena_sdk.testing.history import read_history
from arena_sdk.turn import MOVE_TIME, TIME_BANK, Turn

_DECISION_CODES: dict[str, int] = {decision: code for code, decision in DECISIONS.items()}


def turn_at(
    hand: Cards,
    top: str | Card,
    *,
    others: Sequence[int] = (7,),
    seat: int = 0,
    direction: int = 1,
    decision: Decision | str = Decision.TURN,
    owed: int | None = None,
    rules: Rules | None = None,
    history: str = "",
) -> Turn:
    """The turn of a seat that holds `hand`. The engine works out the legal moves.

    A wild `top` is written with its colour, `W:G`. `others` is how many cards each other seat holds, in seat
    order. For the decision `drawn`, the drawn card is the last of `hand`. `history` is what the seat has
    seen; if it has no deal, one is invented that leads to this position.

    >>> turn = turn_at("R5 G2 W", top="G7", others=[3], history="1 play G7")
    >>> turn.legal, turn.counts
    ((G2, W:R, W:Y, W:G, W:B, draw), (3, 3))
    """
    rules = rules or Rules()
    s = _state(rules, hand, top, others, seat, direction)
    _set_decision(s, seat, decision, owed)
    turns = read_history(history, len(s.hands))
    events = [event for told in turns for event in told]
    if not any(event & 0xFF == log.DEAL for event in events):
        turns[0] = _opening(s, events) + turns[0]
    *earlier, news = [struct.pack(f"<{len(told)}I", *told) for told in turns]
    player = Player(Bot, seat, len(s.hands), rules, 0)
    player.seen += earlier
    turn = Turn(player, view_of(s, news), TIME_BANK, perf_counter() + MOVE_TIME)
    _check_history(turn)
    return turn


def ask(bot: AnyBot, turn: Turn, *, seed: int = 0) -> Move:
    """What a new instance of `bot` answers to `turn`, after its hooks have run. Raises `IllegalMove`.

    >>> ask("tactician", turn_at("R5 G2 W", top="G7"))
    G2
    """
    player = turn._player.successor(load_bot(bot), turn._told - 1, seed)
    with scope_of(type(player.bot)):
        player.start()
        own = Turn(player, turn._view, TIME_BANK, perf_counter() + MOVE_TIME)
        move = play_many([own])[0] if answers_in_batches(type(player.bot)) else player.bot.play(own)
    if player.code_of(move) & ~CALL not in [legal.code for legal in turn.legal]:
        raise IllegalMove(f"{move} is not legal at {turn}")
    return move


def _state(
    rules: Rules, hand: Cards, top: str | Card, others: Sequence[int], seat: int, direction: int
) -> State:
    if not hand:
        raise ValueError("hand must hold at least one card")
    if not isinstance(others, list | tuple):
        raise ValueError("others must be a list of how many cards each other seat holds, such as [7]")
    rules.check_seats(len(others) + 1)
    if not 0 <= seat <= len(others):
        raise ValueError(f"seat must be from 0 to {len(others)}, not {seat}")
    if direction not in (1, -1):
        raise ValueError(f"direction must be 1 or -1, not {direction}")
    s = Game.at(rules, [hand, "W"], top)._state
    room = len(rules.deck) - len(s.hands[0]) - 1
    if min(others) < 0 or not 0 < sum(others) <= room:
        raise ValueError(f"others must be counts of cards that add up to between 1 and {room}")
    own = s.hands[0]
    s.hands = [bytes(count) for count in others]
    s.hands.insert(seat, own)
    s.seat_players(tuple(each for each, cards in enumerate(s.hands) if cards), direction)
    return s


def _set_decision(s: State, seat: int, name: str, owed: int | None) -> None:
    if name not in _DECISION_CODES:
        raise ValueError(f"decision must be one of {', '.join(Decision)}, not {name!r}")
    decision, hand = _DECISION_CODES[name] if s.color else COLOR, s.hands[seat]
    if decision == DRAWN and not fits(s, hand[-1], hand):
        raise ValueError(f"the drawn card is the last of the hand, {CARDS[hand[-1]]}, which is not playable")
    if decision == JUMP_IN and s.top not in hand:
        raise ValueError("only a seat with a card identical to the top card can jump in")
    if decision == ANSWER and RANK_OF[s.top] not in (DRAW_TWO, WILD_FOUR):
        raise ValueError("only a Draw Two or a Wild Draw Four can be answered")
    if owed is None:
        owed = 0 if decision != ANSWER else 4 if s.top == WILD_FOUR else 2
    s.owed = owed
    ask_decision(s, seat, decision)


def _check_history(turn: Turn) -> None:
    try:
        problem = turn._facts.disagreement()
        if not problem:
            turn.sample(Random(0))
    except Contradiction as error:
        problem = str(error)
    if problem:
        raise ValueError(f"no game can have this position and history: {problem}")


def _opening(s: State, events: Sequence[int]) -> list[int]:
    """A deal, and a first card if need be, from which `events` lead to this position."""
    hands = [Counter(hand) for hand in s.hands]
    for event in reversed(read_events(events)):
        for seat, card, change in hand_changes(event):
            hands[seat][card.code if card and seat == s.seat else 0] -= change
    opening = [log.event(log.ROUND, len(hands) - 1)]
    opening += [
        log.event(log.DEAL, seat, card) for seat, hand in enumerate(hands) for card in hand.elements()
    ]
    if not any(event & 0xFF in (log.FLIP, log.PLAY) for event in events):
        opening.append(log.event(log.FLIP, 0, s.top))
        if s.top >= WILD and s.color:
            opening.append(log.event(log.COLOR, s.seat, s.color))
    return opening
