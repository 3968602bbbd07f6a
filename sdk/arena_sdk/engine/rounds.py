"""The start and the end of a round, scores, and places."""

from collections.abc import Iterator, Mapping

from arena_sdk.engine import log
from arena_sdk.engine.cards import COLOR_OF, DRAW_TWO, RANK_OF, REVERSE, SKIP, WILD, WILD_FOUR
from arena_sdk.engine.choices import ask_decision, ask_turn
from arena_sdk.engine.rules import Rules
from arena_sdk.engine.state import COLOR, State


def new_game(rules: Rules, seats: int, key: bytes) -> State:
    rules.check_seats(seats)
    return begin_game(State(rules, key, [b""] * seats, (0,) * seats))


def begin_game(s: State) -> State:
    _deal(s, _cut(s) if s.rules.dealer == "cut" else len(s.hands) - 1)
    return s


def _cut(s: State) -> int:
    cards = _endless_deck(s)
    tied = list(range(len(s.hands)))
    while len(tied) > 1:
        numbers = [_cut_number(s, seat, cards) for seat in tied]
        tied = [seat for seat, number in zip(tied, numbers, strict=True) if number == max(numbers)]
    return tied[0]


def _endless_deck(s: State) -> Iterator[int]:
    while True:
        yield from s.shuffle(s.rules.deck_codes)


def _cut_number(s: State, seat: int, cards: Iterator[int]) -> int:
    while True:
        card = next(cards)
        s.note(log.CUT, seat, card)
        if RANK_OF[card] < SKIP:
            return RANK_OF[card]


def _deal(s: State, dealer: int) -> None:
    s.round += 1
    s.dealer = dealer
    s.earlier_turns += s.turns
    s.turns = s.idle = s.owed = 0
    s.out = s.queue = ()
    s.discards = b""
    s.seat_players(s.playing or tuple(range(len(s.hands))), 1)
    s.note(log.ROUND, dealer)
    deck = s.shuffle(s.rules.deck_codes)
    dealt = s.rules.hand_size * len(s.playing)
    for position, seat in enumerate(s.around(dealer)):
        s.hands[seat] = deck[position : dealt : len(s.playing)]
        s.note_cards(log.DEAL, seat, s.hands[seat])
    _turn_first_card(s, deck[dealt:])


def _turn_first_card(s: State, pile: bytes) -> None:
    s.note(log.FLIP, 0, pile[0])
    while pile[0] == WILD_FOUR:
        pile = s.shuffle(pile)
        s.note(log.FLIP, 0, pile[0])
    s.top, s.pile = pile[0], pile[1:]
    s.color = COLOR_OF[s.top]
    first, rank = s.after[s.dealer], RANK_OF[s.top]
    if rank >= WILD:
        ask_decision(s, first, COLOR)
    elif rank == REVERSE:
        reverse(s, s.dealer)
        ask_turn(s, s.dealer)
    elif rank >= SKIP:
        s.owed = 2 if rank == DRAW_TWO else 0
        ask_turn(s, lose_turn(s, first))
    else:
        ask_turn(s, first)


def reverse(s: State, seat: int) -> None:
    s.seat_players(s.playing, -s.direction)
    s.note(log.REVERSE, seat)


def lose_turn(s: State, victim: int, reason: int = log.FOR_CARD) -> int:
    """`victim` draws whatever is owed and is skipped. Returns the seat after it."""
    if s.owed:
        s.take(victim, s.owed, reason)
        s.owed = 0
    s.note(log.SKIP, victim)
    return s.after[victim]


def next_turn(s: State, seat: int) -> None:
    if s.turns < s.rules.max_turns and s.idle < len(s.playing):
        ask_turn(s, seat)
    else:
        s.note(log.BLOCKED)
        _end_round(s)


def go_out(s: State, seat: int) -> bool:
    """`seat` has no card left. Returns whether the round goes on."""
    s.note(log.OUT, seat)
    s.out += (seat,)
    if s.rules.finish == "play_on":
        return leave_round(s, seat)
    points = _points_in_hands(s)
    for scorer, gain in (points if s.rules.scoring == "own" else {seat: sum(points.values())}).items():
        s.scores = (*s.scores[:scorer], s.scores[scorer] + gain, *s.scores[scorer + 1 :])
        s.note(log.SCORE, scorer, gain)
    _end_round(s)
    return False


def leave_round(s: State, seat: int) -> bool:
    """Returns whether enough seats are left for the round to go on."""
    s.leave(seat)
    if len(s.playing) == 1:
        s.places = _places(s, {s.playing[0]: 0}, s.out)
    return s.places is None


def _points_in_hands(s: State) -> dict[int, int]:
    worth = s.rules.points_by_code.__getitem__
    return {seat: sum(map(worth, s.hands[seat])) for seat in s.playing if seat not in s.out}


def _end_round(s: State) -> None:
    if s.rules.target is None:
        s.places = _places(s, _points_in_hands(s), s.out)
        return
    sign = 1 if s.rules.scoring == "own" else -1
    places = _places(s, {seat: sign * s.scores[seat] for seat in s.playing}, ())
    if s.round >= s.rules.max_rounds or (max(s.scores) >= s.rules.target and places.count(1) == 1):
        s.places = places
    else:
        s.seat_players(s.playing, 1)
        _deal(s, s.after[s.dealer])


def _places(s: State, lowest_first: Mapping[int, int], out: tuple[int, ...]) -> tuple[int, ...]:
    """Those who went out, in that order; then the rest; then those who forfeited, the earliest last."""
    places = [0] * len(s.hands)
    for place, seat in enumerate(out, 1):
        places[seat] = place
    ranked = sorted(lowest_first.values())
    for seat, value in lowest_first.items():
        places[seat] = len(out) + 1 + ranked.index(value)
    for earlier, seat in enumerate(s.forfeited):
        places[seat] = len(places) - earlier
    return tuple(places)
