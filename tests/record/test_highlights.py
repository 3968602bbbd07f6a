from arena.record.highlights import HighlightKind, measure_highlights
from arena.record.packing import pack_events
from arena_sdk import Rules
from arena_sdk.engine import log
from tests.store.playing import play


def won_by_seat_0(number, *events):
    packed = pack_events([log.event(*event) for event in events])
    return play(number)._replace(events=packed, places=(1, 2), winner=0)


def test_a_comeback_is_the_most_cards_that_the_winner_was_behind():
    deal = [(log.DEAL, 0), (log.DEAL, 1)] * 2
    behind = won_by_seat_0(0, *deal, *[(log.TAKE, 0)] * 4, (log.PLAY, 1), *[(log.PLAY, 0)] * 6)
    ahead = won_by_seat_0(1, *deal, (log.PLAY, 0), (log.DRAW, 1), (log.PLAY, 0))
    handed = won_by_seat_0(2, *deal, (log.PLAY, 1), (log.HAND, 0), (log.PLAY, 0))

    assert measure_highlights([behind, ahead, handed], Rules())[HighlightKind.COMEBACK] == [
        (0, 5),
        (1, 0),
        (2, 0),
    ]


def test_with_a_target_a_comeback_is_in_points():
    game = won_by_seat_0(0, (log.ROUND,), (log.SCORE, 1, 80), (log.ROUND,), (log.SCORE, 0, 120))
    assert measure_highlights([game], Rules(target=100))[HighlightKind.COMEBACK] == [(0, 80)]


def test_a_game_with_a_fault_is_no_highlight():
    assert not any(measure_highlights([play(0, faulty=[0])], Rules()).values())
