import pickle

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from arena_sdk import Card, Game, Move, NotationError, Rules
from arena_sdk.engine.cards import CARDS
from arena_sdk.engine.moves import MOVES

PIECES = [
    *"RYGBWSDXrw0479:! \t\n-\0\xdf\u017f\u0131\uff17",
    "W4",
    "draw",
    "pass",
    "color",
    "give",
    "target",
    "10",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=5).map("".join) | st.text()


def test_every_card_and_move_reads_back_and_pickles_as_itself():
    for thing in (*CARDS.values(), *MOVES.values()):
        assert type(thing).parse(str(thing)) is thing
        assert pickle.loads(pickle.dumps(thing)) is thing


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *{"R7": 0x0108, "R7!": 0x8108, "W:G": 0x0435, "W4:B": 0x0536, "WA:R": 0x0237}.items(),
        *{"draw": 0x0600, "pass": 0x0700, "challenge": 0x0800, "accept": 0x0900}.items(),
        *{"color:Y": 0x0A02, "give:BD": 0x0B34, "target:2": 0x0C02}.items(),
    ],
)
def test_moves_have_the_codes_of_the_protocol(text, code):
    assert (Move.parse(text).code, str(Move.parse(text))) == (code, text)


@pytest.mark.parametrize(("text", "move"), [(" r7 ", "R7"), ("w4: g !", "W4:G!"), ("Give:r7\r\n", "give:R7")])
def test_case_and_spacing_do_not_matter(text, move):
    assert str(Move.parse(text)) == move


@pytest.mark.parametrize(
    "text",
    [
        "",
        "R",
        "R10",
        "R7:G",
        "W:X",
        "R7!!",
        "draw!",
        "give:W:G",
        "target:10",
        "target:-1",
        "pa\xdf",
        "R\u017f",
    ],
)
def test_what_is_no_move_is_refused(text):
    with pytest.raises(NotationError, match="is not a move"):
        Move.parse(text)


def test_a_wild_card_without_its_colour_gets_a_hint():
    with pytest.raises(NotationError, match="as in W4:G"):
        Move.parse("w4!")


@pytest.mark.parametrize("kind", [Card, Move])
@pytest.mark.parametrize("value", [None, 7, b"R7", ["R7"]])
def test_what_is_no_text_is_refused(kind, value):
    with pytest.raises(NotationError):
        kind.parse(value)


@pytest.mark.parametrize("kind", [Card, Move])
@settings(max_examples=400)
@given(TEXTS)
@example("\x1b[2J" * 10_000)
@example("R\u017f")
def test_any_text_is_read_as_it_is_written_or_refused_briefly(kind, text):
    try:
        read, refusal = str(kind.parse(text)), ""
    except NotationError as error:
        read, refusal = None, str(error)
    assert read is None or read.lower() == "".join(text.split()).lower()
    assert refusal.isprintable()
    assert len(refusal) < 400


@settings(max_examples=200)
@given(st.lists(TEXTS | st.sampled_from(["R1 W", "G2,G3"]), max_size=3), TEXTS | st.just("W:G"))
def test_any_written_position_can_be_played_or_is_refused(hands, top):
    try:
        game = Game.at(Rules(), hands, top)
    except ValueError:
        return
    game.play(game.legal_moves()[0])
