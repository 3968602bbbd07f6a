"""A sampled game never contradicts what its seat saw, under any rules."""

from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_sdk import Card, Move, Rules
from arena_sdk.testing import turn_at
from tests.engine.random_rules import any_move, rules_and_seats
from tests.sdk.turns import random_turns

PUBLIC = ("to_move", "decision", "counts", "top", "color", "direction", "owed", "discards", "scores")
BOOKKEEPING = ("playing", "after", "round", "dealer", "out", "forfeited", "effects", "skipping")


class Notebook:
    """What a careful person would jot down. It shares no code with the SDK's own reasoning."""

    def __init__(self, rules, seats, viewer):
        self.rules, self.seats, self.viewer, self.gone = rules, seats, viewer, set()
        self.start_round()

    def start_round(self):
        self.holds = [Counter() for _ in range(self.seats)]
        # For a colour that a seat was proved to lack, how many cards it has got since.
        self.at_most = [{} for _ in range(self.seats)]
        self.played, self.refilled, self.color, self.color_before = [], None, None, None
        self.direction, self.drawer, self.got_since_play = 1, None, Counter()

    def note(self, event):
        self.note_pile(event)
        self.note_cards(event)
        self.note_exchanges(event)
        if event.kind in ("flip", "play", "color"):
            self.color_before, self.color = self.color, event.color or event.card.color
        if event.kind != "refill":
            self.drawer = event.seat if event.kind == "draw" and not event.reason else None

    def note_pile(self, event):
        match event.kind:
            case "round":
                self.start_round()
            case "flip":
                self.played = [event.card]
            case "play":
                self.played.append(event.card)
            case "refill":
                self.refilled, self.played = self.played[:-1], self.played[-1:]
            case "forfeit":
                self.refilled = None

    def note_cards(self, event):
        seat = event.seat
        match event.kind:
            case "deal" | "draw":
                if event.kind == "draw" and not event.reason and self.rules.draw_when == "no_match":
                    self.at_most[seat][self.color] = 0
                self.receive(seat, event)
            case "play":
                if self.drawer != seat or seat == self.viewer:
                    self.holds[seat] -= Counter([event.card])
                self.got_since_play.clear()
            case "give":
                self.holds[seat] = self.holds[seat] - Counter(event.cards) if event.cards else Counter()
                self.receive(event.target, event)
            case "challenge" if not event.bluff:
                self.at_most[event.target][self.color_before] = self.got_since_play[event.target]
            case "see":
                self.holds[event.target] |= Counter(event.cards)
            case "hand":
                self.holds[seat] |= Counter(event.cards)

    def note_exchanges(self, event):
        match event.kind:
            case "swap":
                self.pass_hands([event.seat, event.target])
            case "rotate":
                self.pass_hands(
                    [seat for seat in range(self.seats) if seat not in self.gone][:: self.direction]
                )
            case "reverse":
                self.direction *= -1
            case "shuffle_hands":
                self.holds, self.at_most = [Counter() for _ in self.holds], [{} for _ in self.holds]
            case "forfeit":
                self.gone.add(event.seat)
                self.holds[event.seat] = Counter()
            case "out" if self.rules.finish == "play_on":
                self.gone.add(event.seat)

    def receive(self, seat, event):
        self.holds[seat].update(event.cards)
        self.got_since_play[seat] += event.count
        self.at_most[seat] = {color: most + event.count for color, most in self.at_most[seat].items()}

    def pass_hands(self, ring):
        for notes in (self.holds, self.at_most):
            for seat, note in zip(ring[1:] + ring[:1], [notes[seat] for seat in ring], strict=True):
                notes[seat] = note

    def check(self, game):
        for hand, holds, at_most in zip(game.hands, self.holds, self.at_most, strict=True):
            assert holds <= Counter(hand)
            for color, most in at_most.items():
                assert sum(card.color == color for card in hand) <= most
        if self.refilled and self.rules.refill == "turn_over":
            assert list(game.draw_pile) == self.refilled[len(self.refilled) - len(game.draw_pile) :]
        elif self.refilled:
            assert Counter(game.draw_pile) <= Counter(self.refilled)


def check_sample(turn, truth, sample):
    assert [getattr(sample, name) for name in PUBLIC] == [getattr(truth, name) for name in PUBLIC]
    assert (sample.hands[turn.seat], sample.legal_moves()) == (turn.hand, turn.legal)
    cards = [*sum(sample.hands, ()), *sample.draw_pile, *sample.discards, sample.top]
    assert Counter(cards) == Counter(turn.rules.deck)
    names = BOOKKEEPING
    if turn.decision in ("gift", "jump_in"):
        names += ("queue", "player")
    if not any(event.kind == "fault" for event in turn.history):
        names += ("turns", "earlier_turns", "idle")
    assert {n: getattr(sample._state, n) for n in names} == {n: getattr(truth._state, n) for n in names}


def check_facts(turn, truth):
    assert turn.discards == truth.discards
    assert turn.scores == truth.scores
    assert sorted(turn.known[turn.seat]) == sorted(turn.hand)
    assert all(Counter(known) <= Counter(hand) for known, hand in zip(turn.known, truth.hands, strict=True))
    assert sorted(sum(turn.known, turn.unseen)) == sorted(sum(truth.hands, truth.draw_pile))


