"""What makes a game worth seeing."""

from collections.abc import Sequence
from enum import StrEnum

from arena.record.game import Record


class Feat(StrEnum):
    LONGEST = "longest"
    """In turns."""
    LUCKIEST = "luckiest"
    """The winner's luck, in parts of `LUCK_SCALE`."""


def measure_feats(records: Sequence[Record]) -> dict[Feat, list[tuple[int, int]]]:
    """For each feat, the number and value of each game that has a claim to it. One with a fault has none."""
    clean = [record for record in records if record.played and not record.faults]
    won = [(record, record.winner) for record in clean if record.winner is not None]
    measured = {
        Feat.LONGEST: [(record.number, record.turns) for record in clean],
        Feat.LUCKIEST: [(record.number, record.luck[winner]) for record, winner in won],
    }
    return {feat: [game for game in games if game[1] > 0] for feat, games in measured.items()}
