"""A game of the engine that gets the same cards as a state of the simulator."""

from dataclasses import replace

from hypothesis import strategies as st

from arena_sdk import fast
from arena_sdk.engine import State, log, rounds
from arena_sdk.learn.actions import numbering, others_in_order
from tests.engine.random_rules import rules_and_seats

NUMBERS = numbering(())
SETTINGS = rules_and_seats().map(lambda both: (replace(both[0], target=None, extra_cards=()), both[1]))
SEEDS = st.integers(0, 2**32)


class Twin(State):
    """`source` is a copy of the simulator's state, whose random numbers decide each shuffle."""

    @classmethod
    def of_deal(cls, rules, source):
        seats = int(source["seats"])
        events = [log.parts(event) for event in events_of(source)]
        hands = [card for kind, _, card, _ in events if kind == log.DEAL]
        one_at_a_time = [card for nth in range(rules.hand_size) for card in hands[nth :: rules.hand_size]]
        rest = source["pile"][: 108 - len(hands)][::-1] + 1
        twin = cls(rules, b"", [b""] * seats, (0,) * seats)
        twin.source, twin.deck = source, bytes([*one_at_a_time, *rest])
        assert sorted(twin.deck) == sorted(rules.deck_codes)
        rounds._deal(twin, dealer=events[0][1])
        return twin

    def shuffle(self, cards):
        if cards is self.rules.deck_codes:
            return self.deck
        pile = list(cards[::-1])
        for place in range(1, len(pile)):
            other = fast.below(self.source, place + 1)
            pile[place], pile[other] = pile[other], pile[place]
        return bytes(pile[::-1])


def events_of(state):
    return state["log"][: state["log_size"]].tolist()


def action_of(s, code):
    return NUMBERS.action(code, others_in_order(s.seat, s.direction, s.playing))


def seen_in_engine(s):
    seen = {"hands": [sorted(hand) for hand in s.hands], "counts": [len(hand) for hand in s.hands]}
    seen |= {"faces": [set(hand) for hand in s.hands], "pile": list(s.pile), "discards": list(s.discards)}
    seen |= {"table": (s.top, s.color, s.direction, s.owed, s.turns)}
    if s.places:
        return seen | {"winner": s.winner, "places": s.places, "legal": []}
    return seen | {
        "asked": (s.seat, s.decision),
        "legal": sorted(action_of(s, code) for code in s.legal.codes),
    }


def seen_in_simulator(state):
    seats = state["seats"]
    hands = state["hands"][:seats].tolist()
    seen = {
        "hands": [[code for code, n in enumerate(hand, 1) for _ in range(n)] for hand in hands],
        "counts": state["counts"][:seats].tolist(),
        "faces": [{at + 1 for at in range(54) if held >> at & 1} for held in state["held"][:seats].tolist()],
        "pile": (state["pile"][: state["pile_size"]][::-1] + 1).tolist(),
        "discards": (state["discards"][: state["discards_size"]] + 1).tolist(),
        "table": (
            state["top"] + 1,
            (state["color"] + 1) % 5,
            state["direction"],
            state["owed"],
            state["turns"],
        ),
        "legal": fast.legal(state).tolist(),
    }
    if state["to_move"] < 0:
        winner = None if state["winner"] < 0 else state["winner"]
        return seen | {"winner": winner, "places": tuple(state["places"][:seats].tolist())}
    return seen | {"asked": (state["to_move"], state["decision"] + 1)}