def follow_one_seat(rules, seats, seed, fault_rate):
    rng, notebook = Random(seed), Notebook(rules, seats, seed % seats)
    for turn, truth in islice(random_turns(rules, seats, seed, fault_rate), 250):
        if turn.seat == notebook.viewer:
            for event in turn.events:
                notebook.note(event)
            sample = turn.sample(rng, trust=seed % 2)
            check_facts(turn, truth)
            check_sample(turn, truth, sample)
            notebook.check(truth)
            notebook.check(sample)
            for _ in range(5):
                if not sample.over:
                    sample.play(any_move(sample.legal_moves(), rng))


@settings(max_examples=150)
@given(rules_and_seats(), st.integers(0, 2**32), st.sampled_from([0, 0, 0.03]))
def test_a_sample_agrees_with_all_that_the_seat_saw(setting, seed, fault_rate):
    follow_one_seat(*setting, seed, fault_rate)


@pytest.mark.parametrize("preset", ["official", "sinhala", "party", "barbie", "spider-man"])
@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.slow
def test_so_it_does_when_the_pile_is_refilled_again_and_again(preset, seats):
    for seed in range(3):
        follow_one_seat(Rules.preset(preset, hand_size=96 // seats), seats, seed, 0)


def samples_of(turn, count=300):
    rng = Random(1)
    return [turn.sample(rng) for _ in range(count)]


def test_a_hidden_card_is_any_unseen_one_with_equal_chance():
    turn = turn_at("R1 R1 R2 R2 R3 R3 R4 R4 R5 R5 R6 R6", top="R0", others=[10])
    red = sum(card.color == "R" for game in samples_of(turn) for card in game.hands[1])
    assert red / 3000 == pytest.approx(12 / 95, abs=0.02)


def test_the_same_generator_gives_the_same_game_and_samples_do_not_share_state():
    turn = turn_at("R5 G2", top="R7")
    first, second = turn.sample(Random(5)), turn.sample(Random(5))
    assert (first.hands, first.draw_pile) == (second.hands, second.draw_pile)
    first.play(Move.parse("R5!"))
    assert second.hands[0] == turn.sample(Random(6)).hands[0] == turn.hand


def test_a_challenge_is_judged_by_the_sampled_hand():
    turn = turn_at("R5 G2", top="W4:G", others=[3], decision="answer", history="flip B1; 1 play W4:G")
    outcomes = set()
    for game in samples_of(turn, 50):
        bluff = any(card.color == "B" for card in game.hands[1])
        game.play(Move.parse("challenge"))
        assert game.counts == ((2, 7) if bluff else (8, 3))
        outcomes.add(bluff)
    assert outcomes == {True, False}


def test_a_bluff_that_another_seat_exposed_leaves_that_colour_in_the_hand():
    history = "flip B1; 1 play W4:G; 2 challenge 1 bluff; 1 draw ? ? ? ? for challenge; 2 play G1"
    turn = turn_at("R5 G2", top="G1", others=[5, 3], history=history)
    assert all(any(card.color == "B" for card in game.hands[1]) for game in samples_of(turn))


def test_a_turned_wild_draw_four_that_went_back_is_in_the_pile():
    turn = turn_at("W4 W4 W4", top="R1", others=[90], history="flip W4; flip R1")
    assert all(Card.parse("W4") in game.draw_pile for game in samples_of(turn, 20))


@pytest.mark.parametrize(
    ("rules", "drawn", "fitting"),
    [(Rules(play_drawn="must"), "?", 0), (Rules(draw_until_playable=True), "? ? ?", 1)],
)
def test_the_rules_of_drawing_tell_what_was_drawn(rules, drawn, fitting):
    history = f"flip R1; 0 see 1 B2; 1 draw {drawn}"
    turn = turn_at("G2", top="R1", others=[1 + drawn.count("?")], rules=rules, history=history)
    for game in samples_of(turn):
        assert sum(card.is_wild or card.color == "R" or card.number == 1 for card in game.hands[1]) == fitting


def share_with_red(turn, trust):
    rng = Random(1)
    games = [turn.sample(rng, trust=trust) for _ in range(1000)]
    return sum(any(card.color == "R" for card in game.hands[1]) for game in games) / len(games)


@pytest.mark.parametrize("trust", [0.5, 0.9, 1])
def test_trust_is_the_share_of_samples_that_believe_a_draw(trust):
    turn = turn_at("G2 G3", top="R1", others=[8], history="flip R1; 1 draw ?")
    assert share_with_red(turn, trust) == pytest.approx((1 - trust) * 0.9, abs=0.04)


def test_a_belief_that_no_deal_fits_is_dropped():
    assert share_with_red(turn_at("G2", top="R1", others=[100], history="flip R1; 1 draw ?"), 1) == 1


def test_a_belief_ends_when_the_hands_are_shuffled():
    rules = Rules(extra_cards=[{"name": "Storm", "symbol": "WX", "effects": ["shuffle_hands"]}])
    history = "1 round; 0 deal WX R5 R6; 1 deal ?; flip R1; 1 draw ?; 0 play WX:G; 0 shuffle_hands"
    history += "; 1 hand ? ?; 0 hand B2 B3"
    assert share_with_red(turn_at("B2 B3", top="WX:G", others=[2], rules=rules, history=history), 1) > 0.4


@pytest.mark.parametrize("trust", [-0.1, 90, float("nan")])
def test_trust_is_from_0_to_1(trust):
    with pytest.raises(ValueError, match="trust must be from 0 to 1"):
        turn_at("R5", top="R7").sample(Random(0), trust=trust)
