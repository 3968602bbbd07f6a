import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError
from arena.record.game import Fault, Note
from arena.record.highlights import HighlightKind
from arena.stats.tally import Tally
from arena.store.rows import from_columns, to_columns
from arena.store.spans import Spans
from arena.store.store import Store, store_path
from tests.store.playing import fill, games, play, recount, unplayed

GAMES = games(range(30), faulty=[1])


def stored(store, match):
    return [record for batch in store.games.batches(match) for record in batch]


@pytest.mark.parametrize(
    "record",
    [
        play(0),
        unplayed(1),
        play(2)._replace(winner=None, sandbox="process"),
        play(3)._replace(thinking=(2**40, 0), luck=(-40_000, 40_000), scores=(100_000, 0), turns=70_000),
        play(5)._replace(luck_network=2),
        play(4)._replace(faults=(Fault(1, "crash", 3, 9, "why", "\ud800"),), notes=(Note(0, 1, 2, "නිමල්\0"),)),
    ],
    ids=["plain", "unplayed", "no winner", "large figures", "later network", "odd text"],
)
def test_a_record_comes_back_as_it_was(record):
    assert from_columns(record.number, *to_columns(record)) == record


def test_any_wrong_bit_in_a_record_is_noticed():
    columns = to_columns(GAMES[0])
    for at, column in enumerate(columns):
        for bit in range(8 * len(column)):
            spoilt = (int.from_bytes(column) ^ 1 << bit).to_bytes(len(column))
            with pytest.raises(ValueError, match="damaged"):
                from_columns(0, *columns[:at], spoilt, *columns[at + 1 :])


def test_neither_order_nor_repeats_change_what_is_stored(store):
    in_order = store.games.add(fill(store, "ab", 0), GAMES)
    jumbled = fill(store, "cd", 0)
    for block in (GAMES[20:], GAMES[:5] * 2, GAMES[3:25], GAMES[20:]):
        store.games.add(jumbled, block)
    jumbled = store.matches.refreshed(jumbled)

    assert stored(store, jumbled) == stored(store, in_order) == GAMES
    assert jumbled.tally == in_order.tally == Tally.of(GAMES, 2)
    assert recount(store, jumbled) == (jumbled.stored, jumbled.tally)


def test_the_longest_games_are_noted_in_whatever_block_they_come(store):
    match, clean = fill(store, "ab", 0), games(range(30))
    for record in reversed(clean):
        store.games.add(match, [record])

    longest = sorted(clean, key=lambda record: (-record.turns, record.number))[:3]
    assert [game[1:] for game in store.highlights.top(HighlightKind.LONGEST, [match], 3)] == [
        (record.number, record.turns) for record in longest
    ]


def test_games_and_totals_are_stored_together_or_not_at_all(store, monkeypatch):
    match = fill(store, "ab", 3)
    monkeypatch.setattr(store.matches, "update", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        store.games.add(match, GAMES[3:])

    assert len(stored(store, match)) == store.matches.refreshed(match).tally.games == 3


@pytest.mark.parametrize("lost", [False, True])
def test_a_search_for_faults_does_not_read_the_clean_games(store, lost):
    def steps_of_sqlite(match):
        steps = []
        store._database._connection.set_progress_handler(lambda: steps.append(None), 1)
        total, found = store.games.search([(match, [0, 1])], lost=lost, faulted=True, skip=0, limit=5)
        assert (total, [game.record for game in found]) == (1, [GAMES[0]])
        return len(steps)

    match, clean = store.games.add(fill(store, "ab", 0), GAMES[:1]), play(1)
    alone = steps_of_sqlite(match)
    match = store.games.add(match, [clean._replace(number=number) for number in range(1, 500)])
    assert steps_of_sqlite(match) < 2 * alone


def test_a_snapshot_does_not_see_what_a_run_adds_meanwhile(ladder, store):
    match = fill(store, "ab", 3)
    with Store.for_reading(ladder) as reader:
        with reader.snapshot():
            before = reader.matches.all()
            store.games.add(match, GAMES[3:])
            assert reader.matches.all() == before
        assert reader.matches.all()[0].tally.games == 30


def test_a_match_that_is_played_again_gets_ids_of_its_own(store):
    old = fill(store, "ab", 2)
    store.matches.void(old, "a power cut")
    new = fill(store, "ab", 2)

    assert (new.key, new.tag != old.tag) == (old.key, True)
    assert store.games.find(f" {old.tag.upper()}-1 ").match.voided == "a power cut"
    assert store.matches.of(store.seasons.current()) == [new]


@pytest.mark.parametrize(("typed", "words"), [("{tag}-2", "has no game"), ("17", "is not a game's id")])
def test_an_unknown_id_is_refused(store, typed, words):
    with pytest.raises(InputError, match=words):
        store.games.find(typed.format(tag=fill(store, "ab", 2).tag))


def test_a_two_seat_game_takes_under_400_bytes(ladder):
    def size_with(names, count):
        with Store.for_writing(ladder) as store:
            fill(store, names, count)
        return store_path(ladder).stat().st_size

    empty = size_with("ab", 0)
    assert (size_with("ab", 1000) - empty) / 1000 < 400


@given(st.lists(st.lists(st.integers(0, 40))), st.integers(0, 50))
def test_spans_are_a_set(blocks, wanted):
    spans, plain = Spans(), set()
    for block in blocks:
        spans, plain = Spans.from_text(spans.including(block).to_text()), plain.union(block)

    assert (len(spans), {number for number in range(50) if number in spans}) == (len(plain), plain)
    assert spans.total == sum(plain)
    assert [number for gap in spans.missing(wanted) for number in gap] == sorted(set(range(wanted)) - plain)
