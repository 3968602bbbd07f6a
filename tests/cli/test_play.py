"""`arena play`, and how it reads what a person types."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.cli.person import Left, Person
from arena.cli.typed_moves import moves_meant
from arena.config.settings import Settings
from arena.referee.game import Deal, RefereedGame
from arena_sdk import Rules
from arena_sdk.testing import turn_at
from tests.record.variants import VARIANTS

NAMES = ["Human", "Team Otter", "cy"]
EXTRA = Rules.preset("official", extra_cards=[{"name": "Gust", "symbol": "WG"}])
TURNS = {
    "turn": turn_at("R7 RS RR RD W W4", "R1"),
    "extra": turn_at("WG W", "R1", rules=EXTRA),
    "color": turn_at("R7", "W"),
    "gift": turn_at("R7 W", "R1", decision="gift"),
    "swap": turn_at("R1", "R7", others=[2, 2], decision="swap"),
}
TYPED = [
    *(("turn", typed, "R7") for typed in ("1", "R7", " r7! ", "red 7", "7 Red", "r 7", "play a red 7, uno")),
    *(("turn", typed, "RR") for typed in ("rr", "red reverse", "r r")),
    *(("turn", typed, "RD") for typed in ("rd", "red +2", "red draw two", "r+2")),
    *(("turn", typed, "W:G") for typed in ("W:G", "wg", "wild green", "green wild")),
    *(("turn", typed, "W4:B") for typed in ("w4:b", "w4b", "+4 blue", "wild draw four blue")),
    ("turn", "red skip", "RS"),
    ("turn", "wild", "W:R W:Y W:G W:B"),
    ("turn", "blue 9", "B9"),
    ("turn", "d", "draw"),
    ("turn", "a", "accept"),
    *(("turn", typed, "") for typed in ("", "0", "99", "?", "red blue 7", "²", "9" * 5000)),
    ("extra", "wg", "WG:R WG:Y WG:G WG:B"),
    ("extra", "wg g", "WG:G"),
    ("extra", "w:g", "W:G"),
    *(("color", typed, "color:G") for typed in ("g", "green", "color:G", "3")),
    *(("gift", typed, "give:R7") for typed in ("r7", "give:R7", "red 7")),
    ("gift", "wild", "give:W"),
    *(("swap", typed, "target:1") for typed in ("team otter", "target:1", "1")),
]


@pytest.mark.parametrize(("turn", "typed", "meant"), TYPED, ids=lambda value: value[:20])
def test_a_move_is_read_as_people_type_it(turn, typed, meant):
    assert " ".join(map(str, moves_meant(typed, TURNS[turn], NAMES))) == meant


@given(st.sampled_from(list(TURNS)), st.text() | st.text("rygbw4:!+ 7"))
def test_any_text_means_one_move_a_wild_card_or_nothing(turn, typed):
    assert len(moves_meant(typed, TURNS[turn], NAMES)) in (0, 1, 4)


def seat_person(settings, key):
    """It yields whenever the person is to move. The others take the first legal move."""
    game = RefereedGame(Deal(0, tuple(range(settings.seats)), key, ()), settings)
    person = Person([f"P{seat}" for seat in range(settings.seats)], settings.rules)
    while (position := game.advance()) is not None:
        if position:
            game.table.answer(game.table.state.legal.codes[0])
            continue
        yield game
        person.waiting.append(game)
        assert person.decide(game) == [game]
    person.on_game_over(game, 0, True)


@pytest.mark.parametrize("settings", VARIANTS, ids=range(len(VARIANTS)))
def test_every_decision_can_be_typed_in_its_notation(settings, monkeypatch, capsys):
    rng, typed = Random(1), []
    monkeypatch.setattr("builtins.input", lambda _: typed.pop())
    for game in seat_person(settings, b"key"):
        legal = game.table.state.legal
        typed.append(str(rng.choice(legal.plays or legal.moves)))
    assert (typed, game.faults) == ([], [])
    printed = capsys.readouterr().out
    assert f"P1 is dealt {settings.rules.hand_size} cards" in printed
    assert "P0 did not call UNO" not in printed


def test_a_slip_costs_nothing_and_a_wild_card_is_asked_its_colour(monkeypatch, capsys):
    typed = ["hm", "g9", "r5", "wild", "pink", "wild", "Blue", "q"]
    monkeypatch.setattr("builtins.input", lambda _: typed.pop(0))
    with pytest.raises(Left):
        list(seat_person(Settings(), b"4"))  # G9 Y6 Y8 B3 W BS W, on R1
    printed = capsys.readouterr().out
    assert "Type a move's number" in printed
    assert "Not G9: it matches neither the top card, R1, nor the colour red." in printed
    assert "Not R5: you hold no R5." in printed
    assert "The colours are red, yellow, green and blue." in printed
    assert "P0 plays W and names blue" in printed
    assert "fault" not in printed


def test_a_whole_game_against_real_bots(arena):
    printed = arena("play", "random", "random", "--sandbox", "process", "--seed", 1, stdin="1\n" * 999).stdout
    assert printed.startswith("Human v random-1 v random-2.")
    assert " is out of cards" in printed
    assert printed.splitlines()[-3].split()[0] == "1"


def test_the_end_of_input_leaves_the_game(arena):
    assert arena("play", "--sandbox", "process", "--seed", 1).stdout.endswith("You left the game.\n")
