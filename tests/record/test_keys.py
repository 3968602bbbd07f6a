from collections import Counter

import pytest

from arena.record.keys import bot_seed, deck_key, seating


@pytest.mark.parametrize("seats", range(2, 11))
def test_each_run_of_games_takes_every_bot_through_every_seat(seats):
    for run in range(4):
        tables = [seating(run * seats + game, seats) for game in range(seats)]
        assert all(sorted(column) == list(range(seats)) for column in zip(*tables, strict=True))


def test_neighbours_even_out():
    tables = [seating(number, 4) for number in range(4000)]
    followers = Counter(table[(table.index(0) + 1) % 4] for table in tables)
    assert all(count == pytest.approx(4000 / 3, rel=0.1) for count in followers.values())


def test_every_part_of_a_key_changes_the_deck_and_the_bots_seeds():
    keys = [("seed", "match", 0), ("other", "match", 0), ("seed", "other", 0), ("seed", "match", 1)]
    assert len({deck_key(*key) for key in keys}) == 4
    assert len({bot_seed(*key, seat) for key in keys for seat in (0, 1)}) == 8
