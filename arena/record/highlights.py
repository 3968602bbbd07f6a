"""What makes a game worth seeing."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from arena.record.game import Record
from arena.record.packing import event_planes, unpack_events
from arena_sdk.engine import Rules, log

_CARDS_GAINED = np.zeros(256, dtype=np.int8)
_CARDS_GAINED[[log.DEAL, log.DRAW, log.TAKE]] = 1
_CARDS_GAINED[log.PLAY] = -1


class HighlightKind(StrEnum):
    LONGEST = "longest"
    """In turns."""
    COMEBACK = "comeback"
    """How far the winner was once behind the leader: in points if there is a target, and else in cards."""
    LUCKIEST = "luckiest"
    """The winner's luck, in parts of `LUCK_SCALE`."""


def measure_highlights(records: Sequence[Record], rules: Rules) -> dict[HighlightKind, list[tuple[int, int]]]:
    """For each kind of highlight, games' numbers with their values. Games with a fault are skipped."""
    clean = [record for record in records if record.played and not record.faults]
    won = [record for record in clean if record.winner is not None]
    behind = [_points_behind(record, rules) for record in won] if rules.target else _cards_behind(won)
    return {
        HighlightKind.LONGEST: [(record.number, record.turns) for record in clean],
        HighlightKind.COMEBACK: [(record.number, value) for record, value in zip(won, behind, strict=True)],
        HighlightKind.LUCKIEST: [(record.number, record.luck[record.places.index(1)]) for record in won],
    }


def _points_behind(record: Record, rules: Rules) -> int:
    sign = -1 if rules.scoring == "own" else 1
    totals = [0] * len(record.places)
    worst = 0
    for event in unpack_events(record.events):
        kind, seat, _, _ = log.parts(event)
        if kind == log.SCORE:
            totals[seat] += sign * (event >> 16)
        elif kind == log.ROUND:
            worst = max(worst, max(totals) - totals[record.places.index(1)])
    return worst


def _cards_behind(records: Sequence[Record]) -> list[int]:
    """It counts as `follow_hands` does, but for all games at once, since it runs on every stored game.

    A game in which cards changed hands counts as 0: being handed the lead is not a comeback.
    """
    if not records:
        return []
    planes = [event_planes(record.events) for record in records]
    lengths = np.array([len(each) // 4 for each in planes])
    starts = lengths.cumsum() - lengths
    kinds = np.frombuffer(b"".join([each[: len(each) // 4] for each in planes]), np.uint8)
    seats = np.frombuffer(b"".join([each[len(each) // 4 : len(each) // 2] for each in planes]), np.uint8)
    gains = _CARDS_GAINED[kinds] * (seats == np.arange(len(records[0].places))[:, None])
    held = gains.cumsum(axis=1, dtype=np.int32)
    held -= (held - gains)[:, starts].repeat(lengths, axis=1)
    winners = np.repeat([record.places.index(1) for record in records], lengths)
    behind = (held[winners, np.arange(len(kinds))] - held.min(axis=0)) * (kinds == log.PLAY)
    handed = np.logical_or.reduceat((kinds == log.HAND) | (kinds == log.GIVE), starts)
    worst: list[int] = (np.maximum.reduceat(behind, starts) * ~handed).tolist()
    return worst
