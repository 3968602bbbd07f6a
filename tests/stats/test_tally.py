import random

import pytest

from arena.record.game import Fault, Record
from arena.record.keys import seating
from arena.stats.tally import Tally


def game(number, places, **fields):
    """A record whose `places` are by seat."""
    seats = len(places)
    zeros = (0,) * seats
    winner = places.index(1) if places.count(1) == 1 else None
    plain = Record(number, seating(number, seats), places, winner, zeros, 30, *[zeros] * 4, "docker", b"")
    return plain._replace(**fields)


def random_games(count, seats):
    rng = random.Random(seats)
    return [
        game(
            number,
            tuple(rng.sample(range(1, seats + 1), seats)),
            luck=tuple(rng.randint(-9000, 9000) for _ in range(seats)),
            slowest=tuple(rng.randint(0, 9000) for _ in range(seats)),
        )
        for number in range(count)
    ]


def test_totals_follow_a_bot_from_seat_to_seat():
    fault = Fault(0, "timeout", 1, 9, "no answer")
    by_seat = {"scores": (0, 9, 0), "luck": (-5, 7, -2), "thinking": (1, 2, 3), "faults": (fault,)}
    tally = Tally.of([game(0, (2, 1, 3), seating=(1, 2, 0), sandbox="process", **by_seat)], 3)

    assert tally.wins == (0, 0, 1)
    assert (tally.scores, tally.luck, tally.thinking) == ((0, 0, 9), (-2, -5, 7), (3, 1, 2))
    assert tally.faults == ((0, 0, 0), (0, 1, 0), (0, 0, 0))
    assert tally.places == ((0, 0, 1), (0, 1, 0), (1, 0, 0))
    assert tally.seat_games == ((0, 0, 1), (1, 0, 0), (0, 1, 0))
    assert tally.seat_wins == ((0, 0, 0), (0, 0, 0), (0, 1, 0))
    assert tally.ahead == ((0, 0, 0), (1, 0, 0), (1, 1, 0))
    assert tally.in_process == 1


def test_a_shared_first_place_is_nobodys_win():
    tally = Tally.of([game(0, (1, 1, 3))], 3)
    assert (tally.games, tally.wins) == (1, (0, 0, 0))


def test_an_unplayed_game_is_kept_apart():
    tally = Tally.of([game(1, (2, 1), played=False, faults=(Fault(0, "crash", 0, 0, "did not start"),))], 2)

    assert (tally.games, tally.unplayed, tally.finished) == (0, 1, 1)
    assert (tally.wins, tally.walkovers, tally.forfeits) == ((0, 0), (1, 0), (0, 1))
    assert tally.faults == ((0, 0, 0), (0, 0, 1))
    assert not any(tally.products)


@pytest.mark.parametrize("seats", [2, 4, 10])
def test_parts_add_up_to_the_whole_in_any_order(seats):
    games = random_games(60, seats)
    parts = [Tally.of(part, seats) for part in (games[41:], games[:7], [], games[7:41])]
    assert sum(parts, Tally.empty(seats)) == Tally.of(games, seats)


def test_different_tables_do_not_add():
    with pytest.raises(ValueError, match="2 and 3 seats"):
        Tally.empty(2) + Tally.empty(3)


def test_a_row_can_stand_for_many_games():
    assert Tally.of_places([[1, 2], [2, 1]], times=[2, 1]) == Tally.of_places([[1, 2], [2, 1], [1, 2]])


def test_a_tally_comes_back_from_under_a_kilobyte():
    tally = Tally.of(random_games(1000, 4), 4)
    assert Tally.from_bytes(tally.to_bytes()) == tally
    assert len(tally.to_bytes()) < 1000


@pytest.mark.parametrize("packed", [b"", b"\x02", b"\x01nonsense", Tally.empty(2).to_bytes()[:-3]])
def test_other_bytes_are_refused(packed):
    with pytest.raises(ValueError, match="the totals are"):
        Tally.from_bytes(packed)


@pytest.mark.parametrize(("places", "forfeits"), [((1, 3, 1), (0, 1, 0)), ((1, 1, 1), (1, 1, 1))])
def test_an_unplayed_game_needs_no_fault_to_count_as_forfeited(places, forfeits):
    assert Tally.of([game(0, places, played=False)], 3).forfeits == forfeits
