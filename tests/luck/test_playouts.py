import numpy as np
import pytest

from arena.luck.playouts import OF_COLOR, Duels, play_on


def word(names):
    """A hand, in the bits that the playouts use. A second copy of a coloured card adds nothing."""
    bits = 0
    for at, name in enumerate(names):
        if name[0] == "W":
            bits |= 1 << 14 + (name == "W4") + 16 * names[:at].count(name)
        else:
            bits |= 1 << 16 * "RYGB".index(name[0]) + "0123456789SRD".index(name[1])
    return bits


def duels(*positions):
    """Each is the drawer's hand and the rival's. The drawer is to move, on R5."""
    rows = []
    for position in positions:
        own, rival = (hand.split() for hand in position)
        twice = {name for hand in (own, rival) for name in hand if name[0] != "W" and hand.count(name) == 2}
        fitting = int(OF_COLOR[0]) | word(["Y5", "G5", "B5"])
        rows.append((word(own), word(rival), word(list(twice)), fitting, len(own), len(rival), True))
    kinds = [np.uint64] * 4 + [np.int8] * 2 + [np.bool_]
    return Duels(*map(np.array, zip(*rows, strict=True), kinds))


ENDINGS = {
    "a seat that cannot follow stops the play": (("R1 G2", "B3 B4"), ("G2", "B3 B4", 0, "rival")),
    "a number changes the colour": (("R1 G2 Y7", "G1 B3 B4"), ("Y7", "B3 B4", 0, "rival")),
    "the last card ends it": (("R1", "R2 R3"), ("", "R2 R3", 0, "rival")),
    "both copies of a card are played": (("R1 R1 G9", "R2 B3 B4"), ("G9", "B3 B4", 0, "rival")),
    "skips run on to the end": (("RS RR R1", "R2 R3"), ("", "R2 R3", 0, "rival")),
    "a draw two adds unknown cards": (("RD G1", "R2"), ("G1", "R2", 2, "drawer")),
    "a bridge is kept": (("R1 R2 G1", "B3 B4"), ("R1 G1", "B3 B4", 0, "rival")),
    "a wild names the longest colour": (("W B1 B2 B3 G4", "B9 Y7 Y8"), ("B2 B3 G4", "Y7 Y8", 0, "rival")),
    "a wild is saved in a mixed hand": (("W B1 G2", "Y7 Y8"), ("W B1 G2", "Y7 Y8", 0, "drawer")),
    "one of two wilds is spent": (("W W B1", "Y7 Y8"), ("W B1", "Y7 Y8", 0, "rival")),
    "a wild draw four stops a seat on UNO": (("W W4 B1 G2", "Y7"), ("W B1", "Y7", 4, "rival")),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_where_play_stops_alone_and_among_other_positions(name):
    position, (own, rival, taken, stuck) = ENDINGS[name]
    together = play_on(duels(*(start for start, _ in ENDINGS.values())))

    for end in (play_on(duels(position)), together.only(np.array([list(ENDINGS).index(name)]))):
        seen = end.passed(~end.drawer_moves)
        assert (seen.mover[0], seen.waiter[0]) == (word(own.split()), word(rival.split()))
        assert (seen.mover_size[0], seen.waiter_size[0]) == (len(own.split()), len(rival.split()) + taken)
        assert end.drawer_moves[0] == (stuck == "drawer")
